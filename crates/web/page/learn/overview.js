// The whole matrix at once, too small for names: a band for each family, and a dot for each 1.

import { count, having, make, makeSvg, setVariables } from "../dom.js";

/** @import { Model, Shading } from "./model.js" */

export class Overview {
  /** @param {Model} model */
  constructor(model) {
    const { items, options } = (this.model = model);
    const starts = [...items.keys()].filter((item) => items[item].family !== items[item - 1]?.family);
    this.bands = starts.map((start, at) => {
      const band = make("div", "", make("span", "", items[start].family));
      setVariables(band, { share: (starts[at + 1] ?? items.length) - start });
      return { start, band };
    });
    this.dots = makeSvg("svg", { viewBox: `0 0 ${items.length || 1} ${options.length || 1}`, preserveAspectRatio: "none" });
    const ariaLabel = `The whole matrix: ${count(options.length, "option")} by ${count(items.length, "item")}`;
    this.root = having(make("div", "overview", ...this.bands.map(({ band }) => band), this.dots), { role: "img", ariaLabel });
  }

  /** @param {Shading} shading */
  draw({ row = () => "", column = () => "" }) {
    const { items, options } = this.model;
    /** One path for each way of drawing. @type {Map<string, string>} */
    const paths = new Map();
    const add = (/** @type {string} */ kind, /** @type {number[]} */ [x, y, width, height]) =>
      paths.set(kind, `${paths.get(kind) ?? ""}M${x} ${y}h${width}v${height}h-${width}z`);
    const [columns, rows] = [items.map((_, item) => column(item)), options.map((_, option) => row(option))];
    columns.forEach((shade, item) => {
      if (shade && shade !== "absent") add(`stripe ${shade}`, [item, 0, 1, options.length]);
    });
    rows.forEach((shade, option) => {
      const highlights = shade.replace("out", "").trim();
      if (highlights) add(`stripe ${highlights}`, [0, option, items.length, 1]);
    });
    options.forEach((each, option) => each.items.forEach((item) => {
      add(`dot family-${items[item].family} ${rows[option]} ${columns[item]}`, [item, option, 1, 1]);
    }));
    this.dots.replaceChildren(...[...paths].map(([kind, d]) => makeSvg("path", { class: kind, d })));
    for (const { start, band } of this.bands) {
      band.className = `band family-${items[start].family} ${columns[start] === "absent" ? "absent" : ""}`;
    }
  }
}
