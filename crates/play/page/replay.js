// The state of the links at any point in a trace. Nothing is searched here: each event is only
// applied, or taken back.

/**
 * @typedef {{name: string, family: string, meaning: string, cells: number[], options: number[]}} Item
 * @typedef {{name: string, cell: number, value: number, items: number[]}} Option
 * @typedef {{box: [number, number], symbols: string[], clues: number[]}} Puzzle
 * @typedef {{rule: string, description: string, nodes: number, stopped: boolean}} Rule
 * @typedef {{above?: number | null, below?: number | null}} Neighbours Null is the list's head.
 * @typedef {{event: string, item?: number, option?: number, step: number, text: string,
 *   sudoku: string | null} & Neighbours} Happening
 * @typedef {{matrix: {board: Puzzle, items: Item[], options: Option[]}, events: Happening[],
 *   rules: Rule[]}} Trace
 */

export const FAMILIES = ["cell", "row", "column", "box"];

/** The events at which a step stops, from the finest stride to the coarsest. */
const CHOICES = ["choose", "try", "undo", "leave", "solution", "end"];
const STOPS = [null, [...CHOICES, "cover", "uncover"], CHOICES];

export class Replay {
  /** How many events have happened. */
  position = 0;
  /** The options on the path. @type {Set<number>} */ chosen = new Set();
  /** @type {Set<number>} */ hidden = new Set();
  /** @type {Set<number>} */ covered = new Set();
  /** The nodes that are out of their lists, and whom they remember. @type {Map<number, Neighbours>} */
  unlinked = new Map();

  /** @param {Trace} trace */
  constructor({ matrix, events }) {
    this.items = matrix.items;
    this.options = matrix.options;
    this.puzzle = matrix.board;
    this.events = events;
    /** Each item's family, as a number. */
    this.families = this.items.map((item) => FAMILIES.indexOf(item.family));
  }

  /** A node's number. An option has one node in each family. @param {number} option @param {number} item */
  node(option, item) {
    return option * FAMILIES.length + this.families[item];
  }

  /** @returns {Happening | undefined} */
  get latest() {
    return this.events[this.position - 1];
  }

  /** @param {number} position */
  seek(position) {
    const target = Math.max(0, Math.min(this.events.length, position));
    while (this.position < target) this.apply(this.events[this.position++], true);
    while (this.position > target) this.apply(this.events[--this.position], false);
  }

  /** @param {1 | -1} direction @param {number} stride */
  step(direction, stride) {
    const isStop = (/** @type {Happening | undefined} */ each) => !each || (STOPS[stride]?.includes(each.event) ?? true);
    let position = this.position + direction;
    while (!isStop(this.events[position - 1])) position += direction;
    this.seek(position);
  }

  /** @param {Happening} happening @param {boolean} forward */
  apply(happening, forward) {
    const { event, item = -1, option = -1 } = happening;
    const adds = ["try", "hide", "cover", "unlink"].includes(event) === forward;
    const toggle = (/** @type {Set<number>} */ set, /** @type {number} */ key) => (adds ? set.add(key) : set.delete(key));
    if (event === "try" || event === "undo") toggle(this.chosen, option);
    else if (event === "hide" || event === "unhide") toggle(this.hidden, option);
    else if (event === "cover" || event === "uncover") toggle(this.covered, item);
    else if (event === "unlink" || event === "relink") {
      if (adds) this.unlinked.set(this.node(option, item), happening);
      else this.unlinked.delete(this.node(option, item));
    }
  }

  /** The item whose list the search last touched. */
  get lastItem() {
    let at = this.position - 1;
    while (at > 0 && this.events[at].item === undefined) at -= 1;
    return this.events[Math.max(0, at)]?.item;
  }

  /** The grid that the path has filled, with the options that are left as pencil marks. */
  grid() {
    const cells = this.puzzle.clues.map((value) => ({
      value,
      author: value ? "clue" : null,
      marks: /** @type {number[]} */ ([]),
    }));
    this.options.forEach(({ cell, value }, option) => {
      if (this.chosen.has(option)) Object.assign(cells[cell], { value, author: "solver" });
      else if (!this.hidden.has(option) || this.isBranch(option)) cells[cell].marks.push(value);
    });
    return cells.map((cell) => (cell.value ? { ...cell, marks: [] } : cell));
  }

  /** Covering the chosen item hides its options, though one of them is about to be tried.
   * @param {number} option */
  isBranch(option) {
    const covered = this.options[option].items.filter((item) => this.covered.has(item));
    const isMet = (/** @type {number} */ item) => this.items[item].options.some((each) => this.chosen.has(each));
    return !covered.some(isMet);
  }
}
