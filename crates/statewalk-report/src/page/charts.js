// Nodes by depth, and the best and the bound over time.

const [CHART_WIDTH, CHART_HEIGHT] = [460, 190];
const MOST_BARS = 120;

/** About `count` round numbers from `low` to `high`. */
function ticks(low, high, count, smallestStep = 0) {
  const rough = Math.max((high - low) / count, smallestStep) || 1;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * [1, 2, 5, 10].find((factor) => factor * power >= rough);
  const first = Math.ceil(low / step);
  return range(Math.floor(high / step) - first + 1).map((index) => Number(((first + index) * step).toPrecision(12)));
}

/** `marks(x, y)` draws with functions that scale a value. An axis is `[low, high, smallest step]`. */
function chart(across, up, caption, marks) {
  const scale = ([low, high], length) => (value) => ((value - low) / (high - low || 1)) * length;
  const x = scale(across, CHART_WIDTH);
  const y = (value) => CHART_HEIGHT - scale(up, CHART_HEIGHT)(value);
  const text = (value) => value.toLocaleString("en", { maximumSignificantDigits: 7 });
  const rule = (value) => [line([[0, y(value)], [CHART_WIDTH, y(value)]], "line", 0.7), label([-6, y(value)], text(value), 13, "soft end")];
  return svg(
    "svg",
    { viewBox: `-64 -10 ${CHART_WIDTH + 84} ${CHART_HEIGHT + 50}`, role: "img" },
    ticks(up[0], up[1], 5, up[2]).map(rule),
    ticks(across[0], across[1], 8, across[2]).map((value) => label([x(value), CHART_HEIGHT + 12], text(value + 0), 13, "soft")),
    label([CHART_WIDTH / 2, CHART_HEIGHT + 31], caption, 13, "soft"),
    marks(x, y),
  );
}

function depthChart(nodes) {
  const depths = most(nodes.map((node) => node.depth)) + 1;
  const span = Math.ceil(depths / MOST_BARS);
  const bars = range(Math.ceil(depths / span)).map(() => ({}));
  for (const { depth, fate } of nodes) {
    const bar = bars[Math.floor(depth / span)];
    bar[fate] = (bar[fate] ?? 0) + 1;
  }
  const highest = most(bars.map((bar) => sum(Object.values(bar))));
  const stack = (x, y) => (bar, index) => {
    let top = 0;
    return Object.keys(FATES).filter((fate) => bar[fate]).map((fate) => {
      top += bar[fate];
      const shape = box(x((index + 0.1) * span - 0.5), y(top), x(0.8 * span) - x(0), y(0) - y(bar[fate]), "", { fill: `var(--${fate})` });
      return fill(shape, {}, [svg("title", {}, `depth ${index * span}, ${FATES[fate][0]}: ${bar[fate]}`)]);
    });
  };
  const drawing = chart([-0.5, bars.length * span - 0.5, 1], [0, highest, 1], "depth", (x, y) => bars.map(stack(x, y)));
  return section("depths", "Nodes and prunings by depth", null, drawing, fateLegend(nodes));
}

function progressChart(improvements, seconds) {
  const values = improvements.flatMap(([, ...totals]) => totals).filter((total) => total !== null).map(Number);
  if (!values.length) return null;
  const [unit, perSecond] = seconds < 1 ? ["milliseconds", 1000] : ["seconds", 1];
  const margin = (most(values) - least(values)) / 20 || 1;
  const steps = (x, y, column, style) => {
    const known = improvements.filter((entry) => entry[column] !== null);
    const level = (entry, index) =>
      [entry[0], known[index + 1]?.[0] ?? seconds].map((time) => [x(time * perSecond), y(entry[column])]);
    const dots = known.filter((entry, index) => entry[column] !== known[index - 1]?.[column]).slice(-60);
    return [line(known.flatMap(level), style, 2.5), dots.map((entry) => disc([x(entry[0] * perSecond), y(entry[column])], 2.5, style, { "stroke-width": 2 }))];
  };
  const up = [least(values) - margin, most(values) + margin, values.every(Number.isInteger) ? 1 : 0];
  const drawing = chart([0, seconds * perSecond], up, unit, (x, y) => [steps(x, y, 2, "latest"), steps(x, y, 1, "trail")]);
  const key = (style, name) => html("span", {}, canvas(12, 12, 2, line([[0, 6], [12, 6]], style, 4)), name);
  const legend = html("div", { class: "legend" }, key("trail", "best so far"), key("latest", "proved bound"));
  return section("progress", "Best and bound over time", null, drawing, legend);
}
