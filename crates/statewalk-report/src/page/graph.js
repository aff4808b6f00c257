// The state graph, with a column for each distance from the start.

function graphView(nodes, solutions) {
  const states = new Map();
  const columns = [];
  for (const node of nodes.filter(({ id }) => id !== null).sort((a, b) => a.depth - b.depth)) {
    if (!states.has(node.id)) {
      states.set(node.id, { node, moves: new Map(), column: node.depth });
      (columns[node.depth] ??= []).push(states.get(node.id));
    }
    states.get(node.parent?.id)?.moves.set(node.name, states.get(node.id));
  }
  const brief = (state) =>
    state?.constructor === Object ? Object.values(state).map(brief).join(" ") : stateText(state).replaceAll(", ", ",");
  const all = [...states.values()];
  const tallest = most(columns.map((column) => column.length));
  const letters = most(all.map(({ node }) => (node.state == null ? Infinity : brief(node.state).length)));
  const hasLabels = letters <= 20 && tallest <= 24;
  const half = hasLabels ? letters * 3.6 + 7 : 4;
  const stride = Math.max(2 * half + 22, Math.min(160, 1080 / columns.length));
  const height = hasLabels ? tallest * 44 : Math.max(120, Math.min(480, tallest * 24));
  columns.forEach((column, distance) =>
    column.forEach((state, row) => (state.at = [(distance + 0.5) * stride, ((row + 0.5) * height) / column.length])),
  );

  const edge = (from, to, style, width, name) => {
    const [left, right] = from.column <= to.column ? [from.at, to.at] : [to.at, from.at];
    const title = name && svg("title", {}, name);
    if (Math.abs(from.column - to.column) === 1) {
      return curve([left[0] + half, left[1]], [right[0] - half, right[1]], style, width, title);
    }
    const bend = from.column === to.column ? [left[0] + half + 28, (left[1] + right[1]) / 2] : [(left[0] + right[0]) / 2, Math.min(left[1], right[1]) - 36];
    return svg("path", { d: `M${left}Q${bend} ${right}`, class: style, "stroke-width": width }, title);
  };
  const edgesOf = ({ moves }, style, width) => {
    let at = all[0];
    return moves.map((name) => {
      const from = at;
      at = from?.moves.get(name);
      return at && edge(from, at, style, width, name);
    });
  };
  const mark = ({ node, at }) => {
    const title = svg("title", {}, node.state == null ? node.name : stateText(node.state));
    const more = node.fate === "goal" ? { style: "stroke: var(--goal); stroke-width: 3" } : {};
    if (!hasLabels) return disc(at, half, "wall", node.fate === "goal" ? { style: "fill: var(--goal)", r: 6 } : {}, title);
    const frame = box(at[0] - half, at[1] - 12, 2 * half, 24, "shade edged", { rx: 12, ...more });
    return svg("g", {}, title, frame, label(at, brief(node.state), 12));
  };

  const chosen = svg("g");
  const drawing = canvas(
    columns.length * stride,
    height + 16,
    8,
    all.map((from) => [...from.moves].map(([name, to]) => edge(from, to, "line", 1, name))),
    svg("g", { opacity: 0.35 }, solutions.map((solution) => edgesOf(solution, "trail", 2.5))),
    chosen,
    all.map(mark),
    columns.map((_, distance) => label([(distance + 0.5) * stride, height + 14], distance, 12, "soft")),
  );
  drawing.style.minWidth = `${columns.length * stride * 0.75}px`;
  drawing.style.maxWidth = `${columns.length * stride * 1.2}px`;
  drawing.style.margin = "auto";
  const about = html("span", { class: "aside" }, `${plural(all.length, "state")}, by distance from the start`);
  return {
    element: section("graph", "State graph", about, html("div", { class: "scroll" }, drawing)),
    choose: (solution) => chosen.replaceChildren(svg("g", {}, edgesOf(solution, "trail", 3))),
  };
}
