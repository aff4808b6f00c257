// The jugs, each as tall as it is large.

function picture(capacities, { answer }) {
  const unit = 200 / most([1, ...capacities]);
  const jug = (levels, before) => (capacity, index) => {
    const [x, top, level] = [index * 130 + 20, 200 - capacity * unit, levels[index]];
    const notch = (units) => line([[x, 200 - units * unit], [x + 10, 200 - units * unit]], "frame", 1);
    return [
      box(x, 200 - level * unit, 90, level * unit, "water"),
      unit >= 8 && range(capacity).slice(1).map(notch),
      line([[x - 5, top - 8], [x, top], [x, 200], [x + 90, 200], [x + 90, top], [x + 95, top - 8]], level === before[index] ? "frame" : "latest", 3),
      label([x + 45, 222], `${level} / ${capacity}`, Math.min(19, 200 / `${level} / ${capacity}`.length)),
      label([x + 45, 244], `jug ${index + 1}`, 13, "soft"),
    ];
  };
  return {
    draw: (step) => canvas(capacities.length * 130, 245, 16, capacities.map(jug(answer[step], answer[Math.max(step - 1, 0)]))),
  };
}
