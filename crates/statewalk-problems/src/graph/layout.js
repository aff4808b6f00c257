// Lays out a graph so that distances on the page are like distances along its edges.

function hops(count, arcs) {
  const neighbors = range(count).map(() => []);
  arcs.forEach(([a, b]) => (neighbors[a].push(b), neighbors[b].push(a)));
  return range(count).map((source) => {
    const distances = new Map([[source, 0]]);
    for (const [vertex, distance] of distances) {
      neighbors[vertex].forEach((next) => distances.has(next) || distances.set(next, distance + 1));
    }
    const apart = Math.max(most([...distances.values()]) + 1, Math.sqrt(count) / 2);
    return range(count).map((vertex) => distances.get(vertex) ?? apart);
  });
}

/** Stress layout by gradient steps on each pair in turn, from a circle. */
function placesOf(count, arcs) {
  const distances = hops(count, arcs);
  const places = range(count).map((vertex) => [Math.cos(vertex * 2.4), Math.sin(vertex * 2.4)]);
  const rounds = count > 200 ? 15 : 60;
  const fastest = Math.max(1, most(distances.flat())) ** 2;
  for (let round = 0; round < rounds; round++) {
    const pace = fastest * (0.02 / fastest) ** (round / (rounds - 1));
    places.forEach((a, i) => {
      for (let j = 0; j < i; j++) {
        const [b, wanted] = [places[j], distances[i][j]];
        const [dx, dy] = [a[0] - b[0], a[1] - b[1]];
        const length = Math.sqrt(dx * dx + dy * dy) || 1e-6;
        const pull = (Math.min(1, pace / wanted ** 2) * (length - wanted)) / length / 2;
        [a[0], a[1], b[0], b[1]] = [a[0] - pull * dx, a[1] - pull * dy, b[0] + pull * dx, b[1] + pull * dy];
      }
    });
  }
  // The long way goes across, and fills the drawing.
  const mean = [0, 1].map((axis) => sum(places.map((place) => place[axis])) / count);
  const moment = (a, b) => sum(places.map((place) => (place[a] - mean[a]) * (place[b] - mean[b])));
  const angle = Math.atan2(2 * moment(0, 1), moment(0, 0) - moment(1, 1)) / 2;
  const turned = places.map(([x, y]) => [x * Math.cos(angle) + y * Math.sin(angle), y * Math.cos(angle) - x * Math.sin(angle)]);
  const fit = (axis, length) => {
    const values = turned.map((place) => place[axis]);
    const [low, span] = [least(values), Math.max(most(values) - least(values), 0.5)];
    return values.map((value) => ((value - low) / span) * length);
  };
  const ys = fit(1, 340);
  return fit(0, 560).map((x, vertex) => [x, ys[vertex]]);
}

/** `draw(between, paint)` puts `between` over the edges, and gives each vertex the attributes `paint(vertex)`. */
function graphDrawing(setting) {
  const { names, arcs, weights, isDirected } = setting;
  const places = (setting.places ??= placesOf(names.length, arcs));
  const radius = Math.max(3.5, Math.min(19, 80 / Math.sqrt(names.length)));
  const along = ([a, b], share) => [0, 1].map((axis) => places[a][axis] * (1 - share) + places[b][axis] * share);
  const isDrawn = ([a, b]) => isDirected || a < b;
  const arrow = (arc) => {
    const [[x, y], [toX, toY]] = [along(arc, 0.7), places[arc[1]]];
    const transform = `translate(${x} ${y}) rotate(${(Math.atan2(toY - y, toX - x) * 180) / Math.PI})`;
    return svg("path", { d: "M-5-4l9 4-9 4z", class: "wall", transform });
  };
  const isSparse = arcs.filter(isDrawn).length <= 60;
  const vertex = (paint) => (name, index) => {
    const [text, [x, y]] = [String(name), places[index]];
    const isInside = text.length <= 3;
    const { textStyle, ...attributes } = paint(index);
    const caption = isInside
      ? fill(label([x, y], text, radius * 0.9), { style: textStyle }, [])
      : label([x, y + radius + 12], shortened(text, 16), radius * 0.9, "halo");
    return [disc([x, y], radius, "plain edged", { "stroke-width": 1.5, ...attributes }, svg("title", {}, text)), radius > 8 && caption];
  };
  const draw = (between, paint) =>
    canvas(
      560,
      340,
      46,
      svg("path", { d: arcs.filter(isDrawn).map(([a, b]) => `M${places[a]}L${places[b]}`).join(""), class: "frame", opacity: 0.6, "stroke-width": isSparse ? 1.6 : 0.6 }),
      between,
      isSparse && isDirected && arcs.map(arrow),
      isSparse && weights?.map((weight, arc) => isDrawn(arcs[arc]) && label(along(arcs[arc], isDirected ? 0.4 : 0.5), weight, 16, "soft halo")),
      names.map(vertex(paint)),
    );
  return { places, radius, draw };
}
