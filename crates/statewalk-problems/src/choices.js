// Items that are taken or skipped, above a bar that those taken fill.

/** An item is its size and its lines of text. `summary(taken)` words the state of the bar. */
function choicesPicture(items, room, moves, summary) {
  if (items.length > 1000) return null;
  const width = Math.max(52, 9 * most(items.flatMap(({ lines }) => lines.map((text) => text.length))) + 14);
  const height = 16 + 18 * items[0]?.lines.length || 0;
  const across = Math.min(items.length, Math.max(Math.floor(600 / width), Math.ceil(Math.sqrt((items.length * 1.8 * height) / width)))) || 1;
  const whole = Math.max(420, across * (width + 6));
  const top = Math.ceil(items.length / across) * (height + 6) + 14;
  const zoom = Math.max(1, whole / 640);
  return {
    draw(step) {
      const choices = new Map(moves.slice(0, step).map((name) => [numbersIn(name)[0] - 1, name.startsWith("take")]));
      const latest = [...choices.keys()].at(-1);
      const card = ({ lines }, index) => {
        const x = (whole - across * (width + 6)) / 2 + (index % across) * (width + 6) + 3;
        const y = Math.floor(index / across) * (height + 6);
        const style = (choices.get(index) ? "tint" : "plain") + (index === latest ? " now" : choices.get(index) ? " ringed" : " edged");
        const text = (text, row) => label([x + width / 2, y + 17 + 18 * row], text, row ? 12 : 15, row ? "soft" : "");
        return svg("g", { opacity: choices.get(index) === false ? 0.35 : 1 }, box(x, y, width, height, style, { rx: 7, "stroke-width": 1.5 }), lines.map(text));
      };
      const taken = [...choices].filter(([, isTaken]) => isTaken).map(([index]) => index);
      let filled = 0;
      const piece = (index) => {
        const length = (items[index].size / (Number(room) || 1)) * whole;
        filled += length;
        return box(filled - length, top, length * 0.98, 26 * zoom, index === latest ? "marked" : "solid", { rx: 3 });
      };
      const bar = [box(0, top, whole, 26 * zoom, "shade", { rx: 3 }), taken.map(piece)];
      return canvas(whole, top + 56 * zoom, 6, items.map(card), bar, label([whole / 2, top + 45 * zoom], summary(taken), 15 * zoom));
    },
  };
}
