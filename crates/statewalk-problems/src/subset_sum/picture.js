// The numbers, and how much of the target those taken make.

function picture({ numbers, target }, { moves }) {
  const items = numbers.map((number, index) => ({ size: number, lines: [String(number), `#${index + 1}`] }));
  const summary = (taken) => `${taken.reduce((total, index) => total + BigInt(numbers[index]), 0n)} of ${target}`;
  return choicesPicture(items, target, moves, summary);
}
