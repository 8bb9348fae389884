// The state of the links at any point in a search. Nothing is searched here: each event is only
// applied, or taken back. A search may be very long, so only a stretch of its steps is held at a
// time, and others are fetched as needed.

import { ask } from "../ask.js";

/** @import { Model } from "./model.js" */

/**
 * @typedef {{above?: number | null, below?: number | null}} Neighbours Null is the list's head.
 * @typedef {{event: string, step: number, text: string, sudoku: string | null, item?: number,
 *   option?: number, options?: number[], branches?: number, number?: number, verdict?: string} & Neighbours} SearchEvent
 *
 * @typedef {object} Stretch
 * @property {number} from Its first step.
 * @property {number} until The first step of the next.
 * @property {SearchEvent[]} events Those of earlier steps that are still in force, and then its own.
 * @property {number[] | null} solution The first, if the search ends here and has one.
 *
 * @typedef {[step: number, events: number]} Place So many events into a step.
 *
 * @typedef {object} Moment What the pictures and the words are both made from.
 * @property {Replay} replay
 * @property {SearchEvent | undefined} told The event that is being narrated.
 * @property {Set<number>} marked The options being tried; or, when all is over, the one solution.
 * @property {(option: number) => boolean} isLeft Whether an option can still be tried.
 * @property {(item: number) => boolean} isCrossedOut
 * @property {number} cell The cell that is pointed at or pinned, or -1.
 */

/** The strides: how far one press of Step goes. */
export const [BY_CHOICE, BY_COVER, BY_LINK] = [0, 1, 2];

/** The longest stride that stops at an event. @param {SearchEvent} searchEvent */
function strideOf({ event }) {
  if (["hide", "unhide", "unlink", "relink"].includes(event)) return BY_LINK;
  if (["cover", "uncover", "purify", "unpurify"].includes(event)) return BY_COVER;
  return BY_CHOICE;
}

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
  /** In the order in which they were covered. @type {Set<number>} */ covered = new Set();
  /** The `choose` events whose branches are still being tried. @type {SearchEvent[]} */ #choices = [];
  /** Those whose branches are done, kept for stepping back. @type {SearchEvent[]} */ #finishedChoices = [];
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
    const guesses = this.#choices.filter(({ branches = 0 }) => branches > 1);
    return guesses.map((choice) => ({ choice, option: choice.options?.find((option) => this.chosen.has(option)) }));
  }

  /** The present state, as it is shown to someone who steps with this stride. @param {number} stride @returns {Moment} */
  moment(stride, cell = -1) {
    const told = this.latest(stride);
    // The search covers an item as soon as it chooses it. Where covers are not told, the item and
    // its options stay in the picture until one of those is tried.
    const isChoosing = stride === BY_CHOICE && (told?.event === "choose" || told?.event === "undo");
    const choice = isChoosing ? this.#choices.at(-1) : undefined;
    const spared = new Set(this.covered.has(choice?.item ?? -1) ? choice?.options : []);
    return {
      replay: this,
      told,
      cell,
      marked: told?.verdict === "unique" ? new Set(this.solution) : this.chosen,
      isLeft: (option) => !this.hidden.has(option) || spared.has(option),
      isCrossedOut: (item) => this.covered.has(item) && item !== choice?.item,
    };
  }

  /** Goes to a place; or to the end, for one that lies beyond it. @param {Place} place */
  async goTo([step, events]) {
    const { from, until } = this.#stretch;
    const holdsEnd = this.#stretch.events.at(-1)?.event === "end";
    if (step < from || (step >= until && !holdsEnd)) await this.#load(step);
    // Every step but 0 begins with the event that tries its option.
    const least = step === 0 ? 0 : 1;
    this.#seek(Math.min(this.#startOf(step) + Math.max(events, least), this.#startOf(step + 1)));
  }

  /** Applies the next event, and the finer ones that follow it, which this stride does not stop at.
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

  /** Fetches the stretch that has a step, and goes to its start. @param {number} step */
  async #load(step) {
    const query = { rule: this.rule, step: Number.isSafeInteger(step) ? step : null };
    this.#stretch = await ask("trace", { ...this.model.source, ...query }, this.signal);
    for (const set of [this.chosen, this.hidden, this.covered, this.#unlinked]) set.clear();
    this.#choices = [];
    this.#finishedChoices = [];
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

  /** @param {SearchEvent} searchEvent @param {boolean} isForward */
  #apply(searchEvent, isForward) {
    const { event, item = -1, option = -1 } = searchEvent;
    if (event in EFFECTS) {
      const [set, adds] = EFFECTS[event];
      const member = set === "covered" ? item : option;
      if (adds === isForward) this[set].add(member);
      else this[set].delete(member);
    } else if (event === "choose") {
      if (isForward) this.#choices.push(searchEvent);
      else this.#choices.pop();
    } else if (event === "leave") {
      if (isForward) this.#finishedChoices.push(...this.#choices.splice(-1));
      else this.#choices.push(...this.#finishedChoices.splice(-1));
    } else if (event === "unlink" || event === "relink") {
      const node = option * this.model.items.length + item;
      if ((event === "unlink") === isForward) this.#unlinked.set(node, searchEvent);
      else this.#unlinked.delete(node);
    }
  }
}
