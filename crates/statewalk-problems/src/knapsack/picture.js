// The items, each with its profit over its weight, and how full the knapsack is.

function picture({ items, capacity }, { moves }) {
  const cards = items.map(([profit, weight]) => ({ size: weight, lines: [`+${profit}`, `w ${weight}`] }));
  const total = (taken, column) => Number(sum(taken.map((index) => items[index][column])).toPrecision(15));
  const summary = (taken) => `profit ${total(taken, 0)}, weight ${total(taken, 1)} of ${capacity}`;
  return choicesPicture(cards, capacity, moves, summary);
}
