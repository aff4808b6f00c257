// The banks and the boat. Those who have just crossed are still aboard.

function picture(everyone, { moves, answer }) {
  const monk = (x, y) => [svg("path", { d: `M${x - 11} ${y + 18}q11-46 22 0z`, class: "solid" }), disc([x, y - 10], 7, "solid")];
  const monster = (x, y) => [
    svg("path", { d: `M${x - 12} ${y + 18}v-36l7 8h10l7-8v36l-6-5-6 5-6-5z`, class: "marked" }),
    [-5, 5].map((side) => disc([x + side, y - 1], 2.5, "plain")),
  ];
  /** Up to `room` figures are drawn in a row, and more as one with their number. */
  const row = (figure, count, [x, y], room) =>
    count <= room
      ? range(count).map((index) => figure(x + (index - (count - 1) / 2) * 29, y))
      : [figure(x - 26, y), label([x - 10, y], `×${count}`, 16, "start")];
  const bank = (party, x) => [row(monk, party.monks, [x, 85], 5), row(monster, party.monsters, [x, 155], 5)];
  const without = (party, others) => ({ monks: party.monks - others.monks, monsters: party.monsters - others.monsters });
  return {
    draw(step) {
      const left = answer[step];
      const [monks, monsters] = step > 0 ? numbersIn(moves[step - 1]) : [0, 0];
      const banks = [left, without(everyone, left)];
      const side = left.boat === "left" ? 0 : 1;
      banks[side] = without(banks[side], { monks, monsters });
      const x = side ? 370 : 230;
      const crew = [...Array(Math.min(monks, 5)).fill(monk), ...Array(Math.min(monsters, 5)).fill(monster)];
      const aboard = crew.length <= 4
        ? crew.map((figure, index) => figure(x + (index - (crew.length - 1) / 2) * 27, 118))
        : [row(monk, monks, [x, 74], 4), row(monster, monsters, [x, 118], 4)];
      return canvas(
        600,
        240,
        0,
        box(0, 0, 600, 240, "land", { rx: 14 }),
        svg("path", { d: "M165 0q-16 60 0 120t0 120h270q16-60 0-120t0-120z", class: "water" }),
        bank(banks[0], 80),
        bank(banks[1], 520),
        aboard,
        svg("path", { d: `M${x - 62} 132h124l-20 24h-84z`, fill: "#8d5a2b" }),
      );
    },
  };
}
