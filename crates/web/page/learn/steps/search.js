// The search: a dead end, the way back, and why the choice of item matters.

import { ask } from "../../ask.js";
import { count, having, make, setVariables } from "../../dom.js";
import { example } from "../examples.js";
import { loadModel } from "../model.js";
import { quoted, searchScene } from "../parts.js";
import { gridPicture, isDeadEnd, matrixPicture } from "../pictures.js";
import { BY_CHOICE, Replay } from "../replay.js";

/** @import { Stage, Step } from "../parts.js" */
/** @import { Moment } from "../replay.js" */

/** @param {Stage} stage */
async function sevenScene(stage) {
  const model = await loadModel(await example("seven"), stage);
  return searchScene(stage, model, [matrixPicture(model)]);
}

/** What the matrix of the seven items shows at this moment. @param {Moment} moment */
function commentOn({ replay, told, marked, isCrossedOut }) {
  const { items } = replay.model;
  const left = [...items.keys()].filter((item) => !isCrossedOut(item));
  const column = told?.item === undefined ? "" : `\`${items[told.item].name}\``;
  switch (told?.event) {
    case undefined:
    case "try":
      if (left.length === 0) return "Every column is crossed out. What does that mean?";
      if (left.length === 1) return `Only column ${quoted(items, left)[0]} is left. Has it a row?`;
      if (replay.rule === "solver") return "Which column has the fewest rows? In the search that your link holds, a tie need not go to the leftmost.";
      return `Of the ${left.length} columns that are left, which is the leftmost with the fewest rows?`;
    case "choose":
      if (told.branches === 0) return `Column ${column} must still be covered, but all of its rows are crossed out. Nothing added now can help: this is a *dead end*.`;
      if (told.branches === 1) return `Only one row is left for ${column}, so it is forced.`;
      return `A solution needs one of the ${told.branches} rows of ${column}. The search cannot tell which, so it will *guess*.`;
    case "undo":
      return marked.size ? "The matrix is as it was before that row was tried." : "Nothing is crossed out: the whole matrix is back.";
    case "solution":
      return "Every column is crossed out, so the green rows are an exact cover: the one that you found by hand.";
    default:
      return "";
  }
}

/** What a Sudoku's search shows at this moment about its rule. @param {Moment} moment @returns {[string, ("" | "good")?]} */
function commentOnRule({ replay, told, isLeft, isCrossedOut }) {
  const { items } = replay.model;
  if (isDeadEnd(told)) return ["This cell has no option left, so an earlier guess was wrong."];
  if (told?.event === "choose" && replay.guesses.at(-1)?.choice === told) {
    const single = items.find(({ options }, item) => !isCrossedOut(item) && options.filter(isLeft).length === 1);
    return [single ? `A needless guess: \`${single.name}\` has only one option left, and that move is forced.` : "A guess."];
  }
  const isSolved = told?.event === "solution" || replay.isOver;
  const blanks = items.filter(({ family }) => family === "cell").length;
  if (isSolved && replay.rule === "item" && told?.step === blanks) {
    return [`Not one guess: ${blanks} steps for ${blanks} blanks. Hard puzzles still need some: Explore has a 6×6 and a 9×9 with dead ends.`, "good"];
  }
  return [""];
}

/** @type {Step[]} */
export const SEARCH = [
  {
    id: "search",
    title: "Search, and a dead end",
    text: [
      "Back to the seven items. The search, Knuth’s *Algorithm X*, does two things over and over.",
      "It *chooses* the column with the fewest rows left; of several, the leftmost. Then it *tries* its top row, and crosses out that row’s columns and the rows that overlap it. A smaller problem is left.",
    ],
    task: "Step forward until the search is stuck. Try to foresee each step.",
    async build(stage) {
      const scene = await sevenScene(stage);
      scene.player.onDraw = (moment) => stage.say(commentOn(moment), isDeadEnd(moment.told) ? "good" : "");
      return scene;
    },
  },
  {
    id: "back",
    title: "The way back",
    text: [
      "At a dead end the search takes back its latest option, which brings back all that it crossed out. It goes on backing up until it comes to a choice with a row that it has not tried.",
      "This is *backtracking*. It misses nothing, since some row must cover each chosen item, and it tries them all.",
    ],
    task: "Step on from the dead end, as far as a solution.",
    async build(stage) {
      const scene = await sevenScene(stage);
      const { player } = scene;
      while (!isDeadEnd(player.replay.latest(BY_CHOICE)) && !player.replay.isOver) await player.replay.forward(BY_CHOICE);
      player.onDraw = (moment) => stage.say(commentOn(moment), moment.told?.event === "solution" ? "good" : "");
      return scene;
    },
  },
  {
    id: "choose",
    title: "Choosing well",
    text: [
      "The same search solves a Sudoku. Any item would do to branch on, but the choice decides how much is guessed.",
      "A column with one row left is what players call a *single*. Taking the shortest column finds every single, and spots a dead end at once.",
    ],
    task: "Run to a dead end with the first rule. Then change to the other, and run to the solution.",
    async build(stage) {
      const model = await loadModel(await example("sparse"), stage);
      /** @type {{rule: string, steps: number}[]} */
      const all = await ask("compare", model.source, stage.signal);
      const work = all.filter(({ rule }) => rule === "first" || rule === "item");
      const { player, parts } = await searchScene(stage, model, [gridPicture(model)], "first");
      const start = (/** @type {string | null} */ rule) => {
        if (!work.some((each) => each.rule === rule)) return;
        player.replay = new Replay(model, `${rule}`, stage.signal);
        for (const radio of rules.querySelectorAll("input")) radio.checked = radio.value === rule;
        return player.goTo([0, 0]);
      };
      const rules = make("fieldset", "rules card", make("legend", "", "Branch on"), ...work.map(({ rule, steps }) => {
        const [radio, bar] = [having(make("input"), { type: "radio", name: "rule", value: rule, checked: rule === "first" }), make("i")];
        radio.addEventListener("change", () => start(rule));
        setVariables(bar, { share: steps / work[0].steps });
        return make("label", "", radio, make("span", "", new Map(model.rules).get(rule) ?? rule), make("b", "", `${count(steps, "step")} in all`), bar);
      }));
      parts[1].append(rules);
      player.speed = 3;
      player.onDraw = (moment) => stage.say(...commentOnRule(moment));
      return { player, parts, start };
    },
  },
];
