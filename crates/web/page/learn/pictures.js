// The ways to show a point in a search. Each is an element, and a function that draws it.

import { Board } from "../board.js";
import { classes, having, keepInSight, make } from "../dom.js";
import { List, linksOf } from "./lists.js";
import { Matrix } from "./matrix.js";
import { gridOf } from "./model.js";
import { Overview } from "./overview.js";

/** @import { Layout } from "../board.js" */
/** @import { Model, Shading } from "./model.js" */
/** @import { Happening, Replay } from "./replay.js" */

/**
 * @typedef {object} Moment
 * @property {Replay} replay
 * @property {Happening | undefined} told The event that is being narrated.
 * @property {number} cell The cell that is pointed at, or -1.
 *
 * @typedef {{root: HTMLElement, draw: (moment: Moment) => void}} Picture
 */

/** The most lists that are shown at once. */
const LISTS = 8;

/** @param {Happening | undefined} happening */
export const isDeadEnd = (happening) => happening?.event === "choose" && happening.branches === 0;

/** @param {Moment} moment @returns {Shading} */
function shadingOf({ replay, told, cell }) {
  const { items, options } = replay.model;
  const chosen = new Set(replay.solution ?? replay.chosen);
  const lit = [...options.keys()].filter((option) => options[option].cell === cell);
  const litItems = new Set(lit.flatMap((option) => options[option].items));
  const option = told?.option ?? (told?.event === "solution" ? undefined : told?.options?.[0]) ?? items[told?.item ?? -1]?.options[0];
  return {
    row: (each) => classes({
      chosen: chosen.has(each),
      out: !chosen.has(each) && (replay.solution || !replay.isLeft(each)),
      current: each === told?.option,
      lit: options[each].cell === cell,
    }),
    column: (item) => classes({
      out: replay.covered.has(item) && item !== told?.item,
      [isDeadEnd(told) ? "dead" : "current"]: item === told?.item,
      lit: litItems.has(item),
    }),
    follow: lit.length ? { option: lit[0], item: options[lit[0]].items[0] } : { option, item: told?.item ?? options[option ?? -1]?.items[0] },
  };
}

/** @param {Matrix | Overview} view @returns {Picture} */
const shaded = (view) => ({ root: view.root, draw: (moment) => view.draw(shadingOf(moment)) });

export const matrixPicture = (/** @type {Model} */ model) => shaded(new Matrix(model));

export const overviewPicture = (/** @type {Model} */ model) => shaded(new Overview(model));

/** The options on the path as entries, and those left as pencil marks.
 * @param {Model} model @returns {Picture & {board: Board}} */
export function gridPicture(model) {
  const board = new Board("The search’s grid");
  board.build(/** @type {Layout} */ (model.layout));
  const draw = (/** @type {Moment} */ { replay, told, cell }) => {
    const looks = gridOf(model, replay.solution ?? replay.chosen, (option) => !replay.isOver && replay.isLeft(option));
    // A search that stops at a second solution still has that one on its path.
    const second = told?.verdict === "multiple" ? gridOf(model, replay.chosen) : looks;
    const looked = told?.option === undefined ? model.items[told?.item ?? -1]?.cells : [model.options[told.option].cell];
    board.draw(looks.map((look, at) => {
      const other = second[at].value === look.value ? undefined : second[at].value;
      return { ...look, other, look: Boolean(other) || looked?.includes(at), conflict: isDeadEnd(told) && !look.value && looked?.includes(at) };
    }), cell >= 0);
    if (cell < 0) keepInSight(board.root, board.root.querySelector(".look"));
  };
  return { root: board.root, board, draw };
}

/** The lists of all the items; or, if they are many, of those in the option that the search is at.
 * @param {Model} model @returns {Picture} */
export function listsPicture(model) {
  const root = having(make("div", "lists"), { tabIndex: 0, role: "group", ariaLabel: "The lists" });
  /** @type {Map<number, List>} */ let lists = new Map();
  const draw = (/** @type {Moment} */ { replay, told }) => {
    const option = told?.option ?? model.items[told?.item ?? -1]?.options[0] ?? 0;
    const near = model.items.length <= LISTS ? [...model.items.keys()] : (model.options[option]?.items ?? []);
    const at = Math.max(0, near.indexOf(told?.item ?? -1) - LISTS + 1);
    const wanted = told?.item === undefined || near.includes(told.item) ? near.slice(at, at + LISTS) : [told.item];
    if (wanted.join() !== [...lists.keys()].join()) {
      lists = new Map(wanted.map((item) => [item, new List(model, item)]));
      root.replaceChildren(...[...lists.values()].map((list) => list.root));
    }
    for (const [item, list] of lists) {
      const place = model.items[item].options.indexOf(told?.option ?? -1) + 1;
      const isAt = (told?.item ?? item) === item && (place > 0 || told?.item === item);
      list.draw(linksOf(replay, item), { current: isAt ? place : undefined, isCovered: replay.covered.has(item) });
    }
    keepInSight(root, root.querySelector(".plate.current"));
  };
  return { root, draw };
}
