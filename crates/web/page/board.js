// A grid on the page, for every view. It draws what it is given, and keeps a cursor.

import { drawArrows } from "./arrows.js";
import { classes, having, longest, make, setVariables } from "./dom.js";
import { MarkFit } from "./marks.js";

/** @import { Candidate, Link } from "./arrows.js" */

/**
 * @typedef {object} Layout An empty grid.
 * @property {string[]} symbols
 * @property {(number | null)[]} regions Each cell's box, or its region in a jigsaw.
 * @property {string[]} statements The rules in words: the setter's, and then ours.
 * @property {number} prose How many of those are the setter's.
 * @property {boolean} unread Whether something that came with the puzzle may state further rules.
 * @property {string[][]} captions The rules that name each cell.
 * @property {number[]} corners The cells that may hold a cage's sum.
 * @property {{under: string, over: string, dots: string, margin: boolean} | null} drawing The rules as SVG.
 *
 * @typedef {object} Look How to draw a cell.
 * @property {number} value
 * @property {string | null} author
 * @property {number[]} marks
 * @property {number[]} [struck] The marks that are being ruled out.
 * @property {boolean} [conflict]
 * @property {boolean} [look] Whether attention is drawn to it.
 * @property {number} [other] Its value in a second solution.
 * @property {string} [typed] The start of a symbol.
 */

/** @type {Record<string, [number, number]>} */
const DIRECTIONS = {
  ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1],
  k: [-1, 0], j: [1, 0], h: [0, -1], l: [0, 1],
};

/** @type {Record<string, string>} */
const AUTHORS = { clue: "clue", player: "your entry", solver: "by the solver" };

export class Board {
  cursor = 0;
  size = 0;
  /** The value to light up while the cursor is on a blank, or 0. */
  chosen = 0;
  /** @type {Layout | undefined} */ layout;
  /** @type {HTMLElement[]} */ cells = [];
  /** @type {HTMLElement[]} */ #numbers = [];
  /** What each cell was last drawn from, so that only those that change are touched. @type {string[]} */
  #drawn = [];
  #redraw = () => {};
  /** @type {Link[]} */ #links = [];
  /** @type {MarkFit | undefined} */ #fit;

  /** @param {string} label @param {(cell: number) => void} onSelect Told before the cursor moves. */
  constructor(label, onSelect = () => {}) {
    this.grid = having(make("div"), { role: "grid", ariaLabel: label });
    this.root = make("div", "frame");
    this.grid.addEventListener("focusin", (event) => {
      const cell = this.cellAt(event);
      if (cell < 0 || cell === this.cursor) return;
      onSelect(cell);
      this.cursor = cell;
      this.#redraw();
    });
    new ResizeObserver(() => this.#fitMarks()).observe(this.grid);
  }

  get symbols() {
    return this.layout?.symbols ?? [];
  }

  /** The cell that an event happened in, or -1. @param {Event} event */
  cellAt(event) {
    return this.cells.findIndex((cell) => cell.contains(/** @type {Node} */ (event.target)));
  }

  /** @param {Layout} layout */
  build(layout) {
    const { symbols, drawing, corners } = layout;
    const size = symbols.length;
    Object.assign(this, { layout, size, cursor: 0, chosen: 0 });
    [this.#drawn, this.#redraw, this.#links] = [[], () => {}, []];
    this.cells = Array.from({ length: size * size }, () => having(make("div", "cell"), { role: "gridcell" }));
    // Beside clues that are numbers too, a row's or a column's says which it is.
    const numbers = (/** @type {string} */ letter) =>
      symbols.map((_, at) => having(make("span", "number", `${drawing?.margin ? letter : ""}${at + 1}`), { ariaHidden: "true" }));
    this.#numbers = [...numbers("r"), ...numbers("c")];
    const row = (/** @type {number} */ at) =>
      having(make("div", "", this.#numbers[at], ...this.cells.slice(at * size, (at + 1) * size)), { role: "row" });
    const top = having(make("div", "", make("span", "number"), ...this.#numbers.slice(size)), { ariaHidden: "true" });
    this.grid.replaceChildren(top, ...[...symbols.keys()].map(row));

    // As an image, a drawing can run nothing, whatever its text.
    const image = (/** @type {string} */ name, /** @type {string} */ svg) =>
      having(make("img", name), { alt: "", src: `data:image/svg+xml,${encodeURIComponent(svg)}` });
    const images = drawing ? [image("under", drawing.under), image("over", drawing.over), image("dots", drawing.dots)] : [];
    const board = make("div", classes({ board: true, rimmed: drawing?.margin, caged: corners.length }), this.grid, ...images);
    setVariables(board, { size, letters: Math.min(8, longest(symbols)) });
    this.root.replaceChildren(board);
    this.#fitMarks();
  }

  #fitMarks() {
    const side = this.cells[0]?.getBoundingClientRect().width;
    if (!side) return;
    const font = getComputedStyle(this.grid).getPropertyValue("--mark-font");
    this.#fit = new MarkFit(this.symbols, side, Boolean(this.layout?.corners.length), font);
    setVariables(this.grid, this.#fit.variables);
    this.grid.classList.toggle("listed", this.#fit.isListed);
    this.#drawn = [];
    this.#redraw();
    this.showLinks(this.#links);
  }

  /** Draws arrows between the marks that are shown, in place of any before. @param {Link[]} links */
  showLinks(links) {
    this.#links = links;
    this.root.querySelector(".arrows")?.remove();
    const board = this.grid.parentElement;
    if (!board || links.length === 0) return;
    const origin = board.getBoundingClientRect();
    const locate = (/** @type {Candidate} */ [cell, value]) => {
      const marks = [...this.cells[cell].querySelectorAll(".marks > *")];
      const { x, y, width, height } = (marks.find((mark) => mark.textContent === this.#name(value)) ?? this.cells[cell]).getBoundingClientRect();
      return { x: x + width / 2 - origin.x, y: y + height / 2 - origin.y };
    };
    board.append(drawArrows(links, locate));
  }

  /** The row, column and region of a cell. @param {number} cell */
  #place(cell) {
    return [Math.floor(cell / this.size), cell % this.size, this.layout?.regions[cell] ?? NaN];
  }

  /** Moves the focus for an arrow or a vi key, and says whether it was one. @param {string} key */
  steer(key) {
    const [[row, column], size] = [this.#place(this.cursor), this.size];
    const ends = { Home: [0, -column], End: [0, size - 1 - column] };
    const step = DIRECTIONS[key] ?? (key === "Home" || key === "End" ? ends[key] : null);
    if (step) this.cells[((row + step[0] + size) % size) * size + ((column + step[1] + size) % size)].focus();
    return Boolean(step);
  }

  /** @param {Look[]} looks @param {boolean} showsCursor */
  draw(looks, showsCursor = true) {
    this.#redraw = () => this.draw(looks, showsCursor);
    const [here, size] = [this.#place(this.cursor), this.size];
    const chosen = showsCursor ? looks[this.cursor].value || this.chosen : 0;
    const { regions = [], corners = [] } = this.layout ?? {};
    looks.forEach((look, cell) => {
      const place = this.#place(cell);
      const [row, column] = place;
      const className = classes({
        cell: true,
        [look.author ?? "blank"]: true,
        top: row === 0,
        left: column === 0,
        bottom: row === size - 1 || regions[cell] !== regions[cell + size],
        right: column === size - 1 || regions[cell] !== regions[cell + 1],
        peer: showsCursor && place.some((unit, kind) => unit === here[kind]),
        same: chosen > 0 && look.value === chosen,
        summed: corners.includes(cell),
        conflict: look.conflict,
        look: look.look,
      });
      const lit = look.marks.includes(chosen) ? chosen : 0;
      const key = JSON.stringify([look, className, cell === this.cursor, showsCursor, lit]);
      if (this.#drawn[cell] === key) return;
      this.#drawn[cell] = key;
      const seen = this.#content(look, lit, corners.includes(cell)).map((part) => having(part, { ariaHidden: "true" }));
      const heard = make("span", "unseen", `Row ${row + 1}, column ${column + 1}: ${this.#describe(look, cell)}`);
      having(this.cells[cell], {
        className,
        tabIndex: cell === this.cursor ? 0 : -1,
        ariaSelected: String(showsCursor && cell === this.cursor),
        ariaReadOnly: String(look.author === "clue"),
      }).replaceChildren(...seen, heard);
    });
    this.#numbers.forEach((number, at) => {
      number.classList.toggle("current", showsCursor && (at === here[0] || at === size + here[1]));
    });
  }

  /** @param {number} value */
  #name(value) {
    return this.symbols[value - 1];
  }

  /** @param {Look} look @param {number} cell */
  #describe({ value, author, marks, struck = [], conflict, other }, cell) {
    const names = (/** @type {number[]} */ values) => values.map((each) => this.#name(each)).join(" ");
    return [
      value ? `${this.#name(value)}, ${AUTHORS[author ?? ""]}` : "blank",
      marks.length && `marks ${names(marks)}`,
      struck.length && `${names(struck)} ruled out`,
      conflict && "in conflict",
      other && `${this.#name(other)} in another solution`,
      ...(this.layout?.captions[cell] ?? []),
    ].filter(Boolean).join(", ");
  }

  /** @param {Look} look @param {number} lit The mark to light up, or 0. @param {boolean} hasSum */
  #content({ value, marks, struck = [], other, typed }, lit, hasSum) {
    if (typed) return [make("span", "", `${typed}_`)];
    if (value) return [make("span", "value", this.#name(value)), ...(other ? [make("span", "other", this.#name(other))] : [])];
    if (marks.length === 0) return [];
    const mark = (/** @type {number} */ each) =>
      make(struck.includes(each) ? "s" : "span", each === lit ? "lit" : "", marks.includes(each) ? this.#name(each) : "");
    if (!this.#fit?.isListed) return [make("span", "marks", ...this.symbols.map((_, at) => mark(at + 1)))];
    const shown = this.#fit.listed(marks, [...struck, lit], hasSum);
    return [make("span", "marks", ...shown.map(mark), ...(shown.length < marks.length ? [make("span", "", "…")] : []))];
  }
}
