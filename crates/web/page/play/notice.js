// What the Play view says beside the grid.

import { byId, capitalised, count, make } from "../dom.js";

/** @import { Entry, Saved } from "./games.js" */
/** @import { Position } from "./play.js" */

/**
 * @typedef {object} Notice
 * @property {string} [tone] `good`, `bad` or `look`; and `pinned`, if a phone must keep it in sight.
 * @property {string} [title]
 * @property {string[]} [lines]
 * @property {HTMLElement[]} [buttons]
 *
 * @typedef {{verdict: string, lines: string[], cells: number[]}} Check The verdict on a draft.
 */

/** @param {Notice} notice */
export function say({ tone = "", title, lines = [], buttons = [] }) {
  const notice = byId("notice");
  const hadFocus = notice.contains(document.activeElement);
  notice.className = `notice ${tone}`;
  notice.replaceChildren(
    ...(title ? [make("h3", "", title)] : []),
    ...lines.map((line) => make("p", "", line)),
    ...(buttons.length ? [make("div", "actions", ...buttons)] : []),
  );
  // The button that was pressed is gone, and a keyboard must not be left with nowhere to be.
  if (hadFocus) (buttons.at(-1) ?? /** @type {HTMLElement} */ (byId("grid").querySelector("[tabindex='0']"))).focus();
}

/** @param {number} seconds */
export function clock(seconds) {
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const two = (/** @type {number} */ part) => String(part).padStart(2, "0");
  return `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(seconds % 60)}`;
}

/** The help that a game has had, if any: `2 hints`. @param {Saved} game */
export const helpOf = ({ help }) => (help?.solver ? "the solver’s help" : help?.hints ? count(help.hints, "hint") : "");

/** A game's name, without the author that its title may end in. @param {Saved} game */
export const nameOf = ({ title, tags }) => tags?.name ?? (tags?.author ? "Untitled" : title || "Untitled");

/** @param {Entry} entry @param {Position} position @returns {Notice} */
export function ofPosition({ draft, game }, { solved, refused, complete, cells, notes, layout }) {
  const conflicts = cells.filter((cell) => cell.conflict).length;
  if (solved) return { ...solved, tone: `pinned ${complete && solved.others.length === 0 ? "good" : "look"}` };
  if (refused) return { lines: [refused] };
  if (conflicts) return { tone: "bad", title: `${count(conflicts, "cell")} in conflict`, lines: notes };
  if (!complete || draft) return { lines: notes };
  const title = helpOf(game) ? `Finished, with ${helpOf(game)}` : `Solved in ${clock(game.seconds)}!`;
  const lines = layout.unread ? ["It keeps the rules that were read. The others are for you to check."] : notes;
  return { tone: "pinned good", title: game.board.length ? title : "This grid came already full", lines };
}

/** @param {Check} check @param {number} clues @returns {Notice} */
export function ofDraft({ verdict, lines }, clues) {
  if (verdict === "unsolvable") return { tone: "bad", title: "No solution", lines: lines.map((line) => (/^r\d/.test(line) ? line : capitalised(line))) };
  if (verdict === "bad") return { title: "No verdict", lines: lines.map(capitalised) };
  if (verdict === "unique") return { tone: "good", title: "Exactly one solution", lines: ["Play it, or have it solved."] };
  if (clues === 0) return { title: "Type the clues", lines: ["Choose a cell and a symbol. Or type row by row: Space skips a cell, and Backspace goes back."] };
  if (verdict === "multiple") return { title: "More than one solution so far", lines: ["If that was the last clue, one may be missing."] };
  return { title: "No conflict so far", lines: ["A quick search could not count the solutions."] };
}
