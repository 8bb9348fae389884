// The Learn view: a trace of the solver's own search, shown three ways at once.

import { Board } from "./board.js";
import { clear, readColors } from "./canvas.js";
import { byId, field, isSpokenFor, make, reasonOf, setVariables } from "./dom.js";
import { dance, drawLinks } from "./links.js";
import { drawMatrix } from "./matrix.js";
import { currentGame } from "./play.js";
import { FAMILIES, Replay } from "./replay.js";
import { ask } from "./server.js";

/** @import { Rule, Trace } from "./replay.js" */

/** @type {Record<string, string>} */
const LESSONS = {
  four: ".4.2.....3.....1",
  twice: ".4.........44231",
  nine: "4.5.78.2..1.42.96..2.........6..4...85....6........49..9..1...854.....1....5.3...",
};

/** How long a node takes to step out of line or back, in milliseconds. */
const STEP_TIME = 220;

/** @type {Replay | undefined} */ let replay;
/** @type {ReturnType<typeof readColors> | undefined} */ let colors;
let out = new Float32Array();
let rule = "item";
let pointed = -1;
let isRunning = false;
/** The part of a step that time has paid for, and that has not yet been taken. */
let owed = 0;
let frame = 0;
let lastFrame = 0;
let request = new AbortController();
let optionAt = (/** @type {number} */ y) => y;

const board = new Board(byId("learn-board"), (cell) => point((board.cursor = cell)));
const count = (/** @type {number} */ number) => number.toLocaleString("en");

/** @param {string} text @param {string | null} [more] */
function narrate(text, more) {
  if (byId("narration").textContent === text + (more ?? "")) return;
  byId("narration").replaceChildren(make("strong", "", text), make("span", "", more ?? ""));
}

async function load() {
  request.abort();
  const { signal } = (request = new AbortController());
  run(false);
  byId("learn").ariaBusy = "true";
  try {
    const lesson = LESSONS[field("lesson").value];
    const game = lesson ? (await ask("open?title=", new Blob([lesson]), signal)).game : await currentGame();
    const trace = /** @type {Trace} */ (await ask("trace", { game, rule }, signal));
    replay = new Replay(trace);
    [out, pointed] = [new Float32Array(replay.options.length * FAMILIES.length), -1];
    board.build(replay.puzzle.box, replay.puzzle.symbols);
    field("scrub").max = String(replay.events.length);
    byId("matrix-size").textContent = `${count(replay.options.length)} options × ${count(replay.items.length)} items`;
    listRules(trace.rules);
    redraw();
  } catch (error) {
    if (signal.aborted) return;
    replay = undefined;
    for (const id of ["learn-board", "rules", "pointed", "matrix-size", "links-size"]) byId(id).replaceChildren();
    ["matrix", "links"].forEach(clear);
    narrate("There is no trace to show.", reasonOf(error));
  }
  byId("learn").ariaBusy = "false";
}

/** @param {Rule[]} rules */
function listRules(rules) {
  const [most, hadFocus] = [Math.max(...rules.map((each) => each.nodes)), byId("rules").matches(":focus-within")];
  const labels = rules.map((each) => {
    const radio = Object.assign(make("input"), { type: "radio", name: "rule", value: each.rule, checked: each.rule === rule });
    radio.addEventListener("change", () => {
      rule = each.rule;
      load();
    });
    const bar = make("i");
    setVariables(bar, { share: each.nodes / most });
    const nodes = make("b", "", `${count(each.nodes)}${each.stopped ? "+" : ""} ${each.nodes === 1 ? "node" : "nodes"}`);
    return make("label", "", radio, make("span", "", each.description), nodes, bar);
  });
  byId("rules").replaceChildren(make("legend", "", "Branch on…"), ...labels);
  if (hadFocus) labels.find((label) => label.matches(":has(:checked)"))?.focus();
}

/** @param {number} cell Or -1 for none. */
function point(cell) {
  pointed = cell;
  if (cell >= 0) board.cursor = cell;
  redraw();
}

/** The options of the cell that is pointed at, and their items; also put into words. @param {Replay} shown */
function lightUp({ options, items, puzzle }) {
  const mine = [...options.keys()].filter((option) => options[option].cell === pointed);
  const lit = { options: new Set(mine), items: new Set(mine.flatMap((option) => options[option].items)) };
  let words = `Its options: ${mine.map((option) => options[option].name).join(", ")}. ` +
    `Their items: ${[...lit.items].map((item) => items[item].name).join(", ")}.`;
  if (pointed < 0) words = "The option r1c2=3 puts 3 in row 1, column 2. The item r1#3 says that row 1 has its 3.";
  else if (puzzle.clues[pointed]) words = "A clue is an option that is already chosen, so it is left out of the matrix.";
  else if (mine.length === 0) words = "The clues leave this cell no option.";
  if (byId("pointed").textContent !== words) byId("pointed").textContent = words;
  return lit;
}

function redraw() {
  if (frame) return;
  lastFrame = performance.now();
  frame = requestAnimationFrame(draw);
}

function draw() {
  const elapsed = Math.min(100, performance.now() - lastFrame);
  frame = 0;
  if (!replay || byId("learn").hidden) return;
  if (isRunning) {
    owed += (elapsed / 1000) * 2 ** Number(field("speed").value);
    for (; owed >= 1; owed -= 1) replay.step(1, Number(field("stride").value));
    if (replay.position === replay.events.length) run(false);
  }
  const { latest, position, events, items, options } = replay;
  const isCalm = matchMedia("(prefers-reduced-motion: reduce)").matches;
  if (dance(replay, out, isCalm ? 1 : elapsed / STEP_TIME) || isRunning) redraw();

  if (!latest) narrate("Choose options so that each item is covered exactly once.", "Step forward, or run, to watch the search.");
  else if (position < events.length || latest.event === "end") narrate(latest.text, latest.sudoku);
  else narrate(latest.text, `The search goes on, but the page holds only its first ${count(position)} events.`);
  field("scrub").value = String(position);
  byId("position").textContent = `${count(position)} / ${count(events.length)}`;
  byId("links-size").textContent = `search node ${count((latest?.step ?? 0) + 1)}, depth ${replay.chosen.size}`;

  const lit = lightUp(replay);
  const looked = latest?.option === undefined ? items[latest?.item ?? -1]?.cells : [options[latest.option].cell];
  board.draw(replay.grid().map((cell, at) => ({ ...cell, look: looked?.includes(at) })), pointed >= 0);
  colors ??= readColors();
  optionAt = drawMatrix(replay, lit, colors);
  drawLinks(replay, lit, colors, out);
}

/** @param {boolean} wanted */
function run(wanted) {
  [isRunning, owed] = [wanted, 1];
  byId("run").textContent = wanted ? "Pause" : "Run";
  // A screen reader could not keep up with a run, so it hears only where that stops.
  byId("narration").ariaLive = wanted ? "off" : "polite";
  if (wanted && replay?.position === replay?.events.length) replay?.seek(0);
  redraw();
}

/** What each button does, by its id, and the key that does the same.
 * @type {[string, string, () => void][]} */
const COMMANDS = [
  ["first", "Home", () => replay?.seek(0)],
  ["back", "ArrowLeft", () => replay?.step(-1, Number(field("stride").value))],
  ["forward", "ArrowRight", () => replay?.step(1, Number(field("stride").value))],
  ["last", "End", () => replay?.seek(Infinity)],
];

/** @param {KeyboardEvent} event */
function press(event) {
  if (byId("learn").hidden || isSpokenFor(event) || event.altKey || event.ctrlKey || event.metaKey) return;
  const isRunKey = event.key === " " && !(event.target instanceof HTMLButtonElement);
  const id = isRunKey ? "run" : COMMANDS.find(([, key]) => key === event.key)?.[0];
  if (board.cellAt(event) >= 0 && board.steer(event.key)) event.preventDefault();
  else if (id) {
    event.preventDefault();
    byId(id).click();
  }
}

/** @param {boolean} isShown */
export function showLearn(isShown) {
  run(false);
  if (isShown && (!replay || field("lesson").value === "mine")) load();
}

export function startLearn() {
  for (const [id, , command] of COMMANDS) {
    byId(id).addEventListener("click", () => {
      command();
      run(false);
    });
  }
  byId("run").addEventListener("click", () => run(!isRunning));
  byId("lesson").addEventListener("change", load);
  byId("scrub").addEventListener("input", () => {
    replay?.seek(Number(field("scrub").value));
    run(false);
  });
  addEventListener("keydown", press);

  board.root.addEventListener("pointerover", (event) => point(board.cellAt(event)));
  board.root.addEventListener("focusout", () => point(-1));
  byId("matrix").addEventListener("pointermove", (event) => point(replay?.options[optionAt(event.offsetY)]?.cell ?? -1));
  for (const element of [board.root, byId("matrix")]) {
    element.addEventListener("pointerleave", (event) => event.pointerType === "mouse" && point(-1));
  }

  const restyle = () => {
    colors = undefined;
    redraw();
  };
  new ResizeObserver(restyle).observe(byId("links"));
  new MutationObserver(restyle).observe(document.documentElement, { attributes: true });
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", restyle);
}
