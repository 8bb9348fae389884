// A circular, doubly linked list, with the solver's two operations and nothing to guard them.

export class Ring {
  /** @param {number} length With its head, which is place 0. */
  constructor(length) {
    this.up = Array.from({ length }, (_, place) => (place + length - 1) % length);
    this.down = Array.from({ length }, (_, place) => (place + 1) % length);
    this.isOut = Array.from({ length }, () => false);
  }

  /** @param {number} x */
  unlink(x) {
    this.down[this.up[x]] = this.down[x];
    this.up[this.down[x]] = this.up[x];
    this.isOut[x] = true;
  }

  /** @param {number} x */
  relink(x) {
    this.down[this.up[x]] = x;
    this.up[this.down[x]] = x;
    this.isOut[x] = false;
  }

  /** The places that are met on the way round from the head. @param {"up" | "down"} way */
  walk(way) {
    const met = [];
    for (let place = this[way][0]; place !== 0; place = this[way][place]) met.push(place);
    return met;
  }

  /** A place that a walk meets though it is out, or misses though it is in. A sound list has none. */
  get fault() {
    for (const way of /** @type {const} */ (["down", "up"])) {
      const met = this.walk(way);
      const place = this.isOut.findIndex((isOut, place) => place > 0 && isOut === met.includes(place));
      if (place > 0) return { way, place };
    }
    return undefined;
  }
}
