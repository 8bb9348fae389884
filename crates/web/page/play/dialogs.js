// The dialogs of the Play view: a new puzzle, an empty grid, the list of games, a link, a pause,
// and a question.

import { button, byId, count, dialog, field, having, make } from "../dom.js";
import { pack } from "../packing.js";
import { isPersistent } from "../storage.js";
import * as games from "./games.js";
import { clock, helpOf } from "./notice.js";

/** @import { Entry } from "./games.js" */
/** @import { Play } from "./play.js" */

/** Every box shape, by size, and the squarest first. */
const BOXES = Array.from({ length: 33 }, (_, at) => at + 4).flatMap((size) =>
  [6, 5, 4, 3, 2].filter((height) => size % height === 0 && height * height <= size).map((height) => [height, size / height]));

/** The rules that can be chosen, and the sizes that they suit. @type {[string, string, (size: number) => boolean][]} */
const RULES = [
  ["classic", "Classic", () => true],
  ["diagonal", "Diagonal", () => true],
  ["windoku", "Windoku", (size) => Number.isInteger(Math.sqrt(size))],
  ["anti-knight", "Anti-knight", () => true],
  ["anti-king", "Anti-king", (size) => size > 4],
  ["non-consecutive", "Non-consecutive", (size) => size > 4],
];
/** These are made at random, so they cannot be typed in. @type {typeof RULES} */
const MADE_RULES = ["Jigsaw", "Killer", "Thermometer", "Kropki", "Arrow", "Odd-even"].map((name) => [name.toLowerCase(), name, () => true]);

const LEVELS = [
  ["easy", "Easy: hidden singles"],
  ["medium", "Medium: no pencil marks needed"],
  ["hard", "Hard: pairs, triples and fish"],
  ["expert", "Expert: wings and uniqueness"],
  ["extreme", "Extreme: chains"],
];

/** Hidden singles solve every 4×4, unless cages stand in for its clues. @param {number} size @param {string} rules */
const levelsOf = (size, rules) => LEVELS.slice(0, size > 4 ? LEVELS.length : rules === "killer" ? 3 : 1);

/** Fills a select, and keeps its choice if that is still there. @param {string} id @param {unknown[][]} choices */
function offer(id, choices, wanted = field(id).value) {
  const option = (/** @type {unknown[]} */ [value, label]) => new Option(`${label}`, `${value}`, false, `${value}` === wanted);
  field(id).replaceChildren(...choices.map(option));
}

function offerNew() {
  const size = Number(field("new-size").value);
  offer("new-rules", [...RULES, ...MADE_RULES].filter(([, , suits]) => suits(size)));
  offer("new-level", levelsOf(size, field("new-rules").value));
}

const chosenBox = () => field("enter-box").value.split("x").map(Number);

function offerEmpty() {
  const [height, width] = chosenBox();
  offer("enter-rules", RULES.filter(([, , suits]) => suits(height * width)));
  for (const id of ["enter-box", "enter-rules"]) field(id).disabled = field("enter-from").checked;
}

/** @param {Entry & {played: number}} entry */
function describe({ game, draft, complete, played }) {
  const [size, written] = [game.symbols.length, game.board.filter(([, value]) => value).length];
  const left = game.clues.filter((clue) => !clue).length - written;
  const state = draft ? `${count(written, "clue")} typed` : `${complete ? "finished" : `${left} to go`} · ${clock(game.seconds)}`;
  const date = new Date(played).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  return [`${size}×${size}`, state, helpOf(game) && `with ${helpOf(game)}`, date].filter(Boolean).join(" · ");
}

/** @param {Play} play @param {Entry & {played: number}} entry */
function listed(play, entry) {
  const title = entry.game.title || "Untitled";
  const open = button(make("span", "", make("b", "", title), make("small", "", describe(entry))), () => {
    dialog("games").close();
    play.resume(entry.id);
  });
  if (entry.id === play.entry?.id) return make("li", "", having(open, { ariaCurrent: "true" }), make("small", "", "In play"));
  let putBack = () => {};
  const toggle = button("Delete", () => {
    open.disabled = !open.disabled;
    if (open.disabled) putBack = games.remove(entry.id);
    else putBack();
    toggle.textContent = open.disabled ? "Put back" : "Delete";
  });
  return make("li", "", open, toggle);
}

/**
 * Asks before something that may be regretted, and says whether to go ahead.
 * @param {{title: string, text: string, yes: string, no: string}} words @returns {Promise<boolean>}
 */
export function confirm({ title, text, yes, no }) {
  const question = dialog("confirm");
  if (question.open) return Promise.resolve(false);
  for (const [part, words] of Object.entries({ name: title, text, yes, no })) byId(`confirm-${part}`).textContent = words;
  question.returnValue = "";
  question.showModal();
  return new Promise((resolve) => question.addEventListener("close", () => resolve(question.returnValue === "yes"), { once: true }));
}

/** Wires the dialogs up, and gives the commands that open them. @param {Play} play */
export function startDialogs(play) {
  const sizes = [...new Set(BOXES.map(([height, width]) => height * width))];
  offer("new-size", sizes.map((size) => [size, `${size}×${size}`]), "9");
  byId("new-form").addEventListener("change", offerNew);
  byId("new-form").addEventListener("submit", () => {
    play.order(Number(field("new-size").value), field("new-rules").value, field("new-level").value);
  });

  const boxes = BOXES.flatMap(([height, width]) => (height === width ? [[height, width]] : [[height, width], [width, height]]));
  offer("enter-box", boxes.map(([down, across]) =>
    [`${down}x${across}`, `${down * across}×${down * across}, boxes ${down} high and ${across} wide`]), "3x3");
  byId("enter-form").addEventListener("change", offerEmpty);
  byId("enter-form").addEventListener("submit", () => {
    const rules = [field("enter-rules").value].filter((name) => name !== "classic");
    play.draft(field("enter-from").checked ? undefined : { box: chosenBox(), rules });
  });

  byId("copy").addEventListener("click", async () => {
    field("link").select();
    const copied = await navigator.clipboard?.writeText(field("link").value).then(() => true, () => false);
    byId("copy").textContent = copied ? "Copied" : "Press Ctrl+C";
  });

  return {
    new() {
      offerNew();
      dialog("new").showModal();
    },
    enter() {
      having(field("enter-from"), { checked: false, disabled: !play.entry || play.entry.draft });
      offerEmpty();
      dialog("enter").showModal();
    },
    pause: () => dialog("pause").showModal(),
    games() {
      const keeping = (/** @type {boolean} */ isSure) => (byId("keeping").textContent = isSure
        ? "This browser keeps every game until you delete it, or clear the site’s data."
        : "This browser may clear these games if you stay away or space runs short. To be sure of one, keep its link from Share.");
      keeping(false);
      isPersistent().then(keeping);
      byId("games-list").replaceChildren(...games.list().map((entry) => listed(play, entry)));
      dialog("games").showModal();
    },
    async share() {
      const entry = await play.settled();
      if (!entry) return;
      field("link").value = new URL(`#game=${await pack({ ...entry.game, undo: [], redo: [] })}`, location.href).href;
      byId("copy").textContent = "Copy";
      dialog("share").showModal();
      field("link").select();
    },
  };
}
