// The ways to show a point in a search. Each is an element, and a function that draws it.

import { Board } from "../board.js";
import { classes, having, keepInSight, make } from "../dom.js";
import { ItemList } from "./items.js";
import { List, linksOf } from "./lists.js";
import { Matrix } from "./matrix.js";
import { gridOf } from "./model.js";
import { Overview } from "./overview.js";

/** @import { Layout } from "../board.js" */
/** @import { Model, Shading } from "./model.js" */
/** @import { Moment, SearchEvent } from "./replay.js" */

/** @typedef {{root: HTMLElement, draw: (moment: Moment) => void}} Picture */

/** The most lists that are shown at once: of a search, and of a cell that is pointed at. */
const [LISTS, LISTS_OF_CELL] = [8, 28];

/** @param {SearchEvent | undefined} told */
export const isDeadEnd = (told) => told?.event === "choose" && told.branches === 0;

/** The options of the cell that is pointed at: the one that fills it, or else those that are left.
 * With them come their items, and the cell's own in any case. @param {Moment} moment */
export function partsOfCell({ replay, cell, marked, isLeft }) {
  const { items, options } = replay.model;
  const own = items.findIndex(({ family, cells }) => family === "cell" && cells[0] === cell);
  const all = items[own]?.options ?? [];
  const filling = all.find((option) => marked.has(option));
  const shown = filling === undefined ? all.filter(isLeft) : [filling];
  const theirItems = new Set([...(own < 0 ? [] : [own]), ...shown.flatMap((option) => options[option].items)]);
  return { options: shown, items: [...theirItems], isFilled: filling !== undefined };
}

/** The option that an event is most about, to be kept in sight. @param {Moment} moment */
function optionInSight({ replay, told, marked }) {
  if (told?.event === "solution" || told?.event === "end") return [...marked].at(-1);
  return told?.option ?? told?.options?.[0] ?? replay.model.items[told?.item ?? -1]?.options[0];
}

/** @param {Moment} moment @returns {Shading} */
function shadingOf(moment) {
  const { replay, told, marked, isLeft, isCrossedOut } = moment;
  const lit = partsOfCell(moment);
  const option = optionInSight(moment);
  const inSight = { option, item: told?.item ?? replay.model.options[option ?? -1]?.items[0] };
  return {
    row: (each) => classes({
      chosen: marked.has(each),
      out: !marked.has(each) && !isLeft(each),
      current: each === told?.option,
      lit: lit.options.includes(each),
    }),
    column: (item) => classes({
      out: isCrossedOut(item),
      [isDeadEnd(told) ? "dead" : "current"]: item === told?.item,
      lit: lit.items.includes(item),
    }),
    follow: lit.items.length ? { option: lit.options[0], item: lit.items[0] } : inSight,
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
  const draw = (/** @type {Moment} */ { replay, told, cell, marked, isLeft }) => {
    const looks = gridOf(model, marked, isLeft);
    const first = told?.verdict === "multiple" ? gridOf(model, replay.solution ?? []) : looks;
    const looked = told?.option === undefined ? model.items[told?.item ?? -1]?.cells : [model.options[told.option].cell];
    if (cell >= 0) board.cursor = cell;
    board.draw(looks.map((look, at) => {
      const other = first[at].value === look.value ? undefined : first[at].value;
      return { ...look, other, look: Boolean(other) || looked?.includes(at), conflict: isDeadEnd(told) && !look.value && looked?.includes(at) };
    }), cell >= 0);
    if (cell < 0) keepInSight(board.root, board.root.querySelector(".look"));
  };
  return { root: board.root, board, draw };
}

/** The items whose lists are shown: those of the cell that is pointed at; or all; or, if they are
 * many, those of the option that the search is at. @param {Moment} moment */
function listsToShow(moment) {
  const { items, options } = moment.replay.model;
  const ofCell = partsOfCell(moment).items;
  if (ofCell.length) return ofCell.slice(0, LISTS_OF_CELL);
  if (items.length <= LISTS) return [...items.keys()];
  const near = options[optionInSight(moment) ?? 0]?.items ?? [];
  const current = moment.told?.item ?? near[0];
  if (!near.includes(current)) return current === undefined ? [] : [current];
  const first = Math.max(0, near.indexOf(current) - LISTS + 1);
  return near.slice(first, first + LISTS);
}

/** The list of items, and below it some items' own lists. @param {Model} model @returns {Picture} */
export function listsPicture(model) {
  const root = having(make("div", "lists"), { tabIndex: 0, role: "group", ariaLabel: "The lists" });
  const itemList = new ItemList(model);
  const top = make("div", "items", itemList.root);
  /** @type {Map<number, List>} */ let lists = new Map();
  const draw = (/** @type {Moment} */ moment) => {
    const { replay, told, marked, cell } = moment;
    const wanted = listsToShow(moment);
    if (wanted.join() !== [...lists.keys()].join()) {
      lists = new Map(wanted.map((item) => [item, new List(model, item)]));
      root.replaceChildren(top, ...[...lists.values()].map((list) => list.root));
    }
    itemList.draw(replay.covered, told?.item ?? -1, cell < 0 ? (told?.item ?? wanted[0]) : wanted[0]);
    for (const [item, list] of lists) {
      // An event that names no option is about the head, which is place 0.
      const place = model.items[item].options.indexOf(told?.option ?? -1) + 1;
      const isAboutList = told?.item === undefined ? place > 0 : told.item === item;
      list.draw(linksOf(replay, item), { current: isAboutList ? place : undefined, isCovered: replay.covered.has(item), marked });
    }
    const isAboutItems = told?.event === "cover" || told?.event === "uncover";
    const current = (isAboutItems && top.querySelector(".plate.current")) || root.querySelector(":scope > .list .plate.current");
    if (cell < 0) keepInSight(root, current);
  };
  return { root, draw };
}
