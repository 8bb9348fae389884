// Fitting pencil marks into a cell. They never shrink past reading: where they would, a cell lists
// as many as it has room for.

/** The smallest pencil mark, in pixels. */
const LEGIBLE = 10;

/** The share of a cell's side that marks have: in a plain cell, within a cage's outline, and
 * below its sum. board.css has the same figures. */
const [PLAIN, CAGED, BELOW_SUM] = [0.92, 0.8, 0.59];

/** The height of a line in a list, in ems, as in board.css. */
const LEADING = 0.88;

const ruler = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));

export class MarkFit {
  /** The width of each symbol, and of the gap between two in a list, in ems. */
  #widths;
  #gap;
  /** The room for marks, in pixels. */
  #width;
  #heightBelowSum;

  /** @param {string[]} symbols @param {number} side A cell's, in pixels. @param {boolean} isCaged @param {string} font */
  constructor(symbols, side, isCaged, font) {
    ruler.font = `100px ${font}`;
    this.#widths = symbols.map((symbol) => Math.min(5, ruler.measureText(symbol).width / 100));
    // Without a clear gap, 1 and 2 would read as 12.
    this.#gap = symbols.some((symbol) => [...symbol].length > 1) ? 0.3 : 0.04;
    this.#width = side * (isCaged ? CAGED : PLAIN);
    this.#heightBelowSum = side * (isCaged ? BELOW_SUM : PLAIN);

    const largest = Math.max(LEGIBLE, side * 0.24, Math.min(side * 0.3, 15));
    const arranged = (/** @type {number} */ across) => {
      const down = Math.ceil(symbols.length / across);
      const slot = Math.max(...this.#widths) + this.#gap;
      return { across, down, type: Math.min(largest, (this.#heightBelowSum / down) * 1.1, this.#width / across / slot) };
    };
    // Marks stand in a square if they can. Below a sum, there is more room for fewer rows.
    const square = arranged(Math.ceil(Math.sqrt(symbols.length)));
    const wide = arranged(Math.ceil(symbols.length / Math.max(1, square.down - 1)));
    const { across, down, type } = square.type < LEGIBLE ? wide : square;
    /** Whether a cell is too small to give each symbol a place of its own. */
    this.isListed = type < LEGIBLE;
    this.type = this.isListed ? Math.max(LEGIBLE, side * 0.22) : type;
    /** For the style sheet. */
    this.variables = { across, down, mark: this.type, gap: this.#gap };
  }

  /**
   * The marks that a cell has room to list. If that is not all, there is room left for an ellipsis.
   * @param {number[]} marks @param {number[]} foremost Those to show if any are. @param {boolean} hasSum
   */
  listed(marks, foremost, hasSum) {
    // The first line and the last have some blank, which may lie beyond the room.
    const lines = Math.max(1, Math.floor(((hasSum ? this.#heightBelowSum : this.#width) / this.type + 0.2) / LEADING));
    const widths = (/** @type {number[]} */ values) => values.map((value) => this.#widths[value - 1]);
    if (this.#linesFor(widths(marks)) <= lines) return marks;
    const ranked = [...new Set([...foremost.filter((value) => marks.includes(value)), ...marks])];
    for (let count = marks.length - 1; ; count -= 1) {
      const shown = marks.filter((value) => ranked.indexOf(value) < Math.max(1, count));
      if (count <= 1 || this.#linesFor([...widths(shown), 1]) <= lines) return shown;
    }
  }

  /** How many lines the browser will break these into. @param {number[]} widths */
  #linesFor(widths) {
    let [lines, used] = [0, Infinity];
    for (const width of widths) {
      used += this.#gap + width;
      if (used * this.type > this.#width - 0.5) [lines, used] = [lines + 1, width];
    }
    return lines;
  }
}
