// The Explore view: any puzzle or problem, its matrix and its search, to be moved through freely.

import { ask, busyWith, isCancellation } from "../ask.js";
import { byId, count, field, having, make, reasonOf } from "../dom.js";
import { showOpen } from "../open.js";
import { pack, unpack } from "../packing.js";
import { play } from "../play/view.js";
import { EXAMPLES, example } from "./examples.js";
import { listed, loadModel } from "./model.js";
import { gridPicture, isDeadEnd, listsPicture, matrixPicture, overviewPicture, partsOfCell } from "./pictures.js";
import { nameInLink, remember, ruleOf } from "./place.js";
import { Player, placeFrom } from "./player.js";
import { Replay } from "./replay.js";

/** @import { Board } from "../board.js" */
/** @import { Source } from "../open.js" */
/** @import { Model } from "./model.js" */
/** @import { Picture } from "./pictures.js" */
/** @import { Moment } from "./replay.js" */

/** @type {Record<string, (model: Model) => Picture>} */
const PICTURES = { matrix: matrixPicture, whole: overviewPicture, links: listsPicture };

/** @type {Player | undefined} */ let player;
/** @type {(Picture & {board: Board}) | undefined} */ let grid;
/** What is shown, as a link names it: an `example`, or a packed `source`. @type {Record<string, string>} */
let subject = {};
/** The visitor's own puzzles, packed. Each stays in the list, as `own-0` and so on. @type {string[]} */
const own = [];
/** The cell that was clicked, or -1. It stays lit, whatever is pointed at. */
let pinned = -1;
/** To cancel the loading of what the address names, and the reading of what was opened. */
let [loading, opening] = [new AbortController(), new AbortController()];

/** The settings that a link holds. */
const settings = () => ({ rule: nameInLink(field("rule").value), picture: field("picture").value, by: field("by").value });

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

/** Takes a setting from a link, if it is one of those on offer. @param {string} name @param {string | null} value */
function adopt(name, value) {
  const wanted = [...field(name).querySelectorAll("option")].find((option) => option.value === value);
  if (wanted) wanted.selected = true;
}

function stop() {
  player?.run(false);
  if (player) player.onDraw = () => {};
  loading.abort();
}

/** Stops what is shown, and starts the work that will replace it. If that fails, it says why.
 * @param {(signal: AbortSignal) => Promise<void>} work */
function replaceBy(work) {
  stop();
  const { signal } = (loading = new AbortController());
  return busyWith(work(signal)).catch((error) => {
    if (!signal.aborted) fail(isCancellation(error) ? "It was cancelled." : reasonOf(error));
  });
}

/** @param {URLSearchParams} place @param {AbortSignal} signal */
async function load(place, signal) {
  const [packed, name] = [place.get("source"), place.get("example") ?? "four"];
  if (!packed && !Object.hasOwn(EXAMPLES, name)) throw new Error(`There is no example called ${name}.`);
  // These come before any wait, so that a setting that is changed meanwhile stays changed.
  subject = packed ? { source: packed } : { example: name };
  adopt("picture", place.get("picture"));
  adopt("by", place.get("by"));
  const model = await loadModel(packed ? await unpack(packed) : await example(name), { signal });
  if (packed && !own.includes(packed)) {
    const title = model.source.game ? "A game from Play" : "Your puzzle";
    field("example").append(new Option(`${own.length + 1}. ${model.source.name || title}`, `own-${own.length}`));
    own.push(packed);
  }
  field("example").value = packed ? `own-${own.indexOf(packed)}` : name;
  field("rule").replaceChildren(...model.rules.map(([rule, words]) => new Option(words, rule, false, rule === "item")));
  adopt("rule", ruleOf(place));

  player = new Player(new Replay(model, field("rule").value, signal));
  grid = model.layout ? gridPicture(model) : undefined;
  pinned = -1;
  if (grid) listenTo(grid.board, player);
  byId("explore-grid").replaceChildren(...(grid ? [grid.root] : []));
  byId("explore-narration").replaceChildren(player.narration);
  byId("explore-buttons").replaceChildren(player.buttons);
  byId("explore").classList.toggle("gridless", !grid);
  byId("explore").classList.remove("failed");
  byId("extent").textContent = `${count(model.options.length, "option")} × ${count(model.items.length, "item")}`;
  field("scrub").max = "0";
  player.onDraw = follow;
  applySettings(player);
  await player.goTo(placeFrom(place.get("at")) ?? [0, 0]);
  // The counts are only an extra, so nothing waits for them, and their failure is ignored.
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
  for (const [at, { rule, steps, stopped }] of (await ask("compare", model.source, signal)).entries()) {
    field("rule").children[at].append(`: ${stopped ? "over " : ""}${count(steps, "step")}`);
    if (rule === field("rule").value) extendSlider(steps);
  }
}

/** Lets the slider go as far as a step. @param {number} step */
function extendSlider(step) {
  field("scrub").max = String(Math.max(step, Number(field("scrub").max)));
}

/** @param {number} step */
const showStep = (step) => (byId("position").textContent = `Step ${step.toLocaleString("en")}`);

/** Applies the settings that need no new search. @param {Player} shown */
function applySettings(shown) {
  const picture = PICTURES[field("picture").value](shown.replay.model);
  byId("explore-picture").replaceChildren(picture.root);
  Object.assign(shown, { pictures: grid ? [grid, picture] : [picture], stride: Number(field("by").value), speed: Number(field("speed").value) });
}

/** Pointing at a cell, by mouse or key, lights up its options and items. A click, a tap or Enter
 * pins it, or lets it go. @param {Board} board @param {Player} shown */
function listenTo(board, shown) {
  const point = (/** @type {number} */ cell) => {
    shown.cell = pinned >= 0 ? pinned : cell;
    shown.draw();
  };
  const pin = (/** @type {number} */ cell) => {
    pinned = cell === pinned ? -1 : cell;
    point(-1);
  };
  board.root.addEventListener("click", (event) => pin(board.cellAt(event)));
  board.root.addEventListener("keydown", (event) => {
    if (event.key === "Enter") pin(board.cellAt(event));
  });
  board.root.addEventListener("pointerover", (event) => {
    if (event.pointerType === "mouse") point(board.cellAt(event));
  });
  board.root.addEventListener("pointerleave", () => point(-1));
  board.root.addEventListener("focusin", (event) => {
    // The keys move the pin, as they would a cursor.
    if (pinned >= 0) pinned = board.cellAt(event);
    point(board.cellAt(event));
  });
  board.root.addEventListener("focusout", () => point(-1));
}

/** @param {Moment} moment */
function follow(moment) {
  const [step, events] = moment.replay.place;
  extendSlider(step);
  if (!field("scrub").matches(":active")) field("scrub").value = String(step);
  showStep(step);
  byId("caption").replaceChildren(...caption(moment).map((line) => make("span", "", `${line} `)));
  remember("explore", { ...subject, ...settings(), at: `${step}.${events}` });
}

/** The options and items of the cell that is pointed at, in words. @param {Moment} moment */
function cellCaption(moment) {
  const { items, options, clues } = moment.replay.model;
  const parts = partsOfCell(moment);
  const pin = pinned >= 0 ? "Press the cell again to unpin it." : "Press the cell to pin it.";
  if (parts.items.length === 0) return ["A clue is an option that is chosen already, so it is left out of the matrix.", pin];
  const cell = items[parts.items[0]].name;
  const optionNames = listed(parts.options.map((option) => options[option].name));
  const itemNames = listed(parts.items.map((item) => items[item].name), 16);
  if (parts.isFilled) return [`${cell} is filled by ${optionNames}, which covers the items ${itemNames}.`, pin];
  if (parts.options.length) return [`Options left for ${cell}: ${optionNames}.`, `Their items: ${itemNames}.`, pin];
  return [clues[moment.cell] ? `The clue in ${cell} breaks a rule.` : `The item ${cell} has no option left.`, pin];
}

/** What the picture shows, in words that hold at this moment. @param {Moment} moment */
function caption(moment) {
  const { replay, told, cell } = moment;
  const { items, options, layout, notes, glossary } = replay.model;
  if (cell >= 0) return cellCaption(moment);
  const legend = field("picture").value === "links"
    ? "At the top is the list of items. Below it, an item’s list has a node for each of its options."
    : "Each row is an option, and each column is an item.";
  if (!told) return [...(glossary.length ? glossary : [legend]), ...notes, ...(layout?.statements ?? [])];

  const [item, option] = [items[told.item ?? -1], options[told.option ?? -1]];
  if (item) {
    const demand = item.meaning ? `The item ${item.name} is the demand that ${item.meaning}.` : "";
    if (isDeadEnd(told)) return [demand, `Too few options are left to cover ${item.name}.`];
    if (item.family === "secondary") return [demand, `${item.name} is secondary: it is covered ${item.times}, and may stay uncovered.`];
    return [demand || `The item ${item.name} must be covered ${item.times}.`];
  }
  if (option?.meaning) return [`The option ${option.name} says that ${option.meaning}.`];
  if (layout && option?.value) return [`The option ${option.name} writes ${layout.symbols[option.value - 1]} in ${items[option.items[0]].name}.`];
  return [legend];
}

field("example").prepend(...Object.entries(EXAMPLES).map(([name, { title }]) => new Option(title, name)));
field("example").addEventListener("change", () => {
  const { value } = field("example");
  if (value === "play") replaceBy(async (signal) => navigateToSource({ game: await play.puzzle() }, signal));
  else if (value.startsWith("own-")) navigate({ source: own[Number(value.slice("own-".length))] });
  else navigate({ example: value });
});
field("rule").addEventListener("change", () => navigate(subject));
for (const id of ["picture", "by", "speed"]) {
  field(id).addEventListener("change", () => {
    if (player) applySettings(player);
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
  press(event) {
    if (grid && grid.board.cellAt(event) >= 0 && grid.board.steer(event.key)) return true;
    return player?.press(event) ?? false;
  },
};
