// Puts the page together.

/** An integer that a float would round stays as it was written. */
function exactly(_, value, context) {
  return typeof value === "number" && !Number.isSafeInteger(value) && /^-?\d+$/.test(context?.source) ? context.source : value;
}

function heading(title, { verdict, status, strategy, nodes, seconds, threads }) {
  const time = seconds < 1 ? `${(seconds * 1000).toPrecision(3)} ms` : `${seconds.toFixed(1)} s`;
  const facts = `${plural(nodes, "node")} in ${time}, by ${strategy} on ${plural(threads, "thread")}`;
  const badge = html("span", { class: status === "Proved" ? "badge proved" : "badge" }, status);
  return html("header", {}, html("h1", {}, title), html("p", { class: "verdict" }, badge, verdict), html("p", { class: "aside" }, facts));
}

function main({ title, setting, solutions, search, notes }) {
  const nodes = search ? nodesOf(search.tree) : [];
  const views = [
    nodes.length > 0 && treeView(nodes),
    search?.graph?.nodes.length > 0 && graphView(nodesOf(search.graph), solutions),
  ].filter(Boolean);
  const explored = nodes.filter(({ size, state }) => size && state != null).map(({ state }) => state);
  const pictureOf = (solution) =>
    globalThis.picture?.(setting, solution, { explored }) ?? variablesPicture(null, solution);
  const controls = solutions.length > 0 && player(solutions, pictureOf, (solution) => views.forEach((view) => view.choose(solution)));

  document.title = title;
  fill(document.body, { class: search ? "" : "alone" }, [
    search && heading(title, search),
    notes.length > 0 && html("p", { id: "notes", class: "aside" }, notes.join(" ")),
    controls.element,
    views.map((view) => view.element),
    search && html("div", { class: "charts" }, nodes.length > 0 && depthChart(nodes), progressChart(search.improvements, search.seconds)),
  ]);
  controls.choose?.(0);
}

main(JSON.parse(document.getElementById("data").textContent, exactly));
