// The picture of a problem that has none of its own: the variables of each state, with changes marked.

const MOST_CELLS = 4000;

function stateText(state) {
  if (Array.isArray(state)) return `[${state.map(stateText).join(", ")}]`;
  if (state === null || typeof state !== "object") return String(state);
  return Object.entries(state).map(([name, value]) => `${name} = ${stateText(value)}`).join(", ");
}

function cell(text, isChanged, style = "") {
  return html("span", { class: `cell ${style}${isChanged ? " changed" : ""}` }, text);
}

/** A set's members, with those that have just come or gone. */
function setView(members, before) {
  const [now, then] = [new Set(members), new Set(before)];
  const all = [...new Set([...members, ...before])].sort((a, b) => a - b);
  const member = (member) => cell(member, now.has(member) !== then.has(member), now.has(member) ? "" : "gone");
  return html("div", { class: "row" }, "{", all.map(member), "}");
}

/** `shape` is how many levels of arrays the variable has, above its items. An item may be a set. */
function valueView(value, before, shape) {
  if (shape === 0) {
    return cell(Array.isArray(value) ? `{${value.join(", ")}}` : String(value), String(value) !== String(before));
  }
  const items = value.map((item, index) => valueView(item, before[index], shape - 1));
  if (shape === 1) {
    const width = most(items.map((item) => item.textContent.length));
    items.forEach((item, index) => {
      if (typeof value[index] !== "boolean") return (item.style.minWidth = `max(2em, ${width}ch + .8em)`);
      item.textContent = value[index] ? "●" : "·";
      item.classList.toggle("on", value[index]);
    });
  }
  return html("div", { class: shape === 1 ? "row" : "rows" }, items);
}

function variablesPicture(shapes, { states, answer, moves }) {
  const variable = (name, value, before) => {
    const shape = shapes?.[name] ?? 0;
    const row = (...views) => [html("dt", {}, name), html("dd", {}, views)];
    if ([value].flat(Infinity).length > MOST_CELLS) return row(shortened(stateText(value), MOST_CELLS));
    if (shape === 0 && Array.isArray(value)) return row(setView(value, before));
    return row(valueView(value, before, shape), shape === 0 && value !== before && html("del", {}, String(before)));
  };
  const view = (state, before) => {
    if (state?.constructor !== Object) return variable("state", stateText(state), stateText(before));
    return Object.keys(state).map((name) => variable(name, state[name], before[name]));
  };
  return {
    draw(step) {
      const rows = states
        ? view(states[step], states[Math.max(step - 1, 0)])
        : step === moves.length && [html("dt", {}, "answer"), html("dd", {}, shortened(stateText(answer), MOST_CELLS))];
      return html("dl", { class: "variables" }, rows);
    },
  };
}
