// The search tree, from left to right. Only the open nodes are drawn.

const FATES = {
  expanded: ["expanded", "M-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0"],
  goal: ["goal", "M0-7.5l2.2 4.8 5.2.6-3.9 3.5 1.1 5.1L0 3.9l-4.6 2.6 1.1-5.1-3.9-3.5 5.2-.6z"],
  "dead-end": ["dead end", "M-4.5-4.5h9v9h-9z"],
  refused: ["refused move", "M-4-6L0-2l4-4 2 2-4 4 4 4-2 2-4-4-4 4-2-2 4-4-4-4z"],
  repeat: ["repeat", "M0-6l6 6-6 6-6-6z"],
  cut: ["cut by the bound", "M-5-5.5L6 0l-11 5.5z"],
  unvisited: ["not visited", "M-3 0a3 3 0 1 0 6 0a3 3 0 1 0-6 0"],
};
const ROW = 20;
const LETTER = 7.3;
const FIRST_ROWS = 6;
const DEEPEST_OPENED = 100;
const DEEPEST_DROP = 12;
const CHILDREN_AT_ONCE = 50;

/** The nodes of a recording as objects. A parent comes before its children. */
function nodesOf({ nodes, moves, states }) {
  const made = [];
  for (const [from, move, state, fate] of nodes) {
    const parent = made[from];
    const node = { parent, name: moves[move] ?? "start", id: state, state: states[state], fate, children: [], size: 0 };
    node.depth = parent ? parent.depth + 1 : 0;
    parent?.children.push(node);
    made.push(node);
  }
  made.toReversed().forEach((node) => node.parent && (node.parent.size += node.size + 1));
  return made;
}

function fateSymbol(fate, more = {}) {
  return svg("path", { d: FATES[fate][1], fill: `var(--${fate})`, ...more });
}

function fateLegend(nodes) {
  const entry = ([fate, [name]]) => {
    const count = nodes.filter((node) => node.fate === fate).length;
    const symbol = svg("svg", { viewBox: "-8 -8 16 16" }, fateSymbol(fate));
    return count > 0 && html("span", {}, symbol, `${name}: ${count.toLocaleString("en")}`);
  };
  return html("div", { class: "legend" }, Object.entries(FATES).map(entry));
}

function treeView(nodes) {
  const pane = html("div", { class: "scroll tree" });
  // How many children each open node shows, and the nodes of the chosen solution.
  const open = new Map();
  let chosen = new Set();
  const shownChildren = (node) =>
    open.has(node) ? node.children.filter((child, index) => index < open.get(node) || chosen.has(child)) : [];
  const hidden = (node) => (open.has(node) ? node.children.length - shownChildren(node).length : node.size);
  const textOf = (node) => shortened(node.name, 28) + (hidden(node) ? ` +${hidden(node)}` : "");

  /** Opens the nodes nearest to `root` until they take about `rows` more rows. */
  function unfold(root, rows) {
    const waiting = [root];
    for (const node of waiting) {
      if (rows <= 0 || node.depth > root.depth + DEEPEST_OPENED) break;
      if (!open.has(node) && node.children.length) {
        open.set(node, CHILDREN_AT_ONCE);
        rows -= shownChildren(node).length - 1;
      }
      waiting.push(...shownChildren(node));
    }
  }

  function toggle(node) {
    if (!open.has(node)) unfold(node, 6);
    else if (hidden(node)) open.set(node, 4 * open.get(node));
    else open.delete(node);
    draw();
  }

  function draw() {
    const placed = new Map();
    const widths = [];
    let rows = 0;
    (function place(node) {
      const first = rows;
      const ys = shownChildren(node).map(place);
      // A parent stays near the top of a tall subtree, so that the start is in view.
      const lowest = (first + DEEPEST_DROP) * ROW;
      placed.set(node, ys.length ? Math.min((ys[0] + ys.at(-1)) / 2, lowest) : ROW * (rows++ + 0.5));
      widths[node.depth] = Math.max(widths[node.depth] ?? 0, textOf(node).length * LETTER + 14);
      return placed.get(node);
    })(nodes[0]);
    const xs = widths.reduce((xs, width) => [...xs, xs.at(-1) + width + 34], [10]);
    const edge = ([node, y]) => {
      const { parent } = node;
      const from = [xs[parent.depth] + textOf(parent).length * LETTER + 14, placed.get(parent)];
      return curve(from, [xs[node.depth] - 7, y], chosen.has(node) ? "trail" : "line", chosen.has(node) ? 2.5 : 1.25);
    };
    const mark = ([node, y]) => {
      const press = (event) => (event.type === "click" || event.key === "Enter") && toggle(node);
      const control = { role: "button", tabindex: 0, "aria-expanded": open.has(node), click: press, keydown: press };
      const about = [node.name, FATES[node.fate][0], node.state != null && stateText(node.state)];
      return svg(
        "g",
        { transform: `translate(${xs[node.depth]} ${y})`, class: chosen.has(node) ? "chosen" : "", "data-fate": node.fate, ...(node.size && control) },
        svg("title", {}, about.filter(Boolean).join("\n")),
        fateSymbol(node.fate),
        label([10, 0], textOf(node), 12, "start"),
      );
    };
    const all = [...placed];
    const size = { width: xs.at(-1) - 20, height: rows * ROW };
    pane.replaceChildren(svg("svg", size, all.filter(([node]) => node.parent).map(edge), all.map(mark)));
  }

  function choose({ moves }) {
    chosen = new Set([nodes[0]]);
    moves.reduce((node, name) => {
      const child = node?.children.find((child) => child.name === name);
      if (child) chosen.add(child);
      if (child && node.depth < DEEPEST_OPENED && !open.has(node)) open.set(node, CHILDREN_AT_ONCE);
      return child;
    }, nodes[0]);
    draw();
  }

  const button = (id, text, action) => html("button", { id, click: () => (action(), draw()) }, text);
  const controls = [button("unfold", "Unfold more", () => unfold(nodes[0], 200)), button("fold", "Fold all", () => open.clear())];
  unfold(nodes[0], nodes.length < 100 ? Infinity : FIRST_ROWS);
  draw();
  return { element: section("tree", "Search tree", controls, fateLegend(nodes), pane), choose };
}
