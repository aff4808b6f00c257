// Steps through a solution, and chooses among solutions.

const LISTED_STEPS = 400;
const STEP_MILLISECONDS = 600;

/** `pictureOf(solution)` gives its drawings. `onChoice(solution)` is told which one is shown. */
function player(solutions, pictureOf, onChoice) {
  let drawings, names, step, timer;
  const scene = html("div", { class: "scene" });
  const list = html("ol", { class: "moves" });
  const counter = html("span", { class: "counter", "aria-live": "polite" });
  const slider = html("input", { type: "range", min: 0, "aria-label": "Step", input: () => jump(Number(slider.value)) });
  const button = (name, text, click) => html("button", { id: name, "aria-label": name, title: name, click }, text);
  const back = [button("start", "⇤", () => jump(0)), button("previous", "←", () => jump(step - 1))];
  const forth = [button("next", "→", () => jump(step + 1)), button("end", "⇥", () => jump(Infinity))];
  const play = button("play", "Play", () => (timer ? pause() : start()));
  const option = (solution, index) => html("option", {}, `${index + 1} of ${solutions.length}: objective ${solution.objective}`);
  const chooser = html("select", { "aria-label": "Solution", change: () => choose(chooser.selectedIndex) }, solutions.map(option));

  function show(wanted) {
    const last = names.length - 1;
    step = Math.max(0, Math.min(wanted, last));
    scene.replaceChildren(drawings.draw(step));
    slider.max = last;
    slider.value = step;
    counter.textContent = `${step} / ${last}`;
    back.forEach((control) => (control.disabled = step === 0));
    forth.forEach((control) => (control.disabled = step === last));
    const first = Math.max(0, step - LISTED_STEPS / 2);
    const item = (name, index) =>
      html("li", { "data-step": first + index || "", class: first + index === step ? "now" : "", click: () => jump(first + index) }, name);
    const scrolled = list.scrollTop;
    list.replaceChildren(...names.slice(first, first + LISTED_STEPS).map(item));
    const { offsetTop, offsetHeight } = list.children[step - first];
    list.scrollTop = Math.min(offsetTop, Math.max(scrolled, offsetTop + offsetHeight - list.clientHeight));
  }

  function pause() {
    timer = clearInterval(timer);
    play.textContent = "Play";
  }

  function start() {
    if (step === names.length - 1) show(0);
    const period = Math.max(30, Math.min(STEP_MILLISECONDS, 30000 / names.length));
    timer = setInterval(() => (step < names.length - 1 ? show(step + 1) : pause()), period);
    play.textContent = "Pause";
  }

  function jump(wanted) {
    pause();
    show(wanted);
  }

  function choose(index) {
    drawings = pictureOf(solutions[index]);
    names = ["start", ...(drawings.steps ?? solutions[index].moves)];
    jump(Infinity);
    onChoice(solutions[index]);
  }

  document.addEventListener("keydown", (event) => {
    const stride = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!stride || event.altKey || event.metaKey || event.ctrlKey) return;
    event.preventDefault();
    jump(step + stride);
  });
  const controls = html("div", { class: "bar" }, back, forth, play, slider, counter);
  const stage = html("div", { class: "stage" }, scene, list);
  return { element: section("player", "Solution", solutions.length > 1 && chooser, stage, controls), choose };
}
