// The Play view: what its keys and buttons do.

import { ask, busyWith } from "../ask.js";
import { byId, dialog } from "../dom.js";
import { showOpen } from "../open.js";
import { confirm, startDialogs } from "./dialogs.js";
import { migrate } from "./games.js";
import { Play } from "./play.js";
import { Screen } from "./screen.js";
import { Typing } from "./typing.js";

/** @import { Source } from "../open.js" */

let pencil = false;
/** Whether a draft's last cell has been typed, so that the cursor had nowhere to move on to. */
let isPastEnd = false;

const game = new Play((isAnother) => {
  if (isAnother && game.position) {
    typing.cancel();
    [pencil, isPastEnd] = [false, false];
    screen.build(game.position);
  }
  screen.announce();
  draw();
});
const dialogs = startDialogs(game);
const typing = new Typing(() => board.symbols, write);
const screen = new Screen(game, {
  select() {
    typing.finish();
    [board.chosen, isPastEnd] = [0, false];
    queueMicrotask(draw);
  },
  write(value) {
    typing.finish();
    write(value);
  },
  another: dialogs.new,
});
const { board } = screen;

const draw = () => screen.draw({ typed: typing.text, pencil });
const isDraft = () => game.entry?.draft ?? false;

/** Clues are typed in reading order, so in a draft the cursor moves on by itself. @param {number} cells */
function advance(cells) {
  const hadFocus = board.root.contains(document.activeElement);
  isPastEnd = board.cursor + cells >= board.cells.length;
  board.cursor = Math.max(0, Math.min(board.cells.length - 1, board.cursor + cells));
  if (hadFocus) board.cells[board.cursor].focus();
  else screen.followCursor();
}

/** @param {number} value */
function write(value) {
  game.move({ kind: pencil ? "mark" : "enter", cell: board.cursor, value });
  board.chosen = pencil ? value : 0;
  if (isDraft()) advance(1);
  draw();
}

/** Solves; but where that would spoil a game that is under way, it asks first. */
async function solve() {
  await game.settled();
  const isUnderWay = !isDraft() && game.position?.written && !game.position.complete;
  const text = "Every cell will be filled in. You can undo that, but the game will count as finished with the solver’s help.";
  if (!isUnderWay || (await confirm({ title: "Show the solution?", text, yes: "Show it", no: "Play on" }))) game.solve();
}

/** What is wrong with a draft, by its verdict. @type {Record<string, {title: string, text: string}>} */
const FLAWS = {
  unsolvable: { title: "This puzzle has no solution", text: "It cannot be finished. A clue may have been mistyped." },
  multiple: { title: "This puzzle has more than one solution", text: "You would have to guess. A clue may be missing." },
};

async function playDraft() {
  const flaw = FLAWS[(await game.verdict()) ?? ""];
  if (!flaw || (await confirm({ ...flaw, yes: "Play it anyway", no: "Check the clues" }))) game.finish();
}

/** What each button does, by its id. Its key is in its aria-keyshortcuts.
 * @type {Record<string, () => unknown>} */
const commands = {
  ...dialogs,
  share: () => busyWith(dialogs.share()),
  open: showOpen,
  pencil: () => (pencil = !pencil),
  erase: () => game.move({ kind: "erase", cell: board.cursor }),
  undo: () => game.move({ kind: "undo" }),
  redo: () => game.move({ kind: "redo" }),
  restart: () => game.move({ kind: "restart" }),
  "mark-all": () => game.move({ kind: "mark-all" }),
  hint: () => game.advise(),
  solve,
  "play-it": playDraft,
  "solve-it"() {
    game.finish();
    solve();
  },
};

/** Runs the command of a letter, if its button is shown. @param {string} letter */
function command(letter) {
  const id = Object.keys(commands).find((each) => byId(each).getAttribute("aria-keyshortcuts") === letter && byId(each).offsetParent);
  if (id) commands[id]();
  return id !== undefined || board.steer(letter);
}

/** A key that is no symbol and no letter. @param {string} key */
function edit(key) {
  if (isDraft() && [" ", "0", ".", "-"].includes(key)) {
    if (!isPastEnd) commands.erase();
    advance(1);
  } else if (key === "Backspace" || key === "Delete") {
    if (isDraft() && key === "Backspace" && !isPastEnd && game.isBlank(board.cursor)) advance(-1);
    isPastEnd = false;
    commands.erase();
  } else if (key === " ") commands.pencil();
  else if (key === "Escape" && (game.hint || game.opened)) screen.closeHint();
  else return board.steer(key);
  return true;
}

/** Acts on a key, and says whether it meant anything. @param {KeyboardEvent} event */
function press({ key, code, target, ctrlKey, metaKey, altKey, shiftKey }) {
  if (!game.position || ["Shift", "Alt", "Control", "Meta", "CapsLock", "AltGraph"].includes(key)) return false;
  const isPlain = ctrlKey === altKey && !metaKey;
  if (isPlain && typing.text && ["Escape", "Backspace", "Enter"].includes(key)) {
    if (key === "Enter") typing.finish();
    else typing.cancel();
    return true;
  }
  const wasTyping = typing.text !== "";
  if (isPlain && typing.take(key)) {
    // From here on, Enter and Space belong to the grid, and not to a button that was last used.
    screen.focus();
    return true;
  }
  typing.finish();
  if (altKey && !isPlain) {
    // With Alt, a Mac gives another character.
    const letter = /^[a-z]$/.test(key) ? key : /^Key(.)$/.exec(code)?.[1].toLowerCase();
    return letter !== undefined && command(letter);
  }
  if (!isPlain) {
    const kind = { z: shiftKey ? "redo" : "undo", y: "redo" }[key.toLowerCase()];
    if (kind) game.move({ kind });
    return Boolean(kind);
  }
  if (key === " " && wasTyping) return true;
  if ((key === "Enter" || key === " ") && target instanceof Element && target.closest("button, a")) return false;
  if (!/^[a-z]$/.test(key)) return edit(key);
  if (!board.symbols.some((symbol) => /^[a-z]/i.test(symbol))) return command(key);
  if (!game.hint) game.tell({ lines: [`No symbol starts with ${key}. On a grid of letters, hold Alt for a command.`] });
  return true;
}

for (const [id, run] of Object.entries(commands)) {
  byId(id).addEventListener("click", () => {
    typing.finish();
    run();
    draw();
  });
}
// A click gives the keyboard back to the grid. It is heard first, so a dialog returns there too.
byId("play").addEventListener("click", ({ detail, target }) => {
  if (detail > 0 && target instanceof Element && target.closest("button")) screen.focus();
}, { capture: true });
addEventListener("storage", (event) => event.key?.endsWith(`games.${game.entry?.id}`) && game.settled());
dialog("pause").addEventListener("keydown", (event) => {
  if (event.key !== "w") return;
  // Once the dialog has closed, the page would take the same key for another pause.
  event.stopPropagation();
  dialog("pause").close();
});
setInterval(() => {
  if (document.hidden || byId("play").hidden || dialog("pause").open) return;
  game.tick();
  draw();
}, 1000);
migrate();

export const play = {
  takesProblems: false,
  open: (/** @type {Source} */ source) => game.open(source),
  show: () => game.start(),
  hide: () => typing.finish(),
  /** @param {KeyboardEvent} event */
  press(event) {
    const isTaken = press(event);
    draw();
    return isTaken;
  },
  /** The game in hand with no move made; for a draft, the one that it would make. */
  async puzzle() {
    await game.start();
    const entry = await game.settled();
    if (!entry) throw new Error("There is no game in Play.");
    if (entry.draft) return (await ask("finish", { game: entry.game })).game;
    return { ...entry.game, board: [], undo: [], redo: [] };
  },
};
