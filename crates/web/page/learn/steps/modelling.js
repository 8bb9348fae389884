// The last part: the student makes a reduction, twice, and then sees where searching is the wrong tool.

import { ask, busyWith, isCancellation } from "../../ask.js";
import { button, capitalised, classes, count, having, make, reasonOf } from "../../dom.js";
import { pack } from "../../packing.js";
import { judge, problemOf, sourceOfProblem } from "../judge.js";
import { loadModel } from "../model.js";
import { abreast, cycler, prose } from "../parts.js";
import { isDeadEnd } from "../pictures.js";
import { ACROSS, DOMINOES, QUEENS, UPRIGHT, nameOf, placements, squaresOf } from "../puzzles.js";
import { BY_CHOICE, Replay } from "../replay.js";
import { drawTiles } from "../tiles.js";

/** @import { Judgement, Problem } from "../judge.js" */
/** @import { Stage, Step } from "../parts.js" */
/** @import { Choices, Puzzle } from "../puzzles.js" */

/** The most solutions that are drawn in a row. */
const DRAWN = 11;

/** The buttons that make a model. @param {Puzzle} puzzle @param {Choices} choices @param {() => void} onChange */
function modelForm(puzzle, choices, onChange) {
  /** @type {[HTMLElement, () => boolean][]} */ const switches = [];
  const showChoices = () => {
    for (const [element, isOn] of switches) element.ariaPressed = String(isOn());
  };
  /** @param {string} label @param {() => boolean} isOn @param {() => void} change */
  const makeSwitch = (label, isOn, change) => {
    const element = button(label, () => {
      change();
      showChoices();
      onChange();
    });
    switches.push([element, isOn]);
    return element;
  };
  const kinds = Object.keys(puzzle.kinds).map((kind) => makeSwitch(kind, () => choices.kinds.includes(kind), () => {
    choices.kinds = choices.kinds.includes(kind) ? choices.kinds.filter((each) => each !== kind) : [...choices.kinds, kind];
  }));
  const families = puzzle.families.map((family) => {
    const uses = puzzle.uses.map((use) => {
      const element = makeSwitch(use, () => (choices.uses[family] ?? "no items") === use, () => (choices.uses[family] = use));
      return having(element, { ariaLabel: `${family}: ${use}` });
    });
    return make("div", "uses", make("span", "", capitalised(family)), ...uses);
  });
  showChoices();
  const [options, items] = [make("h3", "", "Options: what may be chosen?"), make("h3", "", "Items: what is to be covered?")];
  return make("div", "model card", options, make("div", "kinds", ...kinds), items, ...families);
}

/** What to say of a model. @param {Puzzle} puzzle @param {Judgement} judgement */
function verdictInWords({ noun }, { verdict, allowed, flaw }) {
  if (verdict === "allows too much") return `Your model allows this “solution”, but ${flaw?.words}.`;
  if (verdict === "misses one") return `This is a true ${noun}, but your model misses it: ${flaw?.words}.`;
  return `Your model allows all ${allowed.length} true ${noun}s, and nothing else. You have made a reduction.`;
}

/** The size of a model, a link to its search, and what it allows.
 * @param {Puzzle} puzzle @param {Problem} problem @param {Judgement} judgement */
async function gallery(puzzle, { primary, secondary, options }, { source, allowed, complete }) {
  const size = `${count(options.length, "option")}, such as \`${options[0].items.join(" ")}\`, and ${count(primary.length + secondary.length, "item")}.`;
  const number = `${complete ? "" : "at least "}${count(allowed.length, "solution")}`;
  const words = prose(`${size} The solver finds ${number}${allowed.length > DRAWN ? `, of which ${DRAWN} are drawn` : ""}. `);
  words.append(having(make("a", "", "Watch it search"), { href: `#explore?${new URLSearchParams({ source: await pack(source) })}` }));
  const pictures = allowed.slice(0, DRAWN).map((pieces) => {
    const flaw = puzzle.flaw(pieces);
    const label = flaw ? "A solution that breaks the puzzle" : `A true ${puzzle.noun}`;
    return make("div", classes({ flawed: flaw }), drawTiles(squaresOf(puzzle.height, puzzle.width), label, { pieces }));
  });
  return [words, make("div", "thumbnails", ...pictures)];
}

/** A step in which the student models a puzzle. The model is kept while the page is open.
 * @param {Puzzle} puzzle @returns {Step["build"]} */
function modelling(puzzle) {
  /** @type {Choices} */ const choices = { kinds: [], uses: {} };
  const board = squaresOf(puzzle.height, puzzle.width);
  return async (stage) => {
    const [example, results] = [make("div", "example"), make("div", "results")];
    let latest = new AbortController();

    const run = async (/** @type {AbortSignal} */ signal) => {
      const problem = problemOf(puzzle, choices);
      if (problem.options.length === 0) {
        example.replaceChildren(drawTiles(board, "The empty board", {}));
        results.replaceChildren();
        if (choices.kinds.length === 0) stage.say(problem.primary.length ? "Now give the solver some options to choose from." : "");
        else stage.say("The solver tries an option only to cover an item that must be covered exactly once. None of your options has such an item yet.");
        return;
      }
      const judgement = await judge(puzzle, problem, signal);
      const parts = await gallery(puzzle, problem, judgement);
      signal.throwIfAborted();
      const words = verdictInWords(puzzle, judgement);
      example.replaceChildren(drawTiles(board, words, { pieces: judgement.example, marked: judgement.flaw?.squares }));
      results.replaceChildren(...parts);
      stage.say(words, judgement.verdict === "right" ? "good" : "bad");
    };
    const runAfresh = () => {
      latest.abort();
      latest = new AbortController();
      const signal = AbortSignal.any([latest.signal, stage.signal]);
      return busyWith(run(signal)).catch((error) => {
        if (signal.aborted) return;
        example.replaceChildren();
        results.replaceChildren();
        stage.say(isCancellation(error) ? "The solver was cancelled. Press a choice to run it again." : reasonOf(error), "bad");
      });
    };
    await runAfresh();
    return { parts: [abreast(modelForm(puzzle, choices, runAfresh), example), results] };
  };
}

/** A square board without two opposite corners: the steps that its search takes, and its first dead end.
 * @param {Stage} stage @param {number} side */
async function searchMutilated({ signal }, side) {
  const board = squaresOf(side, side).slice(1, -1);
  const options = placements(board, "domino", ACROSS, UPRIGHT).map((piece) => ({ piece, items: piece.squares.map(nameOf) }));
  const source = await sourceOfProblem({ primary: board.map(nameOf), secondary: [], options }, "A mutilated board");
  const replay = new Replay(await loadModel(source, { signal }), "item", signal);
  await replay.goTo([0, 0]);
  while (!isDeadEnd(replay.latest(BY_CHOICE)) && !replay.isOver) await replay.forward(BY_CHOICE);
  /** @type {{steps: number, complete: boolean}} */
  const { steps, complete } = await ask("solutions", source, signal);
  const pieces = [...replay.chosen].map((option) => options[option].piece);
  return { side, board, source, steps, complete, pieces, stuck: board[replay.latest(BY_CHOICE)?.item ?? 0] };
}

/** @type {Step[]} */
export const MODELLING = [
  {
    id: "dominoes",
    title: "Your turn: dominoes",
    text: [
      "Tile this board with dominoes: no gaps, and no overlaps. You will not solve it. You will describe it, and the solver will.",
      "Ask two questions. What choices does a tiling make? Those are the options. What must happen exactly once? Those are the items. An option covers every item that it touches.",
    ],
    task: "Choose options and items until your model allows every tiling, and nothing else.",
    build: modelling(DOMINOES),
  },
  {
    id: "queens",
    title: "Your turn: four queens",
    text: [
      "Put four queens on this board so that no two share a row, a column or a diagonal.",
      "You will need one new thing. An item that must be covered exactly once is *primary*. A *secondary* item is covered at most once: it may stay empty, but it still keeps two options apart.",
    ],
    task: "Make a model. Which lines must hold a queen, and which only may?",
    build: modelling(QUEENS),
  },
  {
    id: "mutilated",
    title: "When searching is slow",
    text: [
      "Cut two opposite corners from a board. Can dominoes tile the rest? Your model still fits, and the search always finds the answer in the end.",
      "But it never learns *why* it fails, so it fails in the same way again and again. `quadrille cover --explain` looks for a reason instead.",
    ],
    task: "Search larger and larger boards. Then ask why.",
    async build(stage) {
      const searches = await Promise.all([4, 6, 8].map((side) => searchMutilated(stage, side)));
      const largest = searches[searches.length - 1];
      /** @type {number[]} */
      const colouring = await ask("colouring", largest.source, stage.signal);
      const [example, tally] = [make("div", "example"), make("div", "tally card")];
      const next = cycler(["Search the 6×6", "Search the 8×8", "Ask why", "Start again"], (state) => {
        tally.replaceChildren(...searches.slice(0, state + 1).map(({ side, steps, complete }) =>
          prose(`*${side}×${side}:* ${complete ? "no tiling" : "undecided"}, ${count(steps, "step")}`)));
        if (state < searches.length) {
          const { side, board, pieces, stuck } = searches[state];
          const words = `Here is the first dead end on the ${side}×${side}: after ${pieces.length} dominoes, none fits on the marked square.`;
          example.replaceChildren(drawTiles(board, words, { pieces, marked: [stuck] }));
          stage.say(words);
          return;
        }
        const weights = new Map(largest.board.map((square, item) => [nameOf(square), colouring[item]]));
        const [dark, light] = [1, -1].map((weight) => colouring.filter((each) => each === weight).length);
        const words = `Every domino covers one square of +1 and one of −1. But there are ${dark} of the first kind and ${light} of the second, so no tiling exists.`;
        example.replaceChildren(drawTiles(largest.board, words, { weights }));
        tally.append(prose("*Colouring:* no tiling, no search"));
        stage.say(`${words} That ends the lesson. In *Explore*, try a problem of your own.`, "good");
      });
      return { parts: [abreast(example, tally), next] };
    },
  },
];
