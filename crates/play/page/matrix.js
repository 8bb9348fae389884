// The matrix: a column for each item, a row for each option, and a square where they meet.

import { clear, font } from "./canvas.js";

/** @import { Colors, Lit } from "./canvas.js" */
/** @import { Replay } from "./replay.js" */

/** The smallest row or column that is given a name, in pixels. */
const LEGIBLE = 7;

/**
 * @param {Replay} replay
 * @param {Lit} lit
 * @param {Colors} colors
 * @returns {(y: number) => number} Which option is at a height.
 */
export function drawMatrix(replay, lit, { named, families, rem }) {
  const { pen, width, height } = clear("matrix");
  const { items, options, latest } = replay;
  const namesRows = (height - 2.6 * rem) / options.length >= LEGIBLE;
  const left = namesRows ? 3.2 * rem : 0;
  const across = (width - left) / Math.max(1, items.length);
  const top = across >= LEGIBLE ? 2.4 * rem : 0.6 * rem;
  const down = Math.min(1.5 * rem, (height - top) / options.length);
  const depth = down * options.length;
  const [x, y] = [(/** @type {number} */ item) => left + item * across, (/** @type {number} */ option) => top + option * down];

  /** @param {string} color @param {Iterable<number | undefined>} columns @param {Iterable<number | undefined>} rows */
  const bands = (color, columns, rows) => {
    pen.fillStyle = color;
    for (const item of columns) if (item !== undefined) pen.fillRect(x(item), 0, across, top + depth);
    for (const option of rows) if (option !== undefined) pen.fillRect(0, y(option), width, down);
  };
  items.forEach((_, item) => {
    pen.globalAlpha = replay.covered.has(item) ? 0 : 0.07;
    pen.fillStyle = families[replay.families[item]];
    pen.fillRect(x(item), top, across - (across >= LEGIBLE ? 1 : 0), depth);
  });
  pen.globalAlpha = 0.13;
  bands(named.good, [], replay.chosen);
  pen.globalAlpha = 1;
  bands(named.same, lit.items, lit.options);
  pen.globalAlpha = 0.28;
  bands(named.look, [latest?.item], [latest?.option]);

  items.forEach(({ name }, item) => {
    pen.globalAlpha = replay.covered.has(item) && item !== latest?.item ? 0.3 : 1;
    pen.fillStyle = families[replay.families[item]];
    if (across < LEGIBLE) return pen.fillRect(x(item), 0, across, top / 2);
    pen.save();
    pen.translate(x(item) + across / 2, top - 4);
    pen.rotate(-Math.PI / 2);
    pen.font = font(Math.min(across, 0.75 * rem), 600);
    pen.fillText(name, 0, 0, top - 5);
    pen.restore();
  });

  const side = Math.max(2.5, Math.min(across, down) - 1.5);
  pen.font = font(Math.min(down, 0.75 * rem));
  options.forEach((each, option) => {
    const isChosen = replay.chosen.has(option);
    const isFaint = replay.hidden.has(option) && !isChosen;
    if (namesRows) {
      pen.globalAlpha = isFaint && option !== latest?.option ? 0.35 : 1;
      pen.fillStyle = isChosen ? named.good : named.ink;
      pen.fillText(each.name, 2, y(option) + down / 2, left - 5);
    }
    for (const item of each.items) {
      const isOut = replay.unlinked.has(replay.node(option, item)) || replay.covered.has(item);
      pen.globalAlpha = isOut && !isChosen ? 0.2 : 1;
      pen.fillStyle = isChosen ? named.ink : families[replay.families[item]];
      pen.fillRect(x(item) + (across - side) / 2, y(option) + (down - side) / 2, side, side);
    }
  });
  return (at) => Math.floor((at - top) / down);
}
