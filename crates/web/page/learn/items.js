// The list of the items that are still to be covered, with their left and right links. A covered
// item steps down, and its own links, which still point where they did, are dashed. Lengths are in ems.

import { classes, having, longest, make, makeSvg, setVariables } from "../dom.js";
import { HEIGHT, LANE, drawArrow } from "./lists.js";
import { Ring } from "./ring.js";

/** @import { Model } from "./model.js" */

/** The space between two plates, how far a covered one steps down, and the height of the whole. */
const [GAP, DROP, DEPTH] = [1.1, 2.1, 4.9];

/** Up to ALL items are drawn. Of more, only SOME around one of them are. */
const [ALL, SOME] = [8, 5];

export class ItemList {
  root = having(make("div", "list family-primary"), { role: "group", ariaLabel: "The list of items" });

  /** @param {Model} model */
  constructor({ items }) {
    this.primary = items.filter(({ family }) => family !== "secondary");
  }

  /** @param {Set<number>} covered In the order in which they were covered.
   * @param {number} current The item to highlight, or -1. @param {number} centre The item to keep in sight. */
  draw(covered, current, centre = 0) {
    const { primary } = this;
    // The root is place 0 of the ring, and item `i` is place `i + 1`. Up is left, and down is right.
    const ring = new Ring(primary.length + 1);
    for (const item of covered) if (item < primary.length) ring.unlink(item + 1);

    // The items from `first` up to `end` are drawn in slots 1 and on. The slots at the two ends
    // hold the root, or else stand for all the items on that side.
    const shown = primary.length <= ALL ? primary.length : SOME;
    const first = Math.max(0, Math.min(centre - Math.floor(shown / 2), primary.length - shown));
    const end = first + shown;
    const names = [first === 0 ? "root" : "…", ...primary.slice(first, end).map(({ name }) => name), end === primary.length ? "root" : "…"];
    const last = names.length - 1;
    const isOut = (/** @type {number} */ slot) => slot > 0 && slot < last && ring.isOut[first + slot];

    const itemWidth = Math.min(11, 0.6 * longest(names.slice(1, last)) + 1.1);
    const widths = names.map((_, slot) => (slot === 0 || slot === last ? 2.6 : itemWidth));
    const lefts = widths.map((_, slot) => widths.slice(0, slot).reduce((sum, width) => sum + width + GAP, 0));
    const top = (/** @type {number} */ slot) => (isOut(slot) ? DROP : 0);

    /** @param {number} from @param {number} to */
    const arrow = (from, to) => {
      const way = Math.sign(to - from);
      const middle = (/** @type {number} */ slot) => lefts[slot] + widths[slot] / 2;
      const kind = classes({ remembered: isOut(from), current: first + from - 1 === current });
      if (isOut(from) && !(isOut(to) && to === from + way)) {
        // Underneath, clear of whatever lies between.
        const [startX, endX, endY] = [middle(from) + way * LANE, middle(to) - way * LANE, top(to) + HEIGHT];
        return drawArrow(`M${startX} ${DROP + HEIGHT}C${startX} ${DEPTH + 0.2} ${endX} ${DEPTH + 0.2} ${endX} ${DROP + HEIGHT}V${endY}`, [endX, endY, -90], kind);
      }
      const [startX, endX] = [middle(from) + (way * widths[from]) / 2, middle(to) - (way * widths[to]) / 2];
      const y = top(from) + HEIGHT / 2 - way * LANE;
      return drawArrow(`M${startX} ${y}H${endX}`, [endX, y, way > 0 ? 0 : 180], kind);
    };

    const arrows = [];
    for (let slot = 1; slot < last; slot += 1) {
      const [left, right] = [ring.up[first + slot], ring.down[first + slot] || primary.length + 1];
      arrows.push(arrow(slot, Math.max(0, left - first)), arrow(slot, Math.min(last, right - first)));
    }
    const linked = [...names.keys()].filter((slot) => !isOut(slot));
    arrows.push(arrow(0, linked[1]), arrow(last, linked[linked.length - 2]));

    const plates = names.map((name, slot) => {
      const isItem = slot > 0 && slot < last;
      const className = classes({ plate: true, head: isItem, covered: isOut(slot), current: isItem && first + slot - 1 === current });
      const plate = having(make("div", className, name), { title: name });
      setVariables(plate, { x: lefts[slot], y: top(slot), width: widths[slot] });
      return plate;
    });
    const across = lefts[last] + widths[last];
    setVariables(this.root, { across, depth: DEPTH });
    this.root.replaceChildren(makeSvg("svg", { "aria-hidden": "true", viewBox: `0 0 ${across} ${DEPTH}` }, ...arrows), ...plates);
  }
}
