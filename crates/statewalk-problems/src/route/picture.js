// The route on its map, over the cells that the search expanded.

function picture({ rows, scale }, { answer }, { explored }) {
  const [width, height] = [rows[0].length, rows.length];
  const terrain = (letter, style) => {
    const run = (y) => ({ index, 0: { length } }) => `M${index} ${y}h${length}v1h${-length}z`;
    const d = rows.flatMap((row, y) => [...row.matchAll(new RegExp(`${letter}+`, "g"))].map(run(y))).join("");
    return svg("path", { d, class: style });
  };
  const ground = svg("g", { "shape-rendering": "crispEdges" }, box(0, 0, width, height, "shade"), terrain("~", "water"), cells(explored, 1 / scale, "glow"), terrain("#", "wall"));
  const points = answer.map((cell) => cell.map((coordinate) => (coordinate + 0.5) / scale));
  const pen = Math.max(0.2, Math.max(width, height) / 170);
  const end = (point, name) => [disc(point, 2.2 * pen, "solid"), label(point, name, 2.8 * pen, "inverse")];
  const font = Math.max(width, height) / 30;
  const key = explored.length > 0 && [box(0, height + font / 2, font, font, "glow"), label([1.4 * font, height + font], "explored", font, "soft start")];
  return {
    draw: (step) =>
      canvas(width, height + 1.5 * font, 2 * pen, ground, key, line(points.slice(0, step + 1), "trail", pen), end(points[0], "A"), end(points.at(-1), "B"), step > 0 && step < points.length - 1 && disc(points[step], 1.6 * pen, "marked")),
  };
}
