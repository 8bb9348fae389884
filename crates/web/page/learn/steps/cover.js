// The lesson begins: exact cover, by hand and then as a matrix.

import { button, classes, inWords, make } from "../../dom.js";
import { example } from "../examples.js";
import { Matrix } from "../matrix.js";
import { coverage, loadModel, named } from "../model.js";
import { abreast, quoted, toggle } from "../parts.js";

/** @import { Model } from "../model.js" */
/** @import { Stage, Step } from "../parts.js" */

/** Says how near some options are to an exact cover. @param {Stage} stage @param {Model} model @param {Set<number>} chosen */
function judge({ say }, model, chosen) {
  const { items, options } = model;
  const times = coverage(model, chosen);
  const [twice, never] = [[...items.keys()].filter((item) => times[item] > 1), [...items.keys()].filter((item) => !times[item])];
  const fits = (/** @type {number} */ option) => options[option].items.every((item) => !times[item]);
  const stuck = never.find((item) => !items[item].options.some(fits));
  if (chosen.size === 0) say("");
  else if (twice.length) say(`${inWords(quoted(items, twice))} would be covered more than once. Press an option again to drop it.`, "bad");
  else if (stuck !== undefined) say(`Every option with \`${items[stuck].name}\` now overlaps one of yours. That is a *dead end*: drop one.`, "bad");
  else if (never.length) say(`So far so good. Still to cover: ${inWords(quoted(items, never))}.`);
  else say("Every item is covered exactly once. You have solved an exact-cover problem, and you will see that a Sudoku is one too.", "good");
}

/** @type {Step[]} */
export const COVER = [
  {
    id: "cover",
    title: "Cover everything once",
    text: [
      "Quadrille solves a Sudoku by turning it into a simpler game. First, play that game.",
      "Here are seven *items*, `a` to `g`, and six *options*. Each option *covers* a few of the items.",
      "An *exact cover* is a choice of options that covers every item exactly once: no gaps, and no overlaps.",
    ],
    task: "Press options until you have an exact cover.",
    async build(stage) {
      const model = await loadModel(await example("seven"), stage);
      /** @type {Set<number>} */ const chosen = new Set();
      const tokens = model.items.map(() => make("div"));
      const cards = model.options.map(({ name }, option) => button(name, () => {
        toggle(chosen, option);
        draw();
      }));
      const draw = () => {
        coverage(model, chosen).forEach((times, item) => {
          tokens[item].className = classes({ token: true, once: times === 1, twice: times > 1 });
          tokens[item].replaceChildren(make("b", "", model.items[item].name), make("small", "", ["not yet", "once", "twice"][times] ?? `${times} times`));
        });
        cards.forEach((card, option) => (card.ariaPressed = String(chosen.has(option))));
        judge(stage, model, chosen);
      };
      draw();
      const parts = [make("h3", "", "Items"), make("div", "tokens", ...tokens), make("h3", "", "Options"), make("div", "cards", ...cards)];
      return { parts: [make("div", "by-hand card", ...parts)] };
    },
  },
  {
    id: "matrix",
    title: "Rows and columns",
    text: [
      "The same problem as a *matrix*. Each *row* is an option, and each *column* is an item. A 1 says that the option covers the item.",
      "Read across to see what an option does. Read down to see all the ways to cover an item. A solution takes exactly one of them.",
    ],
    task: "Press every row that could cover `e`.",
    async build(stage) {
      const model = await loadModel(await example("seven"), stage);
      const wanted = named(model.items, "e");
      const ways = model.items[wanted].options;
      /** @type {Set<number>} */ const picked = new Set();
      const matrix = new Matrix(model, {
        onPick(option) {
          toggle(picked, option);
          draw();
          const wrong = [...picked].filter((each) => !ways.includes(each));
          if (wrong.length) stage.say(`${quoted(model.options, wrong)[0]} has no 1 in column \`e\`. Press it again to let it go.`, "bad");
          else if (picked.size < ways.length) stage.say(`${picked.size} of ${ways.length} so far. Look down column \`e\`.`);
          else stage.say(`Those ${ways.length} overlap, so choosing one rules out the others. So an exact cover is a set of rows with exactly one 1 in each column.`, "good");
        },
      });
      const draw = () => matrix.draw({ row: (option) => classes({ lit: picked.has(option) }), column: (item) => classes({ current: item === wanted }) });
      draw();
      return { parts: [abreast(matrix.root)] };
    },
  },
];
