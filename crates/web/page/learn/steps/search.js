// The search: a dead end, the way back, and why the choice of item matters.

import { ask } from "../../ask.js";
import { count, having, make, setVariables } from "../../dom.js";
import { example } from "../examples.js";
import { loadModel } from "../model.js";
import { searchScene } from "../parts.js";
import { gridPicture, isDeadEnd, matrixPicture } from "../pictures.js";
import { BY_CHOICE, Replay } from "../replay.js";

/** @import { Stage, Step } from "../parts.js" */

/** @param {Stage} stage */
async function sevenScene(stage) {
  const model = await loadModel(await example("seven"), stage);
  return searchScene(stage, model, [matrixPicture(model)]);
}

/** @type {Step[]} */
export const SEARCH = [
  {
    id: "search",
    title: "Search, and a dead end",
    text: [
      "Back to the seven items. The search, Knuth’s *Algorithm X*, does two things over and over.",
      "It *chooses* the item with the fewest options left. Then it *tries* one of them, and crosses out the columns which that covers and the rows that overlap it. A smaller problem is left.",
    ],
    task: "Step forward until the search is stuck. Try to foresee each step.",
    async build(stage) {
      const scene = await sevenScene(stage);
      scene.player.onDraw = ({ replay, told }) => {
        const [item] = replay.model.items.slice(told?.item ?? Infinity);
        if (isDeadEnd(told)) stage.say(`Column \`${item.name}\` must still be covered, but all of its rows are crossed out. Nothing added now can help: this is a *dead end*.`, "good");
        else if (told?.event === "choose" && told.branches === 1) stage.say(`Only one row is left for \`${item.name}\`, so it is forced.`);
        else if (told?.event === "choose") stage.say(`One of the rows of \`${item.name}\` must be right. The search cannot tell which, so it will *guess*.`);
        else stage.say(told?.event === "try" ? "Which column has the fewest rows left now?" : "");
      };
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
      player.onDraw = ({ replay, told }) => {
        if (told?.event === "solution") stage.say("No column is left, so the chosen rows are an exact cover: the one that you found by hand.", "good");
        else if (told?.event === "undo") stage.say(replay.chosen.size ? "The matrix is as it was before that option." : "The whole matrix is back, just as it was.");
        else stage.say("");
      };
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
      /** @type {{rule: string, nodes: number}[]} */
      const work = (await ask("compare", model.source, stage.signal)).filter((/** @type {{rule: string}} */ { rule }) => rule !== "cell");
      const { player, parts } = await searchScene(stage, model, [gridPicture(model)], "first");
      const start = (/** @type {string | null} */ rule) => {
        if (!work.some((each) => each.rule === rule)) return;
        player.replay = new Replay(model, `${rule}`, stage.signal);
        for (const radio of rules.querySelectorAll("input")) radio.checked = radio.value === rule;
        return player.goTo([0, 0]);
      };
      const rules = make("fieldset", "rules card", make("legend", "", "Branch on"), ...work.map(({ rule, nodes }) => {
        const [radio, bar] = [having(make("input"), { type: "radio", name: "rule", value: rule, checked: rule === "first" }), make("i")];
        radio.addEventListener("change", () => start(rule));
        setVariables(bar, { share: nodes / work[0].nodes });
        return make("label", "", radio, make("span", "", new Map(model.rules).get(rule) ?? rule), make("b", "", `${count(nodes - 1, "step")} in all`), bar);
      }));
      parts[1].append(rules);
      player.speed = 3;
      player.onDraw = ({ replay, told }) => {
        if (isDeadEnd(told)) stage.say("A guess went wrong. Taking the cells in order means guessing while a forced move waits elsewhere.");
        else if (replay.rule === "item" && (told?.event === "solution" || replay.isOver)) stage.say("Not one guess. Hard puzzles still need some: Explore has a 6×6 and a 9×9 with dead ends.", "good");
        else stage.say("");
      };
      return { player, parts, start };
    },
  },
];
