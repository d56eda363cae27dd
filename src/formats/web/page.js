// Shows one step of a battle at a time. Fray has worked out every picture and every word, and this only puts them
// in place. A number in the data is a piece of markup, which fray-web-pieces.h describes.

/**
 * @typedef {object} Step
 * @property {number} round The piece that names its round.
 * @property {number} said The piece that says what happens, for a screen reader.
 * @property {number} actionEnd The next step at which an action is complete.
 * @property {number[][]} stage For each shape of the stage: its light picture, its dark one, and its tooltips.
 * @property {number} row Its row, within its section of the diagram.
 * @property {number} left Where its row of the diagram begins, in pixels.
 * @property {number[]} [notes] The content of each pane of notes.
 */

const SECONDS_PER_STEP = 0.55;
const SWIPE_PIXELS = 40;
const ROUNDING_ERROR = 1e-9;

/**
 * @param {string} selector
 * @param {ParentNode} within
 */
const all = (selector, within = document) => [.../** @type {NodeListOf<HTMLElement>} */ (within.querySelectorAll(selector))];
/**
 * @param {string} selector
 * @param {ParentNode} within
 */
const one = (selector, within = document) => all(selector, within)[0];
/** @param {HTMLElement} element A line of the log, a section of the diagram, or a stop. */
const stepOf = (element) => Number(element.dataset.step);

/** @type {{ pieces: (string | number[])[], steps: Step[], definitions: number }} */
const { pieces, steps, definitions } = JSON.parse(one("#data").textContent ?? "");
const last = steps.length - 1;
const lines = all("#log li");
const sections = all("#diagram .section");
const stops = all("#lesson li[data-step]");
const scrubber = /** @type {HTMLInputElement} */ (one("#scrubber"));
let position = 0;
let passed = 0; // How many stops. It is kept, since several may fall on one step.
let isDark = false;
/** @type {number | undefined} The timer, while it plays. */
let playing;

// The lesson's state.

/** @param {HTMLElement} stop Where its answer shows, or else its own step. */
const endOf = (stop) => Number(stop.dataset.end);
/** @param {HTMLElement | undefined} stop Whether it has a question that is yet to be answered. */
const isOpen = (stop) => stop !== undefined && one("form", stop) !== undefined && !stop.dataset.verdict;

/** The last step that may be seen: nothing passes an open question. */
function limit() {
  const open = stops.find(isOpen);
  return open ? stepOf(open) : last;
}

function isAtStop() {
  const stop = stops[passed - 1];
  return stop !== undefined && stepOf(stop) <= position && position <= endOf(stop);
}

// Showing.

/**
 * @param {number} number
 * @returns {string}
 */
function markupOf(number) {
  const piece = pieces[number];
  return typeof piece === "string" ? piece : piece.map(markupOf).join("");
}

/**
 * Marks the last of the elements that has been reached as the current one, and returns it.
 * @param {HTMLElement[]} elements
 */
function markCurrent(elements) {
  const current = elements.filter((element) => stepOf(element) <= position).pop();
  for (const element of elements) element.classList.toggle("current", element === current);
  return current;
}

/**
 * Scrolls a pane, and nothing around it, until a span of its content is well inside.
 * @param {HTMLElement} pane
 * @param {number} top
 * @param {number} height
 */
function reveal(pane, top, height) {
  const margin = Math.min(pane.clientHeight / 3, 90);
  pane.scrollTop = Math.min(Math.max(pane.scrollTop, top + height + margin - pane.clientHeight), top - margin);
}

function showStage() {
  all("#stage > svg").forEach((svg, shape) => {
    const [light, dark, tooltips] = steps[position].stage[shape];
    const isShown = getComputedStyle(svg).display !== "none";
    // The inner element cuts the backdrop off at the stage's edges.
    svg.innerHTML = isShown ? `<svg aria-hidden="true">${markupOf(isDark ? dark : light)}</svg>${markupOf(tooltips)}` : "";
  });
}

/** @param {ParentNode} within Gives its pictures the theme's colours. */
function fillPictures(within) {
  for (const svg of all("[data-pictures]", within)) {
    svg.innerHTML = markupOf(Number(svg.dataset.pictures?.split(" ")[Number(isDark)]));
  }
}

function hideFuture() {
  const hides = stops.some(isOpen);
  document.body.classList.toggle("hides-future", hides);
  for (const element of [...lines, ...sections]) element.hidden = hides && stepOf(element) > position;
}

function showLog() {
  const line = markCurrent(lines);
  if (line) reveal(one("#log"), line.offsetTop, line.offsetHeight);
}

function showDiagram() {
  const pane = one("#diagram");
  const section = markCurrent(sections) ?? sections[0];
  const rows = one(".rows", section);
  const height = rows.offsetHeight / Number(section.dataset.rows);
  const { row, left } = steps[position];

  section.style.setProperty("--rows", section.dataset.rows ?? "");
  section.style.setProperty("--row", String(row));
  reveal(pane, rows.offsetTop + row * height, height);
  if (left < pane.scrollLeft || left > pane.scrollLeft + pane.clientWidth - 300) {
    pane.scrollLeft = Math.min(left, section.offsetWidth - pane.clientWidth);
  }
}

function showNotes() {
  all(".notes").forEach((pane, index) => {
    pane.innerHTML = markupOf(steps[position].notes?.[index] ?? 0);
    fillPictures(pane);
    const line = one(".current", pane);
    if (line) reveal(pane, line.offsetTop, line.offsetHeight);
  });
}

function showLesson() {
  if (stops.length === 0) return;
  if (!isAtStop()) passed = stops.filter((stop) => stepOf(stop) <= position).length;
  if (stops.some(isOpen)) passed = Math.min(passed, stops.findIndex(isOpen) + 1);
  stops.forEach((stop, index) => {
    stop.hidden = index !== passed - 1;
    stop.classList.toggle("passed", !isAtStop());
  });
  one("#stop-count").textContent = `${passed} / ${stops.length}`;
  one("#previous-stop").setAttribute("aria-disabled", String(passed <= Number(isAtStop())));
  one("#next-stop").setAttribute("aria-disabled", String(passed === stops.length && !stops.some(isOpen)));
}

/** The last stop that remembers its panes says whether the stage and the diagram show. */
function hidePanes() {
  const hides = stops.slice(0, passed).filter((stop) => stop.dataset.hides).pop()?.dataset.hides ?? "";
  for (const pane of ["stage", "diagram"]) one("main").classList.toggle(`no-${pane}`, hides.includes(pane));
  // A wide screen that shows the diagram has no tab for it.
  if (one("#diagram.chosen") && !one("#tabs [aria-pressed=true]").offsetParent) choosePane(one("#log"));
}

function showControls() {
  one("#round").innerHTML = markupOf(steps[position].round);
  one("#said").innerHTML = markupOf(steps[position].said);
  scrubber.value = String(position);
  scrubber.setAttribute("aria-valuetext", one("#round").textContent ?? "");
  for (const button of all("[data-move]")) {
    button.setAttribute("aria-disabled", String(Math.min(moves[button.dataset.move ?? ""](), limit()) === position));
  }
}

function show() {
  showLesson();
  hidePanes();
  hideFuture();
  showStage();
  showLog();
  showDiagram();
  showNotes();
  showControls();
}

/** @param {boolean} dark */
function setTheme(dark) {
  isDark = dark;
  document.documentElement.classList.toggle("dark", dark);
  one("#theme").setAttribute("aria-pressed", String(dark));
  fillPictures(document);
  show();
}

/** @param {HTMLElement} chosen */
function choosePane(chosen) {
  for (const pane of all(".pane")) pane.classList.toggle("chosen", pane === chosen);
  for (const tab of all("#tabs button")) tab.setAttribute("aria-pressed", String(tab.dataset.pane === chosen.id));
}

/** @param {HTMLElement} stop Brings up the pane that it remembers, if the page has a tab for that. */
function choosePaneOf(stop) {
  const tab = all("#tabs button").find((each) => each.dataset.pane === stop.dataset.pane);
  hidePanes();
  if (tab?.offsetParent) choosePane(one(`#${stop.dataset.pane}`));
  else if (one("#diagram.chosen") && one("main.no-diagram")) choosePane(one("#log"));
}

// Moving.

/** @param {number[]} places Steps, in order. */
const before = (places) => places.filter((place) => place < position).pop();
/** @param {number[]} places */
const after = (places) => places.find((place) => place > position);

const actionEnds = steps.map((step) => step.actionEnd);
const roundStarts = [...steps.keys()].filter((index) => steps[index].round !== steps[index - 1]?.round);

/** @type {Record<string, () => number>} Where each move leads from here. */
const moves = {
  start: () => 0,
  end: () => last,
  previousStep: () => Math.max(position - 1, 0),
  nextStep: () => Math.min(position + 1, last),
  previousAction: () => before(actionEnds) ?? 0,
  nextAction: () => actionEnds[position],
  previousRound: () => before(roundStarts) ?? 0,
  nextRound: () => after(roundStarts) ?? last,
};

/** @type {Record<string, string>} */
const keys = {
  Home: "start",
  End: "end",
  ArrowLeft: "previousStep",
  ArrowRight: "nextStep",
  ArrowUp: "previousAction",
  ArrowDown: "nextAction",
  PageUp: "previousRound",
  PageDown: "nextRound",
};

function pause() {
  clearInterval(playing);
  playing = undefined;
  one("#play").setAttribute("aria-pressed", "false");
}

/** @param {number} step */
function goTo(step) {
  pause();
  position = Math.min(step, limit());
  show();
}

/** @param {number} number From 1. */
function goToStop(number) {
  const stop = stops[number - 1];
  if (!stop) return;
  passed = number;
  choosePaneOf(stop);
  goTo(stepOf(stop));
  one("#lesson ol").scrollTop = 0;
  // A phone's keyboard would cover the question.
  if (isOpen(stop) && matchMedia("(hover: hover)").matches) one("input", stop)?.focus();
}

/**
 * Closes a stop's question, and goes to where its answer shows.
 * @param {HTMLElement} stop
 * @param {"right" | "wrong" | "given-up"} verdict
 */
function answer(stop, verdict) {
  stop.dataset.verdict = verdict;
  one("#next-stop").focus();
  goTo(endOf(stop));
  one("#lesson ol").scrollTop = one(`.${verdict}`, stop).offsetTop;
}

/** A presenter's clicker has only this, with which to show an answer. */
function nextStop() {
  if (isOpen(stops[passed - 1])) answer(stops[passed - 1], "given-up");
  else goToStop(passed + 1);
}

/** From between two stops, it lands on the last one passed. */
function previousStop() {
  goToStop(isAtStop() ? passed - 1 : passed);
}

/** @type {Record<string, () => void>} In a lesson, these come before the other keys. */
const stopKeys = { PageUp: previousStop, PageDown: nextStop, N: previousStop, n: nextStop };

function togglePlay() {
  if (playing !== undefined) {
    pause();
    return;
  }
  if (position === last) goTo(0);
  one("#play").setAttribute("aria-pressed", "true");
  playing = setInterval(() => {
    position = Math.min(moves.nextStep(), limit());
    show();
    if (position === last || stops.some((stop) => stepOf(stop) === position)) pause();
  }, SECONDS_PER_STEP * 1000);
}

// Input.

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (event.ctrlKey || event.altKey || event.metaKey) return;
  const isOnButton = event.target instanceof HTMLButtonElement;
  const isTyping = event.target instanceof HTMLInputElement && event.target !== scrubber;
  if (stops.length > 0 && Object.hasOwn(stopKeys, event.key)) stopKeys[event.key]();
  else if (isTyping) return;
  else if (Object.hasOwn(keys, event.key)) goTo(moves[keys[event.key]]());
  else if (event.key === "p" || (event.key === " " && !isOnButton)) togglePlay();
  else return;
  event.preventDefault();
}

/** A click that ends the selecting of some text is no wish to move. */
const isSelecting = () => getSelection()?.isCollapsed === false;

function listenToPanes() {
  for (const line of lines) {
    line.addEventListener("click", () => isSelecting() || goTo(stepOf(line)));
  }
  for (const section of sections) {
    const rows = one(".rows", section);
    rows.addEventListener("click", (event) => {
      const { top, height } = rows.getBoundingClientRect();
      const row = Math.floor((event.clientY - top) / height * Number(section.dataset.rows));
      const step = steps.findIndex((each, index) => index >= stepOf(section) && each.row >= row);
      if (!isSelecting() && step >= 0) goTo(step);
    });
  }
}

function listenToLesson() {
  one("#previous-stop")?.addEventListener("click", previousStop);
  one("#next-stop")?.addEventListener("click", nextStop);
  for (const stop of stops.filter(isOpen)) {
    const form = one("form", stop);
    one(".flat", form).addEventListener("click", () => answer(stop, "given-up"));
    form.addEventListener("submit", (event) => {
      const given = /** @type {HTMLInputElement} */ (one("input", form) ?? event.submitter);
      const error = Math.abs(Number(given.value) - Number(form.dataset.answer));
      event.preventDefault();
      answer(stop, error <= Number(form.dataset.tolerance) + ROUNDING_ERROR ? "right" : "wrong");
    });
  }
}

function listenToSwipes() {
  const stage = one("#stage");
  let from = 0;
  stage.addEventListener("pointerdown", (event) => {
    from = event.clientX;
    // The picture under a finger is replaced at each step, so the stage itself must hear the finger lift.
    stage.setPointerCapture(event.pointerId);
  });
  stage.addEventListener("pointerup", (event) => {
    if (Math.abs(event.clientX - from) < SWIPE_PIXELS) return;
    goTo(event.clientX < from ? moves.nextAction() : moves.previousAction());
  });
}

function addTabs() {
  for (const pane of all(".pane")) {
    const tab = document.createElement("button");
    tab.textContent = pane.getAttribute("aria-label");
    tab.dataset.pane = pane.id;
    tab.classList.toggle("phone-only", pane.id === "diagram");
    tab.addEventListener("click", () => {
      choosePane(pane);
      show();
    });
    one("#tabs").append(tab);
  }
  one("main").classList.toggle("has-notes", all(".notes").length > 0);
  choosePane(one(".notes") ?? one("#log"));
}

function start() {
  const systemIsDark = matchMedia("(prefers-color-scheme: dark)");

  one("#definitions defs").innerHTML = markupOf(definitions);
  scrubber.max = String(last);
  addTabs();
  listenToPanes();
  listenToLesson();
  listenToSwipes();
  for (const button of all("[data-move]")) {
    button.addEventListener("click", () => goTo(moves[button.dataset.move ?? ""]()));
  }
  one("#play").addEventListener("click", togglePlay);
  one("#theme").addEventListener("click", () => setTheme(!isDark));
  scrubber.addEventListener("input", () => goTo(Number(scrubber.value)));
  systemIsDark.addEventListener("change", () => setTheme(systemIsDark.matches));
  addEventListener("keydown", onKey);
  addEventListener("resize", show);
  // The introduction comes first, whatever else stands at the start.
  if (stops.length > 0 && stepOf(stops[0]) === 0) passed = 1;
  if (passed > 0) choosePaneOf(stops[0]);
  setTheme(systemIsDark.matches);
}

start();
