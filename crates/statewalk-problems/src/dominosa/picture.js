// The grid, covered in the order of the search. The dominoes that its choices force come last.

function picture({ width, numbers }, { moves, answer }) {
  const order = [...new Set([...moves, ...answer.map((ends) => `lay(${ends.flat().join(", ")})`)])];
  const domino = (step) => (name, index) => {
    const [row, column, otherRow, otherColumn] = numbersIn(name);
    const size = [otherColumn - column, otherRow - row].map((more) => 34 + 40 * more);
    return box(column * 40 + 3, row * 40 + 3, ...size, index === step - 1 ? "glow now" : "tint ringed", { rx: 8 });
  };
  const digit = (number, cell) => label([(cell % width) * 40 + 20, Math.floor(cell / width) * 40 + 20], number, 17);
  return {
    steps: order,
    draw: (step) => canvas(width * 40, (numbers.length / width) * 40, 2, order.slice(0, step).map(domino(step)), numbers.map(digit)),
  };
}
