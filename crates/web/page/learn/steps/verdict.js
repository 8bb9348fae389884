// The verdict: a second solution, a variant, and some questions.

import { count } from "../../dom.js";
import { example } from "../examples.js";
import { loadModel } from "../model.js";
import { Overview } from "../overview.js";
import { abreast, cycler, quiz, searchScene } from "../parts.js";
import { gridPicture, overviewPicture } from "../pictures.js";
import { BY_CHOICE, Replay } from "../replay.js";

/** @import { Step } from "../parts.js" */

/** @type {[string, [string, string, boolean?][]][]} */
const QUESTIONS = [
  ["In a Sudoku’s matrix, what is a row?", [
    ["A row of the grid", "No: a row of the grid has items, such as `r1#3`, and those are columns."],
    ["One symbol in one cell", "Yes: each row is a move, such as `r1c2=3`.", true],
    ["One solution", "No: a solution is a set of rows, one for each cell."],
  ]],
  ["Why can no exact cover have two 3s in row 1?", [
    ["The search checks each row", "No: the search knows nothing of Sudoku. Only the columns carry the rules."],
    ["The clues forbid it", "No: it cannot happen even in an empty grid."],
    ["Both would cover r1#3", "Yes: and each item must be covered exactly once.", true],
  ]],
  ["How does an unlinked node find its way back?", [
    ["Its own links were never changed", "Yes: and they are still right, since in each list the last node out is the first one back.", true],
    ["The list was copied first", "No: nothing is copied, which is why it is fast."],
    ["It searches the list", "No: relinking is just two assignments."],
  ]],
];

/** @type {Step[]} */
export const VERDICT = [
  {
    id: "second",
    title: "Is there another?",
    text: [
      "A proper puzzle has exactly one solution, and finding one does not show that. So the search treats it as it would a dead end: it backs up, and goes on.",
      "If it runs out of choices, the solution is *unique*. If it finds a second, it can stop, since a third would not change the verdict.",
    ],
    task: "Run to the first solution, and then go on. Is this puzzle a proper one?",
    async build(stage) {
      const model = await loadModel(await example("twice"), stage);
      const scene = await searchScene(stage, model, [gridPicture(model), overviewPicture(model)]);
      scene.player.speed = 3;
      scene.player.onDraw = ({ replay, told }) => {
        if (replay.isOver) stage.say("It is not. Both grids keep every clue and every rule, so no reasoning could choose between them.", "good");
        else if (told?.event !== "solution") stage.say("");
        else if (told.number === 2) stage.say("A second solution. Take one more step for the verdict.");
        else stage.say("A full grid, but it rests on a guess whose other branch has not been tried. Go on.");
      };
      return scene;
    },
  },
  {
    id: "variant",
    title: "A new rule is more columns",
    text: [
      "In *diagonal* Sudoku, each long diagonal also has every symbol once. That is one more family of demands, such as `d1#3`: “diagonal 1 has its 3”.",
      "The options on a diagonal get one more 1. The search and its links do not change at all.",
    ],
    task: "This is the puzzle with two solutions. Add the diagonals.",
    async build(stage) {
      const cases = await Promise.all(["twice", "diagonal"].map(async (name) => {
        const source = await example(name);
        const [model, whole] = await Promise.all([loadModel(source, stage), loadModel(source, { full: true, signal: stage.signal })]);
        const replay = new Replay(model, "item", stage.signal);
        await replay.goTo([Infinity, 0]);
        const [grid, overview] = [gridPicture(model), new Overview(whole)];
        grid.draw(replay.moment(BY_CHOICE));
        overview.draw({});
        return { parts: [grid.root, overview.root], items: whole.items.length, verdict: replay.latest()?.verdict };
      }));
      const pictures = abreast();
      const add = cycler(["Add the diagonals", "Take the diagonals away"], (shown) => {
        const { parts, items, verdict } = cases[shown];
        pictures.replaceChildren(...parts);
        const found = verdict === "unique" ? "exactly one solution" : "two solutions, which differ in the marked cells";
        stage.say(`With ${count(items, "column")}${shown ? `, ${items - cases[0].items} of them new,` : ""} the search finds ${found}.`, shown ? "good" : "");
      });
      return { parts: [pictures, add] };
    },
  },
  {
    id: "review",
    title: "In your own words",
    text: [
      "Moves are rows, and demands are columns. A solved grid is a set of rows that covers each column once.",
      "The search covers the shortest column first, and backs out of dead ends. Backing out is cheap, because an unlinked node remembers its place.",
    ],
    task: "Answer the three questions.",
    async build(stage) {
      const answered = new Set();
      const quizzes = QUESTIONS.map(([question, answers]) => quiz(question, answers, (reply, isRight) => {
        if (isRight) answered.add(question);
        else answered.delete(question);
        if (answered.size < QUESTIONS.length) stage.say(reply, isRight ? "" : "bad");
        else stage.say(`${reply} That is the whole method. Next, use it on a puzzle that is not Sudoku.`, "good");
      }));
      return { parts: quizzes };
    },
  },
];
