// The game in hand. Every move goes to a route with the saved game, and the reply is kept.

import { ask, busyWith, isCancellation } from "../ask.js";
import { reasonOf } from "../dom.js";
import * as games from "./games.js";
import { Hint } from "./hint.js";
import { ofDraft, ofPosition } from "./notice.js";

/** @import { Layout, Look } from "../board.js" */
/** @import { Source } from "../open.js" */
/** @import { Entry, Saved } from "./games.js" */
/** @import { Check, Notice } from "./notice.js" */

/**
 * @typedef {{kind: string, cell?: number, value?: number}} Move
 *
 * @typedef {object} Position A game, and how it looks.
 * @property {Saved} game
 * @property {Layout} layout
 * @property {Look[]} cells
 * @property {boolean} complete
 * @property {boolean} written Whether it has entries or marks.
 * @property {boolean} canUndo
 * @property {boolean} canRedo
 * @property {string | null} [refused]
 * @property {string[]} [notes]
 * @property {{title: string, lines: string[], others: [number, number][]}} [solved]
 */

export class Play {
  /** @type {Entry | undefined} */ entry;
  /** @type {Position | undefined} */ position;
  /** @type {Hint | undefined} */ hint;
  /** @type {Check | undefined} */ check;
  /** @type {Notice} */ notice = {};
  /** What was last opened, if a game in progress on its puzzle is shown instead. @type {Position | undefined} */ opened;
  /** The moves that have yet to be answered, in order. @type {Set<Move>} */ #pending = new Set();
  /** @type {Promise<unknown>} */ #queue = Promise.resolve();
  #checking = new AbortController();
  #onChange;

  /** @param {(isAnother: boolean) => void} onChange Told whether the game is another one. */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  /** Whether the browser has taken the game's latest save. */
  get isKept() {
    return !this.entry || games.isKept(this.entry);
  }

  /** Whether a draft's cell will be blank, once the moves under way are made. @param {number} cell */
  isBlank(cell) {
    const last = [...this.#pending].findLast((move) => move.cell === cell);
    return last ? last.kind === "erase" : !this.position?.cells[cell].value;
  }

  /** Runs jobs in order, so that each starts from the game that the last one left.
   * @template T @param {() => Promise<T>} job */
  #inTurn(job) {
    const done = busyWith(this.#queue.then(job));
    this.#queue = done.catch(() => {});
    return done;
  }

  /** The same, and a failure is told. @param {() => Promise<unknown>} job */
  #attempt(job, title = "That did not work") {
    return this.#inTurn(job).catch((error) => {
      this.hint = undefined;
      this.tell(isCancellation(error) ? { lines: ["Cancelled."] } : { tone: "pinned bad", title, lines: [reasonOf(error)] });
    });
  }

  /** The same, on the game as it is stored, which another tab may have moved on.
   * @param {(entry: Entry) => Promise<unknown>} job */
  #onGame(job) {
    return this.#attempt(async () => {
      const { entry } = this;
      if (!entry) return;
      const stored = games.load(entry.id);
      if (stored && stored.revision !== entry.revision) {
        const position = await ask("move", { game: stored.game });
        this.#show(Object.assign(entry, stored), position);
      }
      await job(entry);
    });
  }

  /** @param {Notice} notice @param {Position} [opened] */
  tell(notice, opened) {
    Object.assign(this, { notice, opened });
    this.#onChange(false);
  }

  /** @param {Entry} entry @param {Position} position */
  #show(entry, position, isAnother = false) {
    Object.assign(this, { entry, position, hint: undefined, check: undefined, opened: undefined });
    // A draft keeps its last verdict until the next comes, so that the notice does not flicker.
    if (!entry.draft || isAnother) this.notice = ofPosition(entry, position);
    games.touch(entry);
    this.#onChange(isAnother);
    this.#checking.abort();
    if (entry.draft) this.#checkDraft(entry, position);
  }

  /** @param {Entry} entry @param {Position} position */
  #keep(entry, position, isAnother = false) {
    const seconds = Math.max(entry.game.seconds, position.game.seconds);
    Object.assign(entry, { game: { ...position.game, seconds }, complete: position.complete });
    games.save(entry);
    if (isAnother || entry === this.entry) this.#show(entry, position, isAnother);
  }

  /** @param {Position} position */
  #begin(position) {
    const twin = games.twinOf(position.game);
    if (twin) return this.#resume(twin, position.notes);
    this.#keep(games.entryFor(position.game), position, true);
  }

  /** @param {Entry} entry @param {string[]} [notes] */
  async #resume(entry, notes) {
    this.#show(entry, { ...(await ask("move", { game: entry.game })), notes }, true);
  }

  /** It is not in the queue, since typing must not wait for it. @param {Entry} entry @param {Position} position */
  async #checkDraft({ game }, { cells }) {
    this.#checking = new AbortController();
    const { signal } = this.#checking;
    try {
      const check = (this.check = await ask("check", { game }, signal));
      this.tell(ofDraft(check, cells.filter((cell) => cell.value).length));
    } catch (error) {
      if (!signal.aborted) this.tell({ title: "Not checked", lines: isCancellation(error) ? [] : [reasonOf(error)] });
    }
  }

  /** Sees that there is a game: the last one, or else a new one. */
  start() {
    return this.#attempt(async () => {
      if (this.entry) return;
      const last = games.latest();
      await (last ? this.#resume(last) : this.#begin(await this.#make(9, "classic", "easy")));
    }, "No game was opened");
  }

  /** @param {number} size @param {string} rules @param {string} difficulty */
  #make(size, rules, difficulty) {
    return ask("new", { size, rules, difficulty, seed: crypto.getRandomValues(new Uint32Array(1))[0] });
  }

  /** @param {number} size @param {string} rules @param {string} difficulty */
  order(size, rules, difficulty) {
    this.#attempt(async () => this.#begin(await this.#make(size, rules, difficulty)), "No new puzzle was made");
  }

  /** Opens a game; or offers the one in progress on its puzzle. It throws if the source is refused.
   * @param {Source} source */
  open(source) {
    return this.#inTurn(async () => {
      const opened = await ask("open", source);
      const begun = games.progressOn(opened.game);
      if (!begun) return this.#begin(opened);
      await this.#resume(begun);
      const title = begun.complete ? "You have finished this puzzle before" : "You have begun this puzzle before";
      this.tell({ tone: "pinned look", title, lines: ["This is your game, as you left it."] }, opened);
    });
  }

  /** Turns down the game in progress, which stays in the list, for what was opened. */
  takeOpened() {
    this.#attempt(async () => this.opened && this.#begin(this.opened));
  }

  /** @param {string} id */
  resume(id) {
    this.#attempt(async () => {
      const entry = games.load(id);
      if (entry) await this.#resume(entry);
    }, "That game did not open");
  }

  /** Starts a draft: on an empty grid, or else to mend the game in hand.
   * @param {{box: number[], rules: string[]}} [empty] */
  draft(empty) {
    this.#attempt(async () => {
      const mended = empty ? undefined : this.entry;
      const position = await ask("draft", empty ?? { game: mended?.game });
      this.#keep({ ...games.entryFor(position.game, true), mends: mended?.id }, position, true);
    });
  }

  /** The verdict on the draft, once every move is made. */
  async verdict() {
    await this.#onGame(async ({ game }) => (this.check ??= await ask("check", { game })));
    return this.check?.verdict;
  }

  /** Turns a draft into a game, which takes its place. */
  finish() {
    this.#onGame(async (entry) => {
      if (!entry.draft) return;
      await this.#begin(await ask("finish", { game: entry.game, mends: games.load(entry.mends ?? "")?.game }));
      if (this.isKept) games.remove(entry.id);
    });
  }

  /** Catches up with another tab, and gives the game once every move is made. */
  async settled() {
    await this.#onGame(async () => {});
    return this.entry;
  }

  /** A move belongs to the game that was shown, even if another has come by its turn. @param {Move} move */
  async move(move) {
    const { entry } = this;
    if (!entry) return;
    this.#pending.add(move);
    await this.#onGame(async () => this.#keep(entry, await ask("move", { game: entry.game, move })));
    this.#pending.delete(move);
  }

  solve() {
    this.#onGame(async (entry) => {
      // In a draft, the solver's entries would pass for clues.
      if (entry.draft) return;
      this.#keep(entry, await ask("solve", { game: entry.game }));
    });
  }

  /** Asks for a hint; or goes to its next step; or, after the last, makes its move.
   * @param {Hint} [meant] The hint to go on with. If it has gone by then, no other is asked for. */
  advise(meant) {
    this.#onGame(async (entry) => {
      const { hint } = this;
      if (meant && meant !== hint) return;
      if (hint?.isLast && hint.move) return this.#keep(entry, await ask("follow", { game: entry.game }));
      if (hint && !hint.isLast) hint.at += 1;
      else {
        const reply = await ask("hint", { game: entry.game });
        this.hint = new Hint(reply);
        // A hint that has been read has helped, even if its move is then made by hand.
        entry.game.help = reply.help;
        games.save(entry);
        games.touch(entry);
      }
      this.tell({});
    });
  }

  /** Runs the clock on by a second. */
  tick() {
    if (!this.entry || this.entry.draft || this.position?.complete) return;
    this.entry.game.seconds += 1;
    games.touch(this.entry);
  }
}
