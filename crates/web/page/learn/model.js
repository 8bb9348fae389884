// A labelled matrix, as the routes give it, and what it means.

import { ask } from "../ask.js";
import { inWords } from "../dom.js";
import { toBase64 } from "../packing.js";

/** @import { Layout, Look } from "../board.js" */
/** @import { Source } from "../open.js" */

/**
 * @typedef {object} Item
 * @property {string} name
 * @property {string} family
 * @property {string | null} meaning
 * @property {string} times How often a solution covers it, in words.
 * @property {number[]} cells
 * @property {number[]} options
 * @property {string} fate `kept`; or, in the empty grid's matrix, `removed` by a clue.
 *
 * @typedef {object} Option
 * @property {string} name
 * @property {string} [meaning]
 * @property {number | null} cell
 * @property {number | null} value
 * @property {number[]} items
 * @property {string} fate `kept`, `removed` or `clue`.
 *
 * @typedef {object} Model
 * @property {Source} source
 * @property {Item[]} items
 * @property {Option[]} options
 * @property {number[]} clues
 * @property {Layout | null} layout None, unless it is a Sudoku.
 * @property {[string, string][]} rules Each branching rule, and what it chooses.
 * @property {string[]} notes What the reader guessed or left unread.
 * @property {string[]} glossary The kinds of item here that a classic Sudoku does not have.
 *
 * @typedef {object} Shading How a picture is to show the matrix.
 * @property {(option: number) => string} [row] Any of `chosen`, `out`, `current` and `lit`.
 * @property {(item: number) => string} [column] Any of `out`, `current`, `lit`, `dead` and `absent`.
 * @property {{option?: number, item?: number}} [follow] What to keep in sight.
 */

/** @param {string} text @param {Source} settings @returns {Promise<Source>} */
export const sourceOf = async (text, settings = {}) => ({ file: await toBase64(new Blob([text])), ...settings });

/** @param {Source} source @param {{full?: boolean, signal?: AbortSignal}} settings @returns {Promise<Model>} */
export async function loadModel(source, { full = false, signal } = {}) {
  const { matrix, ...rest } = await ask("matrix", { ...source, full }, signal);
  return { source, items: matrix.items, options: matrix.options, clues: matrix.board?.clues ?? [], ...rest };
}

/** The grid with some options written in, and others as pencil marks.
 * @param {Model} model @param {Iterable<number>} chosen @param {(option: number) => boolean} isLeft */
export function gridOf({ clues, options }, chosen, isLeft = () => false) {
  /** @type {Look[]} */
  const cells = clues.map((value) => ({ value, author: value ? "clue" : null, marks: [] }));
  for (const option of chosen) {
    const { cell, value } = options[option];
    if (cell !== null && value && !clues[cell]) Object.assign(cells[cell], { value, author: "solver" });
  }
  options.forEach(({ cell, value }, option) => {
    if (cell !== null && value && !cells[cell].value && isLeft(option)) cells[cell].marks.push(value);
  });
  return cells;
}

/** How often some options cover each item. @param {Model} model @param {Iterable<number>} chosen */
export function coverage({ items, options }, chosen) {
  const times = items.map(() => 0);
  for (const option of chosen) options[option].items.forEach((item) => (times[item] += 1));
  return times;
}

/** The number of the item or option with this name. @param {{name: string}[]} all @param {string} name */
export const named = (all, name) => all.findIndex((each) => each.name === name);

/** `a, b and c`; or the first few names, and how many more. @param {string[]} names */
export const listed = (names, most = 9) =>
  inWords(names.length > most ? [...names.slice(0, most - 1), `${names.length - most + 1} more`] : names);
