// The matrix with its names: a column for each item, a row for each option, and a 1 where they
// meet. Names keep a size that can be read, so a large matrix scrolls.

import { button, classes, having, longest, make, setVariables } from "../dom.js";

/** @import { Model, Shading } from "./model.js" */

/** How many rows or columns beyond those in sight are in the page. The rest are made when needed. */
const SPARE = 48;

/** A long sequence of elements, of which only those near the part in sight are in the page. */
class LazyList {
  /** @type {Map<number, HTMLElement>} */ made = new Map();

  /** @param {HTMLElement} parent @param {number} length @param {(at: number) => HTMLElement} build */
  constructor(parent, length, build) {
    this.parent = parent;
    this.length = length;
    this.build = build;
  }

  /** @param {number} first @param {number} last */
  show(first, last) {
    const [from, until] = [Math.max(0, Math.floor(first) - SPARE), Math.min(this.length, Math.ceil(last) + SPARE)];
    for (const [at, element] of this.made) {
      if (at >= from && at < until) continue;
      element.remove();
      this.made.delete(at);
    }
    for (let at = until - 1; at >= from; at -= 1) {
      if (this.made.has(at)) continue;
      this.made.set(at, this.parent.insertBefore(this.build(at), this.made.get(at + 1) ?? null));
    }
  }
}

export class Matrix {
  /** @type {Shading} */ #shading = {};
  /** What each element's class depends on. @type {WeakMap<Element, () => string>} */
  #classOf = new WeakMap();

  /**
   * @param {Model} model
   * @param {{rows?: number[], columns?: number[], onPick?: (option: number) => void}} settings
   *   The options and items to show, if not all; and what pressing a row does.
   */
  constructor(model, { rows = [...model.options.keys()], columns = [...model.items.keys()], onPick } = {}) {
    this.model = model;
    this.rows = rows;
    this.columnOf = new Map(columns.map((item, at) => [item, at]));
    this.corner = having(make("div", "corner", make("span", "unseen", "Option")), { role: "columnheader" });
    const heads = having(make("div", "heads", this.corner), { role: "row" });
    this.body = having(make("div", "rows"), { role: "rowgroup" });
    this.heads = new LazyList(heads, columns.length, (at) => this.#head(columns[at], at));
    this.lines = new LazyList(this.body, rows.length, (at) => this.#row(rows[at], at, onPick));

    const letters = Math.min(14, longest(columns.map((item) => model.items[item].name)));
    const isUpright = letters <= 2 || (columns.length <= 10 && letters <= 4);
    const sheet = having(make("div", classes({ sheet: true, upright: isUpright }), heads, this.body), {
      role: "table", ariaLabel: "The matrix", ariaRowCount: `${rows.length + 1}`, ariaColCount: `${columns.length + 1}`,
    });
    this.root = having(make("div", "matrix", sheet), { tabIndex: 0, role: "group", ariaLabel: "The matrix, which scrolls" });
    const name = Math.min(16, longest(rows.map((option) => model.options[option].name)));
    setVariables(this.root, { rows: Math.max(1, rows.length), columns: Math.max(1, columns.length), letters, name });
    this.root.addEventListener("scroll", () => this.#fill());
    new ResizeObserver(() => this.draw(this.#shading)).observe(this.root);
  }

  /** @param {HTMLElement} element @param {number} at @param {() => string} classOf */
  #placed(element, at, classOf) {
    setVariables(element, { at });
    this.#classOf.set(element, classOf);
    return element;
  }

  /** @param {number} item */
  #columnClass(item) {
    return `family-${this.model.items[item].family} ${this.#shading.column?.(item) ?? ""}`;
  }

  /** @param {number} item @param {number} at */
  #head(item, at) {
    const { name, meaning, times } = this.model.items[item];
    const title = `${name}: to be covered ${times}${meaning ? `, so that ${meaning}` : ""}`;
    const head = having(make("div", "", make("span", "", name)), { role: "columnheader", ariaColIndex: `${at + 2}`, title });
    return this.#placed(head, at, () => `head ${this.#columnClass(item)}`);
  }

  /** @param {number} option @param {number} at @param {(option: number) => void} [onPick] */
  #row(option, at, onPick) {
    const { name, meaning, items } = this.model.options[option];
    const ones = items.flatMap((item) => {
      const column = this.columnOf.get(item);
      if (column === undefined) return [];
      const one = having(make("div"), { role: "cell", ariaColIndex: `${column + 2}`, ariaLabel: this.model.items[item].name });
      return this.#placed(one, column, () => `one ${this.#columnClass(item)}`);
    });
    // The button's click reaches the row, as a click anywhere else on the row does.
    const label = having(make("div", "name", onPick ? button(name, () => {}) : make("span", "", name)), { role: "rowheader", title: meaning ?? name });
    const row = having(make("div", "", label, ...ones), { role: "row", ariaRowIndex: `${at + 2}` });
    row.addEventListener("click", () => onPick?.(option));
    return this.#placed(row, at, () => `row ${this.#shading.row?.(option) ?? ""}`);
  }

  /** The width of a column and the height of a row, and how much of the matrix is in sight. */
  #measure() {
    const { root, body, corner } = this;
    const across = (body.offsetWidth - corner.offsetWidth) / this.heads.length || 1;
    const down = body.offsetHeight / this.lines.length || 1;
    return { across, down, width: root.clientWidth - corner.offsetWidth, height: root.clientHeight - corner.offsetHeight };
  }

  #fill() {
    const [{ across, down, width, height }, { scrollLeft, scrollTop }] = [this.#measure(), this.root];
    this.heads.show(scrollLeft / across, (scrollLeft + width) / across);
    this.lines.show(scrollTop / down, (scrollTop + height) / down);
    for (const element of this.root.querySelectorAll("[style]")) {
      const className = this.#classOf.get(element)?.();
      if (className !== undefined && className !== element.className) element.className = className;
    }
    for (const pick of this.root.querySelectorAll("button")) pick.ariaPressed = String(pick.closest(".chosen, .lit") !== null);
  }

  /** @param {Shading} shading */
  draw(shading) {
    this.#shading = shading;
    const [{ across, down, width, height }, { root }] = [this.#measure(), this];
    /** Where to scroll so that a place is in sight: nowhere new, if it already is. */
    const towards = (/** @type {number[]} */ [at, pitch, scroll, room]) => {
      const isInSight = at * pitch >= scroll - 1 && (at + 1) * pitch <= scroll + room + 1;
      return at < 0 || isInSight ? scroll : (at + 0.5) * pitch - room / 2;
    };
    const { option = -1, item = -1 } = shading.follow ?? {};
    root.scrollLeft = towards([this.columnOf.get(item) ?? -1, across, root.scrollLeft, width]);
    root.scrollTop = towards([this.rows.indexOf(option), down, root.scrollTop, height]);
    this.#fill();
  }
}
