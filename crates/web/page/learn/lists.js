// An item's list, close up: every node with its two links. A node that is unlinked steps aside, and
// its own links, which still point where they did, are dashed. Lengths here are in ems.

import { button, classes, having, longest, make, makeSvg, setVariables } from "../dom.js";

/** @import { Model } from "./model.js" */
/** @import { Replay } from "./replay.js" */

/**
 * @typedef {object} Links By place in the list; the head is place 0.
 * @property {number[]} up
 * @property {number[]} down
 * @property {boolean[]} isOut
 */

/** A plate's height, the distance from one plate to the next, and how far an arrow is from the middle. */
export const [HEIGHT, PITCH, LANE] = [1.7, 2.7, 0.4];

/** The most nodes that are drawn. Of a longer list, they are those around the current one. */
const MOST = 40;

/** The links of an item's list at this point in a search. @param {Replay} replay @param {number} item @returns {Links} */
export function linksOf(replay, item) {
  const { options } = replay.model.items[item];
  const placeOf = new Map(options.map((option, at) => [option, at + 1]));
  const remembered = [undefined, ...options.map((option) => replay.unlinked(option, item))];
  const up = remembered.map((node) => placeOf.get(node?.above ?? -1) ?? 0);
  const down = remembered.map((node) => placeOf.get(node?.below ?? -1) ?? 0);
  const ring = [...remembered.keys()].filter((place) => !remembered[place]);
  for (const [at, place] of ring.entries()) {
    up[place] = ring.at(at - 1) ?? 0;
    down[place] = ring[at + 1] ?? 0;
  }
  return { up, down, isOut: remembered.map(Boolean) };
}

export class List {
  /** @param {Model} model @param {number} item @param {(place: number) => void} [onPick] */
  constructor({ items, options }, item, onPick) {
    const { name, family, options: members } = items[item];
    this.names = [name, ...members.map((option) => options[option].name)];
    this.width = Math.min(11, Math.max(4, 0.58 * longest(this.names) + 0.9));
    this.onPick = onPick;
    /** The box of each node, by place. They are kept so that they can be seen to move. @type {Map<number, HTMLElement>} */
    this.plates = new Map();
    this.arrows = makeSvg("svg", { "aria-hidden": "true" });
    this.length = make("span", "length");
    this.members = members;
    this.root = having(make("div", `list family-${family}`, this.arrows, this.length), { role: "group", ariaLabel: `The list of ${name}` });
  }

  /** The list is a ring, so its head is drawn again after its last node. @param {number} place */
  #plate(place) {
    const { names, onPick, plates } = this;
    const name = names[place] ?? names[0];
    const isHead = place % names.length === 0;
    const plate = plates.get(place) ?? this.root.appendChild(onPick && !isHead ? button(name, () => onPick(place)) : make("div", "", name));
    plates.set(place, having(plate, { title: name }));
    return plate;
  }

  /** @param {Links} links @param {{current?: number, isCovered?: boolean, marked?: Set<number>}} state */
  draw({ up, down, isOut }, { current, isCovered, marked } = {}) {
    const { width, names } = this;
    const foot = names.length;
    const first = Math.max(0, Math.min((current ?? 0) - MOST / 2, foot - MOST));
    const last = Math.min(foot, first + MOST);
    const aside = width / 2 + 2.5 * LANE;
    const [across, depth] = [width + aside + 1.4, (last - first) * PITCH + HEIGHT];
    const x = (/** @type {number} */ place) => width / 2 + (isOut[place] ? aside : 0);
    const y = (/** @type {number} */ place) => (place - first) * PITCH + HEIGHT / 2;
    setVariables(this.root, { across, depth, width });
    this.length.textContent = `length ${isOut.filter((out) => !out).length - 1}`;
    this.arrows.setAttribute("viewBox", `0 0 ${across} ${depth}`);

    /** @param {number} from @param {number} to */
    const arrow = (from, to) => {
      const way = Math.sign(to - from);
      const kind = classes({ remembered: isOut[from], current: from === current });
      if (isOut[from] && !(isOut[to] && to === from + way)) {
        // Round the outside, clear of whatever lies between.
        const bulge = width + aside + Math.min(1.9, 0.7 + 0.4 * Math.abs(to - from));
        const [start, endX, endY] = [y(from) + way * LANE, x(to) + width / 2, y(to) - way * LANE];
        return drawArrow(`M${x(from) + width / 2} ${start}C${bulge} ${start} ${bulge} ${endY} ${endX + LANE} ${endY}`, [endX, endY, 180], kind);
      }
      const [startX, startY] = [x(from) - way * LANE, y(from) + (way * HEIGHT) / 2];
      const [endX, endY] = [x(to) - way * LANE, y(to) - (way * HEIGHT) / 2];
      const angle = (Math.atan2(endY - startY, endX - startX) * 180) / Math.PI;
      return drawArrow(`M${startX} ${startY}L${endX} ${endY}`, [endX, endY, angle], kind);
    };

    for (const [place, plate] of this.plates) plate.hidden = place < first || place > last;
    const arrows = [];
    for (let place = first; place <= last; place += 1) {
      const plate = this.#plate(place);
      const isHead = place % foot === 0;
      plate.className = classes({
        plate: true,
        head: isHead,
        covered: isHead && isCovered,
        out: isOut[place],
        current: place === current,
        chosen: marked?.has(this.members[place - 1]),
      });
      if (plate instanceof HTMLButtonElement) plate.ariaPressed = String(isOut[place]);
      setVariables(plate, { x: x(place) - width / 2, y: y(place) - HEIGHT / 2 });
      if (place < foot) arrows.push(arrow(place, down[place] || foot));
      if (place > 0) arrows.push(arrow(place, up[place % foot]));
    }
    this.arrows.replaceChildren(...arrows);
  }
}

/** @param {string} line @param {number[]} tip Where it ends, and at what angle. @param {string} kind */
export const drawArrow = (line, [x, y, angle], kind) => makeSvg("g", { class: kind },
  makeSvg("path", { class: "line", d: line }),
  makeSvg("path", { d: "M0 0L-.5 -.24V.24Z", transform: `translate(${x} ${y}) rotate(${angle})` }));
