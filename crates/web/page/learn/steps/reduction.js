// Sudoku as exact cover: an option, the four families, and the clues.

import { button, classes, count, having, inWords, make } from "../../dom.js";
import { EXAMPLES, example } from "../examples.js";
import { Matrix } from "../matrix.js";
import { coverage, gridOf, loadModel, named, sourceOf } from "../model.js";
import { Overview } from "../overview.js";
import { abreast, boardFor, cycler, prose, quoted, toggle } from "../parts.js";
import { Replay } from "../replay.js";

/** @import { Model } from "../model.js" */
/** @import { Stage, Step } from "../parts.js" */

const EMPTY = ".".repeat(16);

/** The empty 4×4's matrix, with what the first few of the example's clues do to it.
 * @param {Stage} stage @param {number} clues */
async function withClues({ signal }, clues) {
  let seen = 0;
  const text = EXAMPLES.four.text.replace(/\d/g, (clue) => {
    seen += 1;
    return seen <= clues ? clue : ".";
  });
  return loadModel(await sourceOf(text), { full: true, signal });
}

/** The first solution that the search finds when only some families of items are demanded.
 * @param {Stage} stage @param {Model} model @param {string[]} families */
async function solveWith({ signal }, { items, options }, families) {
  const line = (/** @type {number[]} */ some) => some.filter((item) => families.includes(items[item].family)).map((item) => items[item].name).join(" ");
  const text = [[...items.keys()], ...options.map((option) => option.items)].map(line).join("\n");
  const replay = new Replay(await loadModel(await sourceOf(text, { kind: "cover" }), { signal }), "first", signal);
  await replay.goTo([Infinity, 0]);
  return replay.solution ?? [];
}

/** Each family, and what to say once it has been added. */
const FAMILIES = [
  ["cell", "With only the 16 *cell* items, the search just fills each cell once. Nothing forbids a repeat."],
  ["row", "The 16 *row* items, such as `r1#3`, give each row each symbol once. The columns still repeat."],
  ["column", "The 16 *column* items, such as `c2#3`, do the same for the columns. Only the boxes are wrong."],
  ["box", "With the 16 *box* items it is a Sudoku. The exact covers of this matrix are precisely the solved grids. That is the *reduction*."],
];

/** @type {Step[]} */
export const REDUCTION = [
  {
    id: "option",
    title: "A move is an option",
    text: [
      "Now Sudoku. Its options are its moves: `r1c2=3` means “write 3 in row 1, column 2”. A 4×4 has 16 × 4 = 64 of them.",
      "Its items are the demands that a solved grid meets exactly once, such as `r1#3`, “row 1 has its 3”. Each move meets four.",
    ],
    task: "Find the option that covers both `r2#4` and `c3#4`: choose a cell, and a symbol.",
    async build(stage) {
      const model = await loadModel(await sourceOf(EMPTY), stage);
      const { items, options } = model;
      const goal = ["r2#4", "c3#4"].map((name) => named(items, name));
      let value = 3;
      const board = boardFor(model, () => queueMicrotask(draw));
      const keys = board.symbols.map((symbol, at) => button(symbol, () => {
        value = at + 1;
        draw();
      }));
      const card = having(make("div", "demands card"), { ariaLive: "polite" });
      const draw = () => {
        const option = options.findIndex((each) => each.cell === board.cursor && each.value === value);
        board.draw(gridOf(model, [option]));
        keys.forEach((key, at) => (key.ariaPressed = String(at + 1 === value)));
        card.replaceChildren(prose(`The option \`${options[option].name}\` covers these items:`), ...options[option].items.map((item) =>
          make("div", `demand family-${items[item].family}`, make("b", "", items[item].name), items[item].meaning ?? "")));
        const isFound = goal.every((item) => options[option].items.includes(item));
        if (isFound) stage.say(`Yes: \`${options[option].name}\` gives row 2 its 4, and column 3 its 4. Any other 4 in row 2 would cover \`r2#4\` a second time.`, "good");
        else stage.say("");
      };
      board.cursor = 1;
      board.root.addEventListener("click", (event) => {
        if (board.cellAt(event) >= 0) board.cursor = board.cellAt(event);
        draw();
      });
      draw();
      const pad = having(make("div", "keys", ...keys), { role: "group", ariaLabel: "Symbols" });
      return { parts: [abreast(make("div", "beside", board.root, pad), card)], board };
    },
  },
  {
    id: "families",
    title: "Four families of items",
    text: [
      "Each rule of Sudoku is one *family* of items. Here is the whole matrix, with a row for each of the 64 options and a dot for each 1.",
      "The search knows nothing of Sudoku. It only covers the columns that it is given, and the grid shows what it finds.",
    ],
    task: "Add the families one at a time, and watch the repeats go.",
    async build(stage) {
      const model = await loadModel(await sourceOf(EMPTY), stage);
      const [board, overview] = [boardFor(model), new Overview(model)];
      const solutions = await Promise.all(FAMILIES.map((_, last) => solveWith(stage, model, FAMILIES.slice(0, last + 1).map(([name]) => name))));
      const add = cycler([...FAMILIES.slice(1).map(([name]) => `Add the ${name} family`), "Start again"], (last) => {
        const [chosen, times] = [solutions[last], coverage(model, solutions[last])];
        const clashes = chosen.map((option) => model.options[option]).filter((option) => option.items.some((item) => times[item] > 1));
        board.draw(gridOf(model, chosen).map((look, cell) => ({ ...look, conflict: clashes.some((option) => option.cell === cell) })), false);
        const isDemanded = (/** @type {number} */ item) => FAMILIES.findIndex(([name]) => name === model.items[item].family) <= last;
        overview.draw({ column: (item) => classes({ absent: !isDemanded(item) }) });
        stage.say(FAMILIES[last][1], clashes.length ? "" : "good");
      });
      return { parts: [abreast(board.root, overview.root), add] };
    },
  },
  {
    id: "clue",
    title: "What a clue removes",
    text: [
      "A clue is an option that has been chosen for you. The clue `r1c2=4` covers its four items, so they need no more thought.",
      "Any other option that covers one of them would overlap it, and is ruled out. Here are a few rows and columns of the matrix.",
    ],
    task: "Press every row that the clue rules out.",
    async build(stage) {
      const model = await withClues(stage, 1);
      const { items, options } = model;
      const clue = options.findIndex((option) => option.fate === "clue");
      const rows = [clue, ...["r1c2=1", "r1c3=1", "r1c3=4", "r2c1=4", "r2c3=4", "r3c2=4"].map((name) => named(options, name))];
      const columns = [...options[clue].items, ...["r1c3", "r2#4"].map((name) => named(items, name))].sort((a, b) => a - b);
      const ruledOut = rows.filter((option) => options[option].fate === "removed");
      /** @type {Set<number>} */ const picked = new Set();
      const board = boardFor(model);
      const draw = () => {
        const looks = gridOf(model, [], (option) => rows.includes(option));
        const struckIn = (/** @type {number} */ cell) => [...picked].filter((each) => options[each].cell === cell).map((each) => options[each].value ?? 0);
        board.draw(looks.map((look, cell) => ({ ...look, struck: struckIn(cell) })), false);
        matrix.draw({
          row: (option) => classes({ chosen: option === clue, "lit struck": picked.has(option) }),
          column: (item) => classes({ current: items[item].fate === "removed" }),
        });
      };
      const onPick = (/** @type {number} */ option) => {
        const [name] = quoted(options, [option]);
        const shared = options[option].items.filter((item) => items[item].fate === "removed");
        if (option === clue) return stage.say("That is the clue itself.");
        if (shared.length === 0) return stage.say(`${name} shares no item with the clue, so it stays.`, "bad");
        toggle(picked, option);
        draw();
        const all = options.filter((each) => each.fate === "removed").length;
        if (picked.size === ruledOut.length) stage.say(`That is all of them here. In the whole matrix, this one clue rules out ${count(all, "option")}.`, "good");
        else stage.say(`${name} shares ${inWords(quoted(items, shared))} with the clue. ${ruledOut.length - picked.size} to go.`);
      };
      const matrix = new Matrix(model, { rows, columns, onPick });
      draw();
      return { parts: [abreast(board.root, matrix.root)] };
    },
  },
  {
    id: "clues",
    title: "The puzzle’s own matrix",
    text: [
      "Every 4×4 starts from the same matrix. Each clue crosses out its four columns, here in grey, and the rows that overlap it, which fade.",
      "The rows that are left are the pencil marks that a person would write. They are all that the search gets to see.",
    ],
    task: "Add the clues one at a time, and then take away what is crossed out.",
    async build(stage) {
      const total = EXAMPLES.four.text.replaceAll(".", "").length;
      const models = await Promise.all(Array.from({ length: total + 1 }, (_, clues) => withClues(stage, clues)));
      const rest = new Overview(await loadModel(await example("four"), stage));
      const [board, whole] = [boardFor(models[0]), new Overview(models[0])];
      const pictures = abreast();
      const add = cycler([...Array(total).fill("Add a clue"), "Take away what is crossed out", "Start again"], (state) => {
        const clues = Math.min(state, total);
        const { items, options } = models[clues];
        board.draw(gridOf(models[clues], [], (option) => options[option].fate === "kept"), false);
        whole.draw({
          row: (option) => classes({ chosen: options[option].fate === "clue", out: options[option].fate === "removed" }),
          column: (item) => classes({ out: items[item].fate === "removed" }),
        });
        rest.draw({});
        pictures.replaceChildren(board.root, state > total ? rest.root : whole.root);
        const [rows, columns] = [options, items].map((all) => all.filter((each) => each.fate === "kept").length);
        if (state > total) stage.say(`This is the puzzle’s own matrix: ${rows} options and ${columns} items. To solve the puzzle is to find an exact cover of it.`, "good");
        else stage.say(`With ${count(clues, "clue")}, ${count(items.length - columns, "column")} are crossed out. ${rows} options and ${columns} items are left.`);
      });
      return { parts: [pictures, add] };
    },
  },
];
