// The trip between its cities. Those without coordinates stand on a circle, in the order of their file.

function picture({ places }, { answer }) {
  const onCircle = (city) => [Math.sin, Math.cos].map((wave) => wave((2 * Math.PI * city) / answer.length));
  const raw = places ?? range(answer.length).map(onCircle);
  const [xs, ys] = [0, 1].map((axis) => raw.map((place) => place[axis]));
  const [west, north] = [least(xs), most(ys)];
  const [wide, tall] = [most(xs) - west, north - least(ys)];
  const zoom = 1 / Math.max(wide / 600, tall / 380, 1e-12);
  const points = raw.map(([x, y]) => [(x - west) * zoom, (north - y) * zoom]);
  const order = [...answer, answer[0]];
  const radius = Math.max(1, Math.min(11, 42 / Math.sqrt(points.length)));
  const cities = svg("g", {}, points.map((point, city) => [disc(point, radius, "plain ringed"), radius > 7 && label(point, city + 1, radius)]));
  return {
    steps: order.slice(1).map((city) => `to ${city}`),
    draw: (step) =>
      canvas(wide * zoom, tall * zoom, 16, walk(order.slice(0, step + 1).map((city) => points[city - 1]), Math.min(2.5, radius)), cities),
  };
}
