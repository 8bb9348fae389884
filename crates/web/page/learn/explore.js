// The Explore view: any puzzle or problem, its matrix and its search, to be moved through freely.

import { ask, busyWith, isCancellation } from "../ask.js";
import { byId, count, field, having, inWords, make, reasonOf } from "../dom.js";
import { showOpen } from "../open.js";
import { pack, unpack } from "../packing.js";
import { play } from "../play/view.js";
import { EXAMPLES, example } from "./examples.js";
import { loadModel } from "./model.js";
import { gridPicture, isDeadEnd, listsPicture, matrixPicture, overviewPicture } from "./pictures.js";
import { remember } from "./place.js";
import { Player, placeFrom } from "./player.js";
import { Replay } from "./replay.js";

/** @import { Board } from "../board.js" */
/** @import { Source } from "../open.js" */
/** @import { Model } from "./model.js" */
/** @import { Moment, Picture } from "./pictures.js" */

/** @type {Record<string, (model: Model) => Picture>} */
const PICTURES = { matrix: matrixPicture, whole: overviewPicture, links: listsPicture };

/** The settings that a link holds, each in the select of its name. */
const SETTINGS = ["rule", "picture", "by"];

/** The most options that a caption names. */
const NAMED = 9;

/** @type {Player | undefined} */ let player;
/** @type {(Picture & {board: Board}) | undefined} */ let grid;
/** What is shown, as a link names it: an `example`, or a packed `source`. @type {Record<string, string>} */
let subject = {};
/** What is on its way to being shown, and what is being read to take its place. */
let [loading, opening] = [new AbortController(), new AbortController()];

const settings = () => Object.fromEntries(SETTINGS.map((name) => [name, field(name).value]));

/** @param {Record<string, string>} next A subject. */
function navigate(next) {
  opening.abort();
  location.hash = `explore?${new URLSearchParams({ ...next, ...settings() })}`;
}

/** @param {Source} source @param {AbortSignal} signal */
async function navigateToSource(source, signal) {
  const packed = await pack(source);
  signal.throwIfAborted();
  navigate({ source: packed });
}

/** Takes a setting from a link, if it is one of those on offer. @param {string} name @param {URLSearchParams} place */
function adopt(name, place) {
  const wanted = [...field(name).querySelectorAll("option")].find((option) => option.value === place.get(name));
  if (wanted) wanted.selected = true;
}

function stop() {
  player?.run(false);
  if (player) player.onDraw = () => {};
  loading.abort();
}

/** Gives up what is shown for the sake of some work, whose failure is shown instead.
 * @param {(signal: AbortSignal) => Promise<void>} work */
function replaceBy(work) {
  stop();
  const { signal } = (loading = new AbortController());
  return busyWith(work(signal)).catch((error) => signal.aborted || fail(isCancellation(error) ? "It was cancelled." : reasonOf(error)));
}

/** @param {URLSearchParams} place @param {AbortSignal} signal */
async function load(place, signal) {
  const [packed, name] = [place.get("source"), place.get("example") ?? "four"];
  if (!packed && !Object.hasOwn(EXAMPLES, name)) throw new Error(`There is no example called ${name}.`);
  // These come before any wait, so that a setting that is changed meanwhile stays changed.
  subject = packed ? { source: packed } : { example: name };
  adopt("picture", place);
  adopt("by", place);
  const model = await loadModel(packed ? await unpack(packed) : await example(name), { signal });
  field("example").value = packed ? "opened" : name;
  byId("opened").hidden = !packed;
  byId("opened").textContent = model.source.name ?? "The game from Play";
  field("rule").replaceChildren(...model.rules.map(([rule, words]) => new Option(words, rule, false, rule === "item")));
  adopt("rule", place);

  player = new Player(new Replay(model, field("rule").value, signal));
  grid = model.layout ? gridPicture(model) : undefined;
  if (grid) listenTo(grid.board, player);
  byId("explore-grid").replaceChildren(...(grid ? [grid.root] : []));
  byId("explore-narration").replaceChildren(player.narration);
  byId("explore-buttons").replaceChildren(player.buttons);
  byId("explore").classList.toggle("gridless", !grid);
  byId("explore").classList.remove("failed");
  byId("extent").textContent = `${count(model.options.length, "option")} × ${count(model.items.length, "item")}`;
  field("scrub").max = "0";
  player.onDraw = follow;
  settle(player);
  await player.goTo(placeFrom(place.get("at")) ?? [0, 0]);
  // The search can be watched meanwhile, and is none the worse if this is cancelled.
  compare(model, signal).catch(() => {});
}

/** @param {string} reason */
function fail(reason) {
  player = undefined;
  byId("explore").classList.add("failed");
  const words = [make("strong", "", "There is nothing to show."), make("span", "", reason)];
  byId("explore-narration").replaceChildren(having(make("div", "narration card bad", ...words), { role: "alert" }));
}

/** Adds to each rule the work that it needs. @param {Model} model @param {AbortSignal} signal */
async function compare(model, signal) {
  for (const [at, { rule, nodes, stopped }] of (await ask("compare", model.source, signal)).entries()) {
    field("rule").children[at].append(`: ${stopped ? "over " : ""}${count(nodes - 1, "step")}`);
    if (rule === field("rule").value) reach(nodes - 1);
  }
}

/** Lets the slider go as far as a step. @param {number} step */
const reach = (step) => (field("scrub").max = String(Math.max(step, Number(field("scrub").max))));

/** @param {number} step */
const showStep = (step) => (byId("position").textContent = `Step ${step.toLocaleString("en")}`);

/** Applies the settings that need no new search. @param {Player} shown */
function settle(shown) {
  const picture = PICTURES[field("picture").value](shown.replay.model);
  byId("explore-picture").replaceChildren(picture.root);
  Object.assign(shown, { pictures: grid ? [grid, picture] : [picture], stride: Number(field("by").value), speed: Number(field("speed").value) });
}

/** Pointing at a cell, by mouse, finger or key, lights up its part of the matrix.
 * @param {Board} board @param {Player} shown */
function listenTo(board, shown) {
  const point = (/** @type {number} */ cell) => {
    shown.cell = cell;
    if (cell >= 0) board.cursor = cell;
    shown.draw();
  };
  board.root.addEventListener("pointerover", (event) => point(board.cellAt(event)));
  board.root.addEventListener("focusin", (event) => point(board.cellAt(event)));
  board.root.addEventListener("focusout", () => point(-1));
  board.root.addEventListener("pointerleave", (event) => event.pointerType === "mouse" && point(-1));
  shown.buttons.addEventListener("click", () => (shown.cell = -1));
}

/** @param {Moment} moment */
function follow(moment) {
  const [step, events] = moment.replay.place;
  reach(step);
  if (!field("scrub").matches(":active")) field("scrub").value = String(step);
  showStep(step);
  byId("caption").replaceChildren(...caption(moment).map((line) => make("span", "", `${line} `)));
  remember("explore", { ...subject, ...settings(), at: `${step}.${events}` });
}

/** What the picture shows, in words that hold at this moment. @param {Moment} moment */
function caption({ replay, told, cell }) {
  const { items, options, clues, layout, notes } = replay.model;
  const names = (/** @type {number[]} */ some) =>
    inWords([...some.slice(0, NAMED).map((option) => options[option].name), ...(some.length > NAMED ? ["more"] : [])]);
  if (cell >= 0) {
    const mine = [...options.keys()].filter((option) => options[option].cell === cell);
    const [chosen, left] = [mine.filter((each) => (replay.solution ?? [...replay.chosen]).includes(each)), mine.filter((each) => replay.isLeft(each))];
    if (clues[cell]) return ["A clue is an option that is chosen already, so it is left out of the matrix."];
    if (chosen.length) return [`This cell is filled by the option ${names(chosen)}.`];
    return [left.length ? `Options left for this cell: ${names(left)}.` : "This cell has no option left."];
  }
  const [item, option] = [items[told?.item ?? -1], options[told ? (told.option ?? -1) : 0]];
  if (item?.meaning && isDeadEnd(told)) return [`The demand of ${item.name} cannot be met: all of its options are crossed out.`];
  if (item?.meaning) return [`The item ${item.name} is the demand that ${item.meaning}.`];
  const lines = ["Each row is an option, and each column is an item."];
  if (option?.meaning) lines.push(`The option ${option.name} says that ${option.meaning}.`);
  else if (layout && option?.value) lines.push(`The option ${option.name} would write ${layout.symbols[option.value - 1]} in ${items[option.items[0]].name}.`);
  return told ? lines.slice(-1) : [...lines, ...notes, ...(layout?.statements ?? [])];
}

field("example").prepend(...Object.entries(EXAMPLES).map(([name, [title]]) => new Option(title, name)));
field("example").addEventListener("change", () => {
  const { value } = field("example");
  if (value === "play") replaceBy(async (signal) => navigateToSource({ game: await play.puzzle() }, signal));
  else navigate(value === "opened" ? subject : { example: value });
});
field("rule").addEventListener("change", () => navigate(subject));
for (const id of ["picture", "by", "speed"]) {
  field(id).addEventListener("change", () => {
    if (player) settle(player);
    player?.draw();
  });
}
field("scrub").addEventListener("input", () => showStep(Number(field("scrub").value)));
field("scrub").addEventListener("change", () => {
  const step = Number(field("scrub").value);
  player?.goTo([step, step === 0 ? 0 : Infinity]);
});
byId("explore-open").addEventListener("click", showOpen);

export const explore = {
  takesProblems: true,
  /** It throws if the source is refused, and what is shown then stays. @param {Source} source */
  async open(source) {
    opening.abort();
    const { signal } = (opening = new AbortController());
    await ask("trace", { ...source, step: 0 }, signal);
    await navigateToSource(source, signal);
  },
  show: (/** @type {URLSearchParams} */ place) => replaceBy((signal) => load(place, signal)),
  hide: stop,
  /** @param {KeyboardEvent} event */
  press: (event) => (grid && grid.board.cellAt(event) >= 0 && grid.board.steer(event.key)) || (player?.press(event) ?? false),
};
