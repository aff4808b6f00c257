// Makes elements. A string child is always text, never markup.

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value !== undefined) element.setAttribute(name, value);
  }
  for (const child of children.flat(Infinity)) {
    if (child !== null && child !== undefined && child !== false) element.append(child);
  }
  return element;
}

function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** A drawing that is scaled to fit, with a margin around it. */
function canvas(width, height, margin, ...children) {
  const viewBox = [-margin, -margin, width + 2 * margin, height + 2 * margin].join(" ");
  return svg("svg", { viewBox, role: "img" }, children);
}

function box(x, y, width, height, style, more = {}) {
  return svg("rect", { x, y, width, height, class: style, ...more });
}

function disc([cx, cy], r, style, more = {}, ...children) {
  return svg("circle", { cx, cy, r, class: style, ...more }, children);
}

function label([x, y], text, size, style) {
  return svg("text", { x, y, "font-size": size, class: style }, text);
}

function line(points, style, width) {
  return svg("polyline", { points: points.join(" "), class: style, "stroke-width": width });
}

/** Some cells of a grid as one shape. Each is `[x, y]`. */
function cells(positions, side, style) {
  const square = ([x, y]) => `M${x * side} ${y * side}h${side}v${side}h${-side}z`;
  return svg("path", { d: positions.map(square).join(""), class: style });
}

function chessboard(columns, rows, side) {
  const all = range(rows).flatMap((y) => range(columns).map((x) => [x, y]));
  const dark = columns * rows > 10000 ? [] : all.filter(([x, y]) => (x + y) % 2);
  return [cells(dark, side, "shade"), box(0, 0, columns * side, rows * side, "frame")];
}

/** A walk so far, with its last step marked. */
function walk(points, width) {
  return [line(points, "trail", width), line(points.slice(-2), "latest", width)];
}

/** Colors that are far apart for any number of them. */
function color(index) {
  return `oklch(${[0.8, 0.72, 0.86][Math.floor(index / 6) % 3]} 0.14 ${250 + index * 137.5})`;
}

function range(length) {
  return Array.from({ length }, (_, index) => index);
}

function sum(numbers) {
  return numbers.reduce((total, number) => total + Number(number), 0);
}

function most(numbers) {
  return numbers.reduce((largest, number) => Math.max(largest, number), -Infinity);
}

function least(numbers) {
  return -most(numbers.map((number) => -number));
}

/** The numbers in the name of a move. */
function numbersIn(name) {
  return name.match(/\d+/g).map(Number);
}

function plural(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

function shortened(text, length) {
  return text.length > length ? `${text.slice(0, length - 1)}…` : text;
}

function section(id, title, controls, ...children) {
  return html("section", { id }, html("div", { class: "bar" }, html("h2", {}, title), controls), children);
}

function curve([x1, y1], [x2, y2], style, width, ...children) {
  const middle = (x1 + x2) / 2;
  const d = `M${x1} ${y1}C${middle} ${y1} ${middle} ${y2} ${x2} ${y2}`;
  return svg("path", { d, class: style, "stroke-width": width }, children);
}
