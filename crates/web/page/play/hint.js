// A hint, told one step at a time.

/** @import { Link } from "../arrows.js" */
/** @import { Look } from "../board.js" */
/** @import { Move } from "./play.js" */

/**
 * @typedef {object} Step
 * @property {string} title
 * @property {string} text
 * @property {number[]} cells Those of its pattern.
 * @property {[number, number[]][]} candidates Of each cell that it speaks of.
 * @property {[number, number][]} eliminations
 * @property {Link[]} links Those of its chain.
 * @property {string | null} [eureka] Its chain in Eureka notation.
 */

export class Hint {
  at = 0;

  /** @param {{steps: Step[], move: Move | null}} reply */
  constructor({ steps, move }) {
    this.steps = steps;
    this.move = move;
  }

  get step() {
    return this.steps[this.at];
  }

  get isLast() {
    return this.at === this.steps.length - 1;
  }

  get title() {
    return this.steps.length === 1 ? this.step.title : `Step ${this.at + 1} of ${this.steps.length}: ${this.step.title}`;
  }

  /** The cell that the step is most about. */
  get focus() {
    return (this.isLast ? this.move?.cell : undefined) ?? this.step.eliminations[0]?.[0] ?? this.step.cells[0];
  }

  /** Draws the step over a grid. The player's marks are only notes, so in the step's cells the
   * true candidates take their place. @param {Look[]} looks @returns {Look[]} */
  drawOver(looks) {
    const { cells, candidates, eliminations } = this.step;
    const marks = new Map(candidates);
    return looks.map((look, cell) => ({
      ...look,
      look: cells.includes(cell),
      marks: look.value ? [] : (marks.get(cell) ?? look.marks),
      struck: eliminations.filter(([where]) => where === cell).map(([, value]) => value),
    }));
  }
}
