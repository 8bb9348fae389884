// The links of a chain, as arrows between pencil marks. A strong link is solid, and a weak one dashed.

import { makeSvg } from "./dom.js";

/** @typedef {[number, number]} Candidate A cell and a value.
 * @typedef {{from: Candidate, to: Candidate, strong: boolean}} Link
 * @typedef {{x: number, y: number}} Point */

/** In pixels: the gap that an arrow leaves at a mark, and the length of its head. */
const [GAP, HEAD] = [6, 7];

/** @param {Link[]} links @param {(candidate: Candidate) => Point} locate */
export function drawArrows(links, locate) {
  const arrows = links.map(({ from, to, strong }) => arrow(locate(from), locate(to), strong ? "strong" : "weak"));
  return makeSvg("svg", { class: "arrows", "aria-hidden": "true" }, ...arrows);
}

/** It bends a little, so that it misses the marks in line with its ends.
 * @param {Point} from @param {Point} to @param {string} kind */
function arrow(from, to, kind) {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const length = Math.hypot(dx, dy) || 1;
  const bend = Math.min(20, 8 + length / 12) / length;
  const control = { x: from.x + dx / 2 + dy * bend, y: from.y + dy / 2 - dx * bend };
  /** The point at a distance from an end towards the control point, turned by an angle. */
  const near = (/** @type {Point} */ end, /** @type {number} */ distance, turn = 0) => {
    const angle = Math.atan2(control.y - end.y, control.x - end.x) + turn;
    return { x: end.x + distance * Math.cos(angle), y: end.y + distance * Math.sin(angle) };
  };
  const text = (/** @type {Point[]} */ ...points) => points.map(({ x, y }) => `${x.toFixed(1)},${y.toFixed(1)}`).join(" ");
  const tip = near(to, GAP);
  const shaft = makeSvg("path", { d: `M${text(near(from, GAP))} Q${text(control, tip)}` });
  const head = makeSvg("polygon", { points: text(tip, near(tip, HEAD, 0.4), near(tip, HEAD, -0.4)) });
  return makeSvg("g", { class: kind }, shaft, head);
}
