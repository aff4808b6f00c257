// The matrix, with how much of each sum is reached in the margins.

function picture({ rows, columns }, { moves }) {
  if (rows.length * columns.length > 2500) return null;
  return {
    draw(step) {
      const entries = moves.slice(0, step).map(numbersIn);
      const entry = ([row, column, digit], index) => [
        box(column * 40 - 38, row * 40 - 38, 36, 36, index === step - 1 ? "glow now" : digit ? "solid" : "shade", { rx: 6 }),
        label([column * 40 - 20, row * 40 - 20], digit, 16, index === step - 1 ? "" : digit ? "inverse" : "soft"),
      ];
      const margin = (axis, place) => (wanted, index) => {
        const reached = sum(entries.filter((entry) => entry[axis] === index + 1).map((entry) => entry[2]));
        return label(place(index * 40 + 20), `${reached}/${wanted}`, 12, reached === wanted ? "" : "soft");
      };
      const [width, height] = [columns.length * 40, rows.length * 40];
      return canvas(
        width + 40,
        height + 30,
        4,
        box(-2, -2, width + 4, height + 4, "line", { rx: 8 }),
        entries.map(entry),
        rows.map(margin(0, (y) => [width + 22, y])),
        columns.map(margin(1, (x) => [x, height + 17])),
      );
    },
  };
}
