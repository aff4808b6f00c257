// The board. A tile that is where it belongs is tinted.

function picture({ width, goal }, { states }) {
  if (!states) return null;
  const tile = (before) => (number, cell) => {
    const [x, y] = [(cell % width) * 60, Math.floor(cell / width) * 60];
    const style = before[cell] !== number ? "glow now" : goal[cell] === number ? "tint ringed" : "plain edged";
    return number > 0 && [box(x + 3, y + 3, 54, 54, style, { rx: 8, "stroke-width": 1.5 }), label([x + 30, y + 30], number, 22)];
  };
  const size = [width * 60, (goal.length / width) * 60];
  return {
    draw: (step) => canvas(...size, 6, box(-4, -4, size[0] + 8, size[1] + 8, "shade", { rx: 12 }), states[step].map(tile(states[Math.max(step - 1, 0)]))),
  };
}
