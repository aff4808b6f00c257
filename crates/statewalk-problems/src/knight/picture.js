// The tour on its board, square by square.

function picture({ rows, columns, isClosed }, { answer }) {
  const squares = isClosed ? [...answer, answer[0]] : answer;
  const points = squares.map(([row, column]) => [column * 40 + 20, row * 40 + 20]);
  return {
    steps: squares.slice(1).map(([row, column]) => `to ${row}, ${column}`),
    draw(step) {
      const passed = points.slice(0, step + 1);
      const stop = (point, visit) => [
        disc(point, 10, visit === step % answer.length ? "glow now" : "plain ringed"),
        label(point, visit + 1, visit < 99 ? 10 : 8),
      ];
      const isSmall = answer.length <= 200;
      const stops = isSmall && passed.slice(0, answer.length).map(stop);
      return canvas(columns * 40, rows * 40, 2, chessboard(columns, rows, 40), walk(passed, isSmall ? 2 : 4), stops);
    },
  };
}
