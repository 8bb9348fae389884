// The links: every item's list hanging from its head, a family to a band, and one list close up.
// A node that is unlinked steps out of line, and its neighbours' link bends round the gap.

import { clear, font } from "./canvas.js";
import { FAMILIES } from "./replay.js";

/** @import { Colors, Lit } from "./canvas.js" */
/** @import { Replay } from "./replay.js" */
/** @typedef {[number, number]} Point */
/** @typedef {{pen: CanvasRenderingContext2D, replay: Replay, lit: Lit, colors: Colors, out: Float32Array}} Scene */

/**
 * Moves each node some way towards where it belongs, and says whether any has further to go.
 * @param {Replay} replay
 * @param {Float32Array} out How far out of line each node is, from 0 to 1.
 * @param {number} stride
 */
export function dance(replay, out, stride) {
  let isMoving = false;
  out.forEach((now, node) => {
    const goal = Number(replay.unlinked.has(node));
    out[node] = Math.abs(goal - now) <= stride ? goal : now + Math.sign(goal - now) * stride;
    isMoving ||= out[node] !== goal;
  });
  return isMoving;
}

/** @param {Replay} replay @param {Lit} lit @param {Colors} colors @param {Float32Array} out */
export function drawLinks(replay, lit, colors, out) {
  const { pen, width, height } = clear("links");
  const scene = { pen, replay, lit, colors, out };
  const closeUp = 7.5 * colors.rem;
  pen.textAlign = "center";
  drawAll(scene, width, height - closeUp);
  if (replay.lastItem === undefined) return;
  pen.translate(0, height - closeUp);
  drawCloseUp(scene, replay.lastItem, width);
}

/** @param {CanvasRenderingContext2D} pen @param {Point} from @param {Point} to @param {Point} bend */
function link(pen, [x, y], [toX, toY], [bendX, bendY] = [0, 0]) {
  pen.beginPath();
  pen.moveTo(x, y);
  pen.bezierCurveTo(x + bendX, y + bendY, toX + bendX, toY + bendY, toX, toY);
  pen.stroke();
}

/** A node or a head, with its name if there is one.
 * @param {CanvasRenderingContext2D} pen @param {Point} at @param {Point} size
 * @param {{fill: string, edge: string, ink: string}} paint */
function plate(pen, [x, y], [width, height], { fill, edge, ink }, name = "") {
  Object.assign(pen, { fillStyle: fill, strokeStyle: edge });
  pen.beginPath();
  pen.roundRect(x - width / 2, y - height / 2, width, height, 4);
  // Even a faint plate hides the links behind it.
  const { globalAlpha } = pen;
  pen.globalAlpha = 1;
  pen.fill();
  pen.globalAlpha = globalAlpha;
  pen.stroke();
  pen.fillStyle = ink;
  if (name) pen.fillText(name, x, y + 0.5, width - 4);
}

/** The places in an item's list that are linked, after 0 for its head. @param {Replay} replay @param {number} item */
function linkedPlaces(replay, item) {
  const isIn = (/** @type {number} */ option) => !replay.unlinked.has(replay.node(option, item));
  return [0, ...replay.items[item].options.flatMap((option, at) => (isIn(option) ? [at + 1] : []))];
}

/** @param {Scene} scene @param {number} width @param {number} height */
function drawAll({ pen, replay, lit, colors: { named, families, rem }, out }, width, height) {
  const { items, options, latest } = replay;
  const bands = FAMILIES.map((_, family) => [...items.keys()].filter((item) => replay.families[item] === family));
  const depths = bands.map((band) => 1.7 + Math.max(0, ...band.map((item) => items[item].options.length)));
  const down = height / depths.reduce((sum, depth) => sum + depth);
  const across = Math.min(5 * rem, (width - 4) / Math.max(1, ...bands.map((band) => band.length)));
  const [hasNames, radius] = [across >= 1.6 * rem, Math.min(across * 0.24, down * 0.24, 0.35 * rem)];
  /** @type {Point[]} */ const heads = [];
  let top = down * 0.6;
  bands.forEach((band, family) => {
    band.forEach((item, at) => (heads[item] = [(at + 0.5) * across, top]));
    top += depths[family] * down;
  });
  /** @param {number} item @param {number} place @returns {Point} */
  const point = (item, place) => {
    const shift = place ? out[replay.node(items[item].options[place - 1], item)] : 0;
    return [heads[item][0] + shift * across * 0.3, heads[item][1] + place * down];
  };

  // The heads of the items that are not covered form a list of their own.
  Object.assign(pen, { strokeStyle: named.soft, globalAlpha: 0.6 });
  for (const band of bands) {
    const open = band.filter((item) => !replay.covered.has(item));
    open.slice(1).forEach((item, at) => link(pen, heads[open[at]], heads[item], [0, item - open[at] > 1 ? -down * 0.75 : 0]));
  }
  // So do the nodes of an option. Those links never change, so only the current ones are drawn.
  if (latest?.option !== undefined) {
    const option = latest.option;
    const nodes = options[option].items.map((item) => point(item, items[item].options.indexOf(option) + 1));
    Object.assign(pen, { strokeStyle: named.look, globalAlpha: 0.6 });
    nodes.slice(1).forEach((node, at) => link(pen, nodes[at], node));
  }

  pen.font = font(Math.min(0.7 * rem, across * 0.3, down * 0.62), 600);
  items.forEach(({ name, options: list }, item) => {
    const [color, [x, y], isCurrent] = [families[replay.families[item]], heads[item], item === latest?.item];
    if (isCurrent || lit.items.has(item)) {
      Object.assign(pen, { fillStyle: isCurrent ? named.look : color, globalAlpha: 0.2 });
      pen.fillRect(x - across / 2, y - down * 0.55, across, (list.length + 1.1) * down);
    }
    const isCovered = replay.covered.has(item);
    Object.assign(pen, { globalAlpha: isCovered && !isCurrent ? 0.35 : 1, strokeStyle: color, lineWidth: hasNames ? 1.5 : 1 });
    const places = linkedPlaces(replay, item);
    places.slice(1).forEach((place, at) => {
      link(pen, point(item, places[at]), point(item, place), [place - places[at] > 1 ? -across * 0.3 : 0, 0]);
    });
    const paint = { fill: isCovered ? named.card : color, edge: color, ink: isCovered ? color : named.card };
    plate(pen, heads[item], [across * (hasNames ? 0.84 : 0.6), Math.min(down * 0.7, 1.3 * rem)], paint, hasNames ? name : "");
    list.forEach((option, at) => {
      const isLit = option === latest?.option || lit.options.has(option);
      const edge = option === latest?.option ? named.look : isLit ? named.ink : color;
      const fill = replay.unlinked.has(replay.node(option, item)) ? named.card : edge;
      Object.assign(pen, { strokeStyle: edge, fillStyle: fill, globalAlpha: isLit || !isCovered ? 1 : 0.35 });
      pen.beginPath();
      pen.arc(...point(item, at + 1), isLit ? radius * 1.3 : radius, 0, 2 * Math.PI);
      pen.fill();
      pen.stroke();
    });
  });
}

/** One list on its side, with its head at both ends, since it is a ring.
 * @param {Scene} scene @param {number} item @param {number} width */
function drawCloseUp({ pen, replay, colors: { named, families, rem }, out }, item, width) {
  const { name, meaning, options: list } = replay.items[item];
  const [color, across] = [families[replay.families[item]], width / (list.length + 2)];
  Object.assign(pen, { globalAlpha: 1, lineWidth: 1, strokeStyle: named.rule, fillStyle: named.soft, font: font(0.8 * rem) });
  link(pen, [0, 0], [width, 0]);
  pen.fillText(`The list of ${name}: ${meaning}`, width / 2, rem, width);
  const shifts = [0, ...list.map((option) => out[replay.node(option, item)]), 0];
  const points = shifts.map((shift, place) => /** @type {Point} */ ([(place + 0.5) * across, (3.4 + 2.9 * shift) * rem]));
  const size = /** @type {Point} */ ([Math.min(across * 0.74, 4.6 * rem), 1.6 * rem]);
  const last = list.length + 1;

  /** @param {number} from @param {number} to */
  const arrow = (from, to) => {
    // Links to the right run a little above those to the left.
    const side = Math.sign(to - from);
    const [start, end] = [[from, side], [to, -side]].map(([place, edge]) => {
      return /** @type {Point} */ ([points[place][0] + (edge * size[0]) / 2, points[place][1] - side * 0.25 * rem]);
    });
    link(pen, start, end);
    pen.save();
    pen.translate(...end);
    pen.rotate(Math.atan2(end[1] - start[1], end[0] - start[0]));
    pen.fillStyle = pen.strokeStyle;
    pen.fill(new Path2D("M0 0 L-7 -3.5 L-7 3.5 Z"));
    pen.restore();
  };
  Object.assign(pen, { strokeStyle: color, lineWidth: 1.5 });
  const places = [...linkedPlaces(replay, item), last];
  places.slice(1).forEach((place, at) => {
    arrow(places[at], place);
    arrow(place, places[at]);
  });
  pen.setLineDash([3, 3]);
  list.forEach((option, at) => {
    const { above, below } = replay.unlinked.get(replay.node(option, item)) ?? {};
    if (above === undefined || below === undefined) return;
    pen.strokeStyle = option === replay.latest?.option ? named.look : named.soft;
    arrow(at + 1, above === null ? 0 : list.indexOf(above) + 1);
    arrow(at + 1, below === null ? last : list.indexOf(below) + 1);
  });
  pen.setLineDash([]);

  pen.font = font(Math.min(0.82 * rem, size[0] / 3.8), 600);
  for (const place of [0, last]) plate(pen, points[place], size, { fill: color, edge: color, ink: named.card }, name);
  list.forEach((option, at) => {
    const isCurrent = option === replay.latest?.option;
    const edge = isCurrent ? named.look : shifts[at + 1] > 0.5 ? named.soft : color;
    const paint = { fill: isCurrent ? named["look-wash"] : named.card, edge, ink: named.ink };
    plate(pen, points[at + 1], size, paint, replay.options[option].name);
  });
}
