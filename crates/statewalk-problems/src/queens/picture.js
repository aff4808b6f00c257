// The board, with a dot on each square below that the queens so far attack.

function picture(_, { answer }) {
  const size = answer.length;
  const crown = "M-13 9l-3-18 9 9 7-13 7 13 9-9-3 18zM-13 11h26v4h-26z";
  const center = (column, row) => [column * 40 + 20, row * 40 + 20];
  return {
    draw(step) {
      const queens = answer.slice(0, step);
      if (size > 100) {
        const d = queens.map((column, row) => `M${center(column, row)}h0`).join("");
        return canvas(size * 40, size * 40, size, box(0, 0, size * 40, size * 40, "shade"), svg("path", { d, class: "trail", "stroke-width": Math.max(40, size / 4) }));
      }
      const isAttacked = (x, y) => queens.some((column, row) => [0, y - row].includes(Math.abs(x - column)));
      const dots = range(size).slice(step).map((y) => range(size).map((x) => isAttacked(x, y) && disc(center(x, y), 4, "wall")));
      const queen = (column, row) =>
        svg("path", { d: crown, transform: `translate(${center(column, row)})`, class: row === step - 1 ? "marked" : "solid" });
      return canvas(size * 40, size * 40, 2, chessboard(size, size, 40), dots, queens.map(queen));
    },
  };
}
