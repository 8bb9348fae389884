// A grid on the page, for both views. It draws what it is given, and keeps a cursor.

import { make, setVariables } from "./dom.js";

/**
 * @typedef {object} Look How to draw a cell.
 * @property {number} value
 * @property {string | null} author
 * @property {number[]} marks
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

/** The most marks that can be read in a cell of a large grid. */
const LISTED = 6;

export class Board {
  cursor = 0;
  size = 0;
  box = [0, 0];
  /** @type {string[]} */ symbols = [];
  /** @type {HTMLElement[]} */ cells = [];
  /** @type {HTMLElement[]} */ numbers = [];
  /** What each cell was last drawn from, so that only those that change are touched. */
  drawn = [""];

  /** @param {HTMLElement} root @param {(cell: number) => void} onSelect Told before a move. */
  constructor(root, onSelect) {
    this.root = root;
    this.onSelect = onSelect;
    root.role = "grid";
    root.addEventListener("focusin", (event) => {
      const cell = this.cellAt(event);
      if (cell >= 0) onSelect(cell);
    });
  }

  /** The cell that an event happened in, or -1. @param {Event} event */
  cellAt(event) {
    return this.cells.findIndex((cell) => cell.contains(/** @type {Node} */ (event.target)));
  }

  /** @param {[number, number]} box @param {string[]} symbols */
  build(box, symbols) {
    const [[down, across], size] = [box, symbols.length];
    Object.assign(this, { box, symbols, size, cursor: 0, drawn: [] });
    const letters = Math.min(8, Math.max(...symbols.map((symbol) => [...symbol].length)));
    setVariables(this.root, { size, down, across, letters });
    this.root.className = size > 12 ? "board large" : "board";
    this.cells = Array.from({ length: size * size }, () => make("div"));
    this.cells.forEach((cell) => (cell.role = "gridcell"));
    this.numbers = [...symbols.keys(), ...symbols.keys()].map((at) => make("span", "number", `${at + 1}`));
    this.numbers.forEach((number) => (number.ariaHidden = "true"));
    const rows = symbols.map((_, row) => {
      const element = make("div", "", this.numbers[row], ...this.cells.slice(row * size, (row + 1) * size));
      element.role = "row";
      return element;
    });
    const top = make("div", "", make("span", "number"), ...this.numbers.slice(size));
    top.ariaHidden = "true";
    this.root.replaceChildren(top, ...rows);
  }

  /** The row, column and box of a cell. @param {number} cell */
  place(cell) {
    const [row, column, [down, across]] = [Math.floor(cell / this.size), cell % this.size, this.box];
    return [row, column, Math.floor(row / down) * down + Math.floor(column / across)];
  }

  /** Moves the focus for an arrow or a vi key, and says whether it was one. @param {string} key */
  steer(key) {
    const [[row, column], size] = [this.place(this.cursor), this.size];
    const ends = { Home: [0, -column], End: [0, size - 1 - column] };
    const step = DIRECTIONS[key] ?? (key === "Home" || key === "End" ? ends[key] : null);
    if (step) this.cells[((row + step[0] + size) % size) * size + ((column + step[1] + size) % size)].focus();
    return Boolean(step);
  }

  /** @param {Look[]} looks @param {boolean} showsCursor */
  draw(looks, showsCursor = true) {
    const [here, { value }, [down, across]] = [this.place(this.cursor), looks[this.cursor], this.box];
    looks.forEach((look, cell) => {
      const place = this.place(cell);
      const [row, column] = place;
      const flags = {
        top: row === 0,
        left: column === 0,
        bottom: (row + 1) % down === 0,
        right: (column + 1) % across === 0,
        peer: showsCursor && place.some((unit, kind) => unit === here[kind]),
        same: showsCursor && value > 0 && look.value === value,
        conflict: look.conflict,
        look: look.look,
      };
      const classes = Object.entries(flags).flatMap(([name, on]) => (on ? [name] : []));
      const key = JSON.stringify([look, classes, cell === this.cursor, showsCursor]);
      if (this.drawn[cell] === key) return;
      this.drawn[cell] = key;
      const element = this.cells[cell];
      element.className = ["cell", look.author ?? "", ...classes].join(" ");
      element.tabIndex = cell === this.cursor ? 0 : -1;
      element.ariaSelected = String(showsCursor && cell === this.cursor);
      element.ariaReadOnly = String(look.author === "clue");
      element.ariaLabel = `Row ${row + 1}, column ${column + 1}: ${this.describe(look)}`;
      element.replaceChildren(...this.content(look));
    });
    this.numbers.forEach((number, at) => {
      number.classList.toggle("current", showsCursor && (at === here[0] || at === this.size + here[1]));
    });
  }

  /** @param {number} value */
  name(value) {
    return this.symbols[value - 1];
  }

  /** @param {Look} look */
  describe({ value, author, marks, conflict, other }) {
    return [
      value ? `${this.name(value)}, ${AUTHORS[author ?? ""]}` : "blank",
      marks.length && `marks ${marks.map((mark) => this.name(mark)).join(" ")}`,
      conflict && "in conflict",
      other && `${this.name(other)} in another solution`,
    ].filter(Boolean).join(", ");
  }

  /** @param {Look} look */
  content({ value, marks, other, typed }) {
    if (typed !== undefined) return [`${typed}_`];
    if (value) return [this.name(value), other ? make("span", "other", this.name(other)) : ""];
    if (marks.length === 0) return [];
    let names = this.symbols.map((symbol, at) => (marks.includes(at + 1) ? symbol : ""));
    if (this.root.classList.contains("large")) {
      names = names.filter(Boolean);
      if (names.length > LISTED) names.splice(LISTED - 1, Infinity, "…");
    }
    return [make("span", "marks", ...names.map((name) => make("span", "", name)))];
  }
}
