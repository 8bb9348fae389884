// The Play view. Every move goes to the server with the saved game, and the reply is drawn.

import { Board } from "./board.js";
import { byId, dialog, field, isSpokenFor, make, reasonOf, setVariables, storage } from "./dom.js";
import { ask, pack, unpack } from "./server.js";
import { Typing } from "./typing.js";

/** @import { Hint, Move, Saved, View } from "./server.js" */

const SIZES = [4, 6, 8, 9, 10, 12, 14, 15, 16, 18, 20, 21, 22, 24, 25, 26, 27, 28, 30, 32, 33, 34, 35, 36];

/** @type {View | undefined} */ let view;
/** @type {Hint | undefined} */ let hint;
let pencil = false;
let queue = Promise.resolve();
let waiting = 0;
let request = new AbortController();

const board = new Board(byId("board"), (cell) => {
  typing.finish();
  board.cursor = cell;
  draw();
});
const typing = new Typing(() => board.symbols, (value) => (value ? write(value) : draw()));

/** The game as it stands, once the server has answered all that it was asked. */
export const currentGame = () => queue.then(() => view?.game);

/**
 * Runs jobs in order, so that each move starts from the game that the last one left.
 * @param {(signal: AbortSignal) => Promise<void>} job
 * @param {string} [doing] What to say if it takes long.
 */
function enqueue(job, doing) {
  waiting += 1;
  byId("play").ariaBusy = "true";
  queue = queue.then(async () => {
    request = new AbortController();
    const cancel = () => button("Cancel", () => request.abort());
    const slow = setTimeout(() => doing && say("", `${doing}…`, [], cancel()), 300);
    try {
      await job(request.signal);
    } catch (error) {
      if (request.signal.aborted) say("", "Cancelled");
      else say("bad", "That did not work", [reasonOf(error)]);
    }
    clearTimeout(slow);
    waiting -= 1;
    byId("play").ariaBusy = String(waiting > 0);
  });
}

/** @param {string} label @param {() => void} action */
function button(label, action) {
  const element = make("button", "", label);
  element.addEventListener("click", action);
  return element;
}

/** @param {string} tone @param {string} title @param {string[]} lines @param {Node[]} more */
function say(tone, title, lines = [], ...more) {
  const heading = title ? [make("h3", "", title)] : [];
  byId("notice").className = `notice ${tone}`;
  byId("notice").replaceChildren(...heading, ...lines.map((line) => make("p", "", line)), ...more);
}

/** @param {number} seconds */
function clock(seconds) {
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const two = (/** @type {number} */ count) => String(count).padStart(2, "0");
  return `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(seconds % 60)}`;
}

function draw() {
  if (!view) return;
  const { cells, game } = view;
  const [others, looked] = [new Map(view.solved?.others), new Set(hint?.cells)];
  board.draw(cells.map((cell, at) => ({
    ...cell,
    look: others.has(at) || looked.has(at),
    other: others.get(at),
    typed: at === board.cursor ? typing.text : undefined,
  })));
  board.root.classList.toggle("complete", view.complete && others.size === 0);
  [...byId("pad").children].forEach((key, at) => {
    key.classList.toggle("spent", cells.filter((cell) => cell.value === at + 1).length >= board.size);
    key.classList.toggle("marked", cells[board.cursor].marks.includes(at + 1));
  });
  const blanks = cells.filter((cell) => !cell.value).length;
  byId("title").textContent = game.title;
  byId("facts").textContent = `${board.size}×${board.size} · ${view.complete ? "complete" : `${blanks} to go`}`;
  byId("timer").textContent = clock(game.seconds);
  byId("pad").classList.toggle("pencil", pencil);
  byId("pencil").ariaPressed = String(pencil);
  byId("undo").ariaDisabled = String(!view.canUndo);
  byId("redo").ariaDisabled = String(!view.canRedo);
}

/** Shows and keeps the server's reply. @param {View} next */
function show(next) {
  [view, hint] = [next, undefined];
  const conflicts = next.cells.filter((cell) => cell.conflict).length;
  if (!storage.set("game", JSON.stringify(next.game))) {
    next.notes = [...(next.notes ?? []), "This browser will not keep the game. Share gives a link to it."];
  }
  if (next.solved) say(next.complete && !next.solved.others.length ? "good" : "look", next.solved.title, next.solved.lines);
  else if (next.refused) say("", "", [next.refused]);
  else if (next.complete) {
    const title = next.assisted ? "Solved, with the solver" : `Solved in ${clock(next.game.seconds)}!`;
    say("good", title, [], button("Another puzzle", commands.new));
  } else if (conflicts) say("bad", conflicts === 1 ? "1 cell conflicts" : `${conflicts} cells conflict`);
  else say("", "", next.notes);
  draw();
}

/** Shows another game, and offers the way back to an unfinished one. @param {View} next */
function begin(next) {
  const previous = view?.canUndo && !view.complete ? view.game : undefined;
  const { box, symbols } = next.game;
  typing.cancel();
  board.build(box, symbols);
  board.cursor = Math.max(0, next.cells.findIndex((cell) => !cell.value));
  const size = symbols.length;
  const narrow = Math.ceil(size / Math.ceil(size / 9));
  const letters = Math.min(8, Math.max(...symbols.map((symbol) => symbol.length)));
  setVariables(byId("pad"), { columns: size === 4 ? 4 : Math.min(9, Math.max(...box)), narrow, letters });
  setVariables(byId("play"), { size });
  byId("pad").replaceChildren(...symbols.map((symbol, at) => button(symbol, () => write(at + 1))));
  show(next);
  if (previous) byId("notice").append(button("Back to the last game", () => resume(async () => previous)));
}

/** @param {() => Promise<Saved>} game */
function resume(game) {
  enqueue(async (signal) => begin(await ask("move", { game: await game() }, signal)));
}

/** @param {string} size @param {string} difficulty */
async function order(size, difficulty, signal = request.signal) {
  begin(await ask(`new?${new URLSearchParams({ size, difficulty })}`, undefined, signal));
}

/** @param {Blob} text A file keeps its bytes, for the server to work out their encoding. */
function open(text, box = "") {
  const query = new URLSearchParams({ title: text instanceof File ? text.name : "Your puzzle" });
  if (box) query.set("box", box);
  location.hash = "play";
  enqueue(async (signal) => begin(await ask(`open?${query}`, text, signal)), "Reading");
}

/** @param {Move} move */
function play(move) {
  enqueue(async (signal) => view && show(await ask("move", { game: view.game, move }, signal)));
}

/** @param {number} value */
function write(value) {
  typing.cancel();
  play({ kind: pencil ? "mark" : "enter", cell: board.cursor, value });
}

/** Asks for a hint, or follows the one that is shown. @param {AbortSignal} signal */
async function advise(signal) {
  if (!view) return;
  if (hint?.move) return show(await ask("move", { game: view.game, move: hint.move }, signal));
  hint = /** @type {Hint} */ (await ask("hint", { game: view.game }, signal));
  board.cursor = hint.move?.cell ?? board.cursor;
  say("look", hint.title, hint.lines, ...(hint.move ? [button("Do it", commands.hint)] : []));
  draw();
  if (board.root.contains(document.activeElement)) board.cells[board.cursor].focus();
}

/** What each button does, by its id. Its key is in its aria-keyshortcuts.
 * @type {Record<string, () => void>} */
const commands = {
  pencil() {
    pencil = !pencil;
    draw();
  },
  erase: () => play({ kind: "erase", cell: board.cursor }),
  undo: () => play({ kind: "undo" }),
  redo: () => play({ kind: "redo" }),
  restart: () => play({ kind: "restart" }),
  "mark-all": () => play({ kind: "mark-all" }),
  hint: () => enqueue(advise, "Thinking"),
  solve: () => enqueue(async (signal) => view && show(await ask("solve", { game: view.game }, signal)), "Solving"),
  new() {
    field("size").value = String(board.size || 9);
    dialog("new").showModal();
  },
  open: () => dialog("open").showModal(),
  share: () => enqueue(async () => {
    if (!view) return;
    field("link").value = new URL(`#game=${await pack(view.game)}`, location.href).href;
    byId("copy").textContent = "Copy";
    dialog("share").showModal();
    field("link").select();
  }),
};

/** Acts on a key, and says whether it meant anything. @param {KeyboardEvent} event */
function press({ key, target, ctrlKey, metaKey, altKey, shiftKey }) {
  if ((ctrlKey && !altKey) || metaKey) {
    const kind = { z: shiftKey ? "redo" : "undo", y: "redo" }[key.toLowerCase()];
    if (kind) play({ kind });
    return Boolean(kind);
  }
  const onControl = target instanceof Element && target.closest("button, a");
  if ((altKey && !ctrlKey) || (onControl && (key === "Enter" || key === " "))) return false;
  if (typing.spell(key) || board.steer(key)) return true;
  const command = Object.keys(commands).find((id) => byId(id).ariaKeyShortcuts === key);
  if (command) commands[command]();
  else if (key === " ") commands.pencil();
  else if (key === "Enter") typing.text = "";
  else if (key === "Escape") request.abort();
  else if ([...key].length === 1 && key !== "?" && typing.extend(key)) return true;
  else if (["Backspace", "Delete", "0", "."].includes(key)) commands.erase();
  else return false;
  return true;
}

/** Opens a shared game. @param {string} packed */
export const openLink = (packed) => resume(() => unpack(packed));

export function startPlay() {
  for (const [id, command] of Object.entries(commands)) {
    byId(id).addEventListener("click", () => {
      typing.finish();
      command();
    });
  }
  field("size").append(...SIZES.map((size) => new Option(`${size}×${size}`, String(size))));
  byId("new-form").addEventListener("submit", () => {
    enqueue(() => order(field("size").value, field("difficulty").value), "Making a puzzle");
  });
  byId("open-form").addEventListener("submit", () => {
    open(field("file").files?.[0] ?? new Blob([field("text").value]), field("box").value);
    field("file").value = "";
  });
  byId("copy").addEventListener("click", async () => {
    field("link").select();
    const copied = await navigator.clipboard?.writeText(field("link").value).then(() => true, () => false);
    byId("copy").textContent = copied ? "Copied" : "Press Ctrl+C";
  });

  addEventListener("keydown", (event) => {
    if (!view || byId("play").hidden || isSpokenFor(event) || !press(event)) return;
    event.preventDefault();
    draw();
  });
  addEventListener("paste", (event) => {
    const [file, text] = [event.clipboardData?.files[0], event.clipboardData?.getData("text")];
    if (!isSpokenFor(event) && (file || text)) open(file ?? new Blob([text ?? ""]));
  });
  addEventListener("dragover", (event) => {
    event.preventDefault();
    document.body.classList.add("dropping");
  });
  addEventListener("dragleave", () => document.body.classList.remove("dropping"));
  addEventListener("drop", (event) => {
    event.preventDefault();
    document.body.classList.remove("dropping");
    dialog("open").close();
    open(event.dataTransfer?.files[0] ?? new Blob([event.dataTransfer?.getData("text") ?? ""]));
  });

  setInterval(() => {
    if (!view || view.complete || document.hidden || byId("play").hidden) return;
    view.game.seconds += 1;
    byId("timer").textContent = clock(view.game.seconds);
    // Only the window in use saves its time, so that an idle one does not overwrite newer moves.
    if (document.hasFocus()) storage.set("game", JSON.stringify(view.game));
  }, 1000);

  enqueue(async () => {
    const saved = storage.get("game");
    if (saved === null) return order("9", "easy");
    try {
      begin(await ask("move", { game: JSON.parse(saved) }));
    } catch (error) {
      storage.set("unopened", saved);
      await order("9", "easy");
      say("bad", "Your last game did not open", [reasonOf(error)]);
    }
  });
}
