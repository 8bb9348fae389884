// The state of the links at any point in a search. Nothing is searched here: each event is only
// applied, or taken back. One stretch of the search is held, and others are asked for as needed.

import { ask } from "../ask.js";

/** @import { Model } from "./model.js" */

/**
 * @typedef {{above?: number | null, below?: number | null}} Neighbours Null is the list's head.
 * @typedef {{event: string, step: number, text: string, sudoku: string | null, item?: number,
 *   option?: number, options?: number[], branches?: number, verdict?: string} & Neighbours} Happening
 *
 * @typedef {object} Stretch
 * @property {number} from Its first step.
 * @property {number} until The first step of the next.
 * @property {Happening[]} events Those of earlier steps that are still in force, and then its own.
 * @property {number[] | null} solution The first, if the search ends here and has one.
 *
 * @typedef {[step: number, events: number]} Place So many events into a step.
 */

/** How finely a search is stepped through. */
export const [BY_CHOICE, BY_COVER, BY_LINK] = [0, 1, 2];

/** The coarsest stride that stops for an event. @param {Happening} happening */
const strideOf = ({ event }) => (/hide|link/.test(event) ? BY_LINK : /cover|purify/.test(event) ? BY_COVER : BY_CHOICE);

/** Each kind of event that changes a set: the set, and whether it adds to it.
 * @type {Record<string, ["chosen" | "hidden" | "covered", boolean]>} */
const EFFECTS = {
  try: ["chosen", true], undo: ["chosen", false],
  hide: ["hidden", true], unhide: ["hidden", false],
  cover: ["covered", true], uncover: ["covered", false],
  purify: ["covered", true], unpurify: ["covered", false],
};

export class Replay {
  /** The options on the path. @type {Set<number>} */ chosen = new Set();
  /** @type {Set<number>} */ hidden = new Set();
  /** @type {Set<number>} */ covered = new Set();
  /** The nodes that are out of their lists, and whom they remember. @type {Map<number, Neighbours>} */
  #unlinked = new Map();
  /** @type {Stretch} */ #stretch = { from: 0, until: 0, events: [], solution: null };
  /** How many of the stretch's events have happened. */
  #position = 0;

  /** @param {Model} model @param {string} rule @param {AbortSignal} [signal] */
  constructor(model, rule, signal) {
    this.model = model;
    this.rule = rule;
    this.signal = signal;
  }

  /** Whom a node remembers, if it is unlinked. @param {number} option @param {number} item */
  unlinked(option, item) {
    return this.#unlinked.get(option * this.model.items.length + item);
  }

  /** The latest event that a stride stops for. @param {number} stride */
  latest(stride = BY_LINK) {
    let at = this.#position - 1;
    while (at >= 0 && strideOf(this.#stretch.events[at]) > stride) at -= 1;
    return at < 0 ? undefined : this.#stretch.events[at];
  }

  get isOver() {
    return this.latest()?.event === "end";
  }

  /** The first solution, once the search is over. By then the search itself has taken it back. */
  get solution() {
    return this.isOver ? this.#stretch.solution : null;
  }

  /** @returns {Place} */
  get place() {
    const step = this.latest()?.step ?? 0;
    return [step, this.#position - this.#startOf(step)];
  }

  /** The choices in force that had more than one branch, and the option that each is trying. */
  get guesses() {
    /** @type {{choice: Happening, option?: number}[]} */ const path = [];
    for (const happening of this.#stretch.events.slice(0, this.#position)) {
      if (happening.event === "choose") path.push({ choice: happening });
      else if (happening.event === "leave") path.pop();
      else if (happening.event === "try") path[path.length - 1].option = happening.option;
      else if (happening.event === "undo") path[path.length - 1].option = undefined;
    }
    return path.filter(({ choice }) => (choice.branches ?? 0) > 1);
  }

  /** Whether an option can still be tried. Covering the chosen item hides its options from their
   * other items, though they are the very ones to try next. @param {number} option */
  isLeft(option) {
    if (!this.hidden.has(option)) return true;
    const { items, options } = this.model;
    const isMet = (/** @type {number} */ item) => this.covered.has(item) && items[item].options.some((each) => this.chosen.has(each));
    const { event, options: branches } = this.latest(BY_CHOICE) ?? {};
    return event === "choose" ? Boolean(branches?.includes(option)) : event === "undo" && !options[option].items.some(isMet);
  }

  /** Goes to a place; or to the end, for one that lies beyond it. @param {Place} place */
  async goTo([step, events]) {
    const { from, until } = this.#stretch;
    const holdsEnd = this.#stretch.events.at(-1)?.event === "end";
    if (step < from || (step >= until && !holdsEnd)) await this.#load(step);
    this.#seek(Math.min(this.#startOf(step) + Math.max(events, Math.sign(step)), this.#startOf(step + 1)));
  }

  /** Goes on to just before the next event of this stride, so that what one sets off is seen whole.
   * @param {number} stride */
  async forward(stride) {
    if (this.isOver) return;
    if (this.#position === this.#stretch.events.length) await this.#load(this.#stretch.until);
    const { events } = this.#stretch;
    let position = this.#position + 1;
    while (position < events.length && strideOf(events[position]) > stride) position += 1;
    this.#seek(position);
  }

  /** @param {number} stride */
  async back(stride) {
    const { events, from } = this.#stretch;
    let position = this.#position - 1;
    while (position > 0 && strideOf(events[position]) > stride) position -= 1;
    if (from > 0 && position <= this.#startOf(from)) await this.goTo([from - 1, Infinity]);
    else this.#seek(Math.max(0, position));
  }

  /** Takes up the stretch that has a step, at its start. @param {number} step */
  async #load(step) {
    const query = { rule: this.rule, step: Number.isSafeInteger(step) ? step : null };
    this.#stretch = await ask("trace", { ...this.model.source, ...query }, this.signal);
    for (const set of [this.chosen, this.hidden, this.covered, this.#unlinked]) set.clear();
    this.#position = 0;
    this.#seek(this.#startOf(this.#stretch.from));
  }

  /** How many of the stretch's events come before a step. @param {number} step */
  #startOf(step) {
    const at = this.#stretch.events.findIndex((each) => each.step >= step);
    return at < 0 ? this.#stretch.events.length : at;
  }

  /** @param {number} position */
  #seek(position) {
    const { events } = this.#stretch;
    while (this.#position < position) this.#apply(events[this.#position++], true);
    while (this.#position > position) this.#apply(events[--this.#position], false);
  }

  /** @param {Happening} happening @param {boolean} isForward */
  #apply(happening, isForward) {
    const { event, item = -1, option = -1 } = happening;
    if (event in EFFECTS) {
      const [set, adds] = EFFECTS[event];
      this[set][adds === isForward ? "add" : "delete"](set === "covered" ? item : option);
    } else if (event === "unlink" || event === "relink") {
      const node = option * this.model.items.length + item;
      if ((event === "unlink") === isForward) this.#unlinked.set(node, happening);
      else this.#unlinked.delete(node);
    }
  }
}
