// The graph, painted in the order of the search. What it left to the end is painted last.

function picture(setting, { moves, answer }) {
  const { draw } = graphDrawing(setting);
  const vertices = new Map(setting.names.map((name, vertex) => [String(name), vertex]));
  const chosen = moves.map((move) => vertices.get(move.slice("paint(".length, move.lastIndexOf(","))));
  const order = [...new Set([...chosen, ...vertices.values()])];
  return {
    steps: order.map((vertex) => `paint(${setting.names[vertex]}, ${answer[vertex]})`),
    draw(step) {
      const painted = new Set(order.slice(0, step));
      const paint = (vertex) => ({
        style: `fill: ${color(answer[vertex] - 1)}`,
        textStyle: "fill: #111",
        ...(vertex === order[step - 1] && { class: "now", "stroke-width": 3 }),
      });
      return draw(null, (vertex) => (painted.has(vertex) ? paint(vertex) : {}));
    },
  };
}
