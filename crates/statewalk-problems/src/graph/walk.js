// A path or a cycle through a graph.

function picture(setting, { answer }) {
  const { places, radius, draw } = graphDrawing(setting);
  const order = (setting.isClosed ? [...answer, answer[0]] : answer).map((name) => setting.names.indexOf(name));
  return {
    steps: order.slice(1).map((vertex) => `to ${setting.names[vertex]}`),
    draw(step) {
      const passed = order.slice(0, step + 1);
      const paint = (vertex) =>
        vertex === order[step] ? { class: "glow now" } : passed.includes(vertex) ? { class: "tint ringed" } : {};
      return draw(walk(passed.map((vertex) => places[vertex]), radius / 4 + 0.7), paint);
    },
  };
}
