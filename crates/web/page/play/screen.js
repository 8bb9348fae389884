// Draws the Play view.

import { Board } from "../board.js";
import { button, byId, count, keepInSight, longest, make, setVariables } from "../dom.js";
import { clock, helpOf, nameOf, say } from "./notice.js";

/** @import { Look } from "../board.js" */
/** @import { Play, Position } from "./play.js" */

/**
 * @typedef {object} Actions
 * @property {() => void} select Told before the cursor moves.
 * @property {(value: number) => void} write
 * @property {() => void} another
 */

export class Screen {
  #play;
  #actions;

  /** @param {Play} play @param {Actions} actions */
  constructor(play, actions) {
    this.#play = play;
    this.#actions = actions;
    this.board = new Board("Sudoku", actions.select);
    byId("grid").append(this.board.root);
    // A large grid grows with its first pencil mark.
    new ResizeObserver(() => this.followCursor()).observe(this.board.grid);
  }

  followCursor() {
    keepInSight(this.board.root, this.board.cells[this.board.cursor]);
  }

  /** Lays out the grid and the pad for another game. @param {Position} position */
  build({ layout, cells }) {
    const { symbols, statements, prose } = layout;
    const size = symbols.length;
    // Space must not press again the button that asked for this game.
    const hadFocus = byId("play").contains(document.activeElement);
    this.board.build(layout);
    this.board.cursor = Math.max(0, cells.findIndex((cell) => !cell.value));
    this.board.draw(cells);
    if (hadFocus) this.focus();
    scrollTo(0, 0);
    const narrow = Math.ceil(size / Math.ceil(size / 9));
    setVariables(byId("pad"), { columns: size <= 6 ? size : size <= 10 ? 5 : narrow, narrow, letters: Math.min(8, longest(symbols)) });
    setVariables(byId("play"), { size });
    byId("pad").replaceChildren(...symbols.map((symbol, at) => button(symbol, () => this.#actions.write(at + 1))));
    const [theirs, ours] = [statements.slice(0, prose), statements.slice(prose).join(" ")];
    const checked = ours ? [make("p", prose ? "checked" : "", prose ? `Checked as you play: ${ours}` : ours)] : [];
    byId("statement").replaceChildren(...theirs.map((line) => make("p", "", line)), ...checked);
    byId("statement").hidden = statements.length === 0;
    this.followCursor();
  }

  focus() {
    this.board.cells[this.board.cursor]?.focus({ preventScroll: true });
  }

  /** @param {Position} position @returns {Look[]} */
  #looks({ cells, solved }) {
    const { entry, hint, check } = this.#play;
    if (hint) return hint.drawOver(cells);
    const others = new Map(solved?.others);
    return cells.map((cell, at) => ({
      ...cell,
      author: entry?.draft && cell.value ? "clue" : cell.author,
      look: others.has(at) || (!cell.conflict && check?.cells.includes(at)),
      other: others.get(at),
    }));
  }

  /** @param {{typed: string, pencil: boolean}} hand */
  draw({ typed, pencil }) {
    const [{ entry, position }, { board }] = [this.#play, this];
    byId("play").classList.toggle("drafting", entry?.draft ?? false);
    if (!entry || !position) return;
    const looks = this.#looks(position);
    board.draw(looks.with(board.cursor, { ...looks[board.cursor], typed }));
    board.showLinks(this.#play.hint?.step.links ?? []);
    board.root.classList.toggle("complete", position.complete && !position.solved?.others.length);
    [...byId("pad").children].forEach((key, at) => {
      key.classList.toggle("spent", looks.filter((cell) => cell.value === at + 1).length >= board.size);
      key.classList.toggle("marked", looks[board.cursor].marks.includes(at + 1));
    });
    const filled = looks.filter((cell) => cell.value).length;
    const state = entry.draft ? count(filled, "clue") : position.complete ? "complete" : `${looks.length - filled} to go`;
    const { tags, help } = entry.game;
    byId("title").textContent = nameOf(entry.game);
    byId("author").textContent = tags?.author ? `by ${tags.author}` : "";
    byId("facts").textContent = [`${board.size}×${board.size}`, state, help?.solver ? "solver used" : helpOf(entry.game)].filter(Boolean).join(" · ");
    byId("timer").textContent = clock(entry.game.seconds);
    byId("pad").classList.toggle("pencil", pencil);
    byId("pencil").ariaPressed = String(pencil);
    byId("undo").ariaDisabled = String(!position.canUndo);
    byId("redo").ariaDisabled = String(!position.canRedo);
  }

  /** Says what there is to say, and brings a hint's cell into sight. */
  announce() {
    const play = this.#play;
    const { hint, notice, position, entry } = play;
    byId("unkept").hidden = play.isKept;
    if (play.opened) {
      const other = button(play.opened.written ? "Open the link’s game" : "Start afresh", () => play.takeOpened());
      return say({ ...notice, buttons: [other, button("Keep my game", () => play.tell({}), "primary")] });
    }
    if (!hint) {
      const isOver = position?.complete && !entry?.draft;
      return say({ ...notice, buttons: isOver ? [button("Another puzzle", this.#actions.another)] : [] });
    }
    const back = button("Back", () => {
      hint.at -= 1;
      play.tell({});
    });
    const skip = button("Skip to the move", () => {
      hint.at = hint.steps.length - 1;
      play.tell({});
    });
    const onward = button(hint.isLast ? "Do it" : "Next", () => play.advise(hint), "primary");
    const buttons = [button("Close", () => this.closeHint()), ...(hint.at ? [back] : []), ...(hint.at + 2 < hint.steps.length ? [skip] : []), ...(hint.move || !hint.isLast ? [onward] : [])];
    say({ tone: "pinned look", title: hint.title, lines: [hint.step.text, ...(hint.step.eureka ? [hint.step.eureka] : [])], buttons });
    if (hint.focus === undefined) return;
    const hadFocus = this.board.root.contains(document.activeElement);
    this.#actions.select();
    this.board.cursor = hint.focus;
    if (hadFocus) this.focus();
    // On an upright phone the notice is pinned over the foot of the screen.
    setVariables(byId("grid"), { pinned: byId("notice").offsetHeight });
    for (const part of [this.board.root, this.board.cells[hint.focus]]) part.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  closeHint() {
    this.#play.hint = undefined;
    this.#play.tell({});
  }
}
