// A student's model of a puzzle: written in Knuth's format, run by the solver, and compared with
// the puzzle's own rules.

import { ask } from "../ask.js";
import { sourceOf } from "./model.js";
import { FAMILIES, squaresOf } from "./puzzles.js";

/** @import { Choices, Flaw, Piece, Puzzle, Square, Use } from "./puzzles.js" */
/** @import { Source } from "../open.js" */

/**
 * @typedef {object} Problem A model as exact cover.
 * @property {string[]} primary
 * @property {string[]} secondary
 * @property {{piece: Piece, items: string[]}[]} options
 *
 * @typedef {object} Judgement
 * @property {Source} source The problem, as the solver was given it.
 * @property {Piece[][]} allowed The solutions that the solver found.
 * @property {boolean} complete Whether those are all.
 * @property {"right" | "allows too much" | "misses one"} verdict
 * @property {Piece[]} example A solution that shows the verdict.
 * @property {Flaw} [flaw] Why the puzzle, or else the model, refuses the example.
 */

/** The solutions of each puzzle's right model, once the solver has listed them. @type {Map<Puzzle, Piece[][]>} */
const trueSolutions = new Map();

/** @param {Puzzle} puzzle @param {Choices} choices @returns {Problem} */
export function problemOf(puzzle, { kinds, uses }) {
  const families = (/** @type {Use} */ use) => puzzle.families.filter((family) => uses[family] === use);
  const itemsOn = (/** @type {Square[]} */ squares, /** @type {string[]} */ some) =>
    [...new Set(some.flatMap((family) => squares.map(FAMILIES[family])))];
  const board = squaresOf(puzzle.height, puzzle.width);
  const [primary, secondary] = [itemsOn(board, families("exactly once")), itemsOn(board, families("at most once"))];

  const inUse = [...families("exactly once"), ...families("at most once")];
  const pieces = Object.keys(puzzle.kinds).filter((kind) => kinds.includes(kind)).flatMap((kind) => puzzle.kinds[kind]);
  // An empty square settles that square, but puts nothing in its row, column or diagonals.
  const options = pieces.map((piece) => ({
    piece,
    items: itemsOn(piece.squares, piece.shape === "blank" ? inUse.filter((family) => family === "squares") : inUse),
  }));
  // The search branches only on primary items, so it would never try an option that has none.
  return { primary, secondary, options: options.filter(({ items }) => items.some((item) => primary.includes(item))) };
}

/** A problem in Knuth's format. @param {Problem} problem @param {string} name */
export function sourceOfProblem({ primary, secondary, options }, name) {
  const lines = [secondary.length ? [...primary, "|", ...secondary] : primary, ...options.map(({ items }) => items)];
  return sourceOf(lines.map((line) => line.join(" ")).join("\n"), { kind: "cover", name });
}

/** @param {Problem} problem @param {string} name @param {AbortSignal} [signal] */
async function solve(problem, name, signal) {
  const source = await sourceOfProblem(problem, name);
  /** @type {{solutions: number[][], complete: boolean}} */
  const { solutions, complete } = await ask("solutions", source, signal);
  return { source, complete, allowed: solutions.map((options) => options.map((option) => problem.options[option].piece)) };
}

/** Why a true solution is not an exact cover in a model, unless it is one.
 * @param {Puzzle} puzzle @param {Problem} problem @param {Piece[]} solution @returns {Flaw | undefined} */
function refusal(puzzle, { primary, secondary, options }, solution) {
  const lacking = solution.find((piece) => !options.some((option) => option.piece === piece));
  if (lacking) return { words: "it has no option for the marked piece", squares: lacking.squares };

  const taken = solution.flatMap(({ squares }) => squares.map(FAMILIES.squares));
  const isUsed = (/** @type {Piece} */ piece) =>
    (piece.shape === "blank" ? !taken.includes(FAMILIES.squares(piece.squares[0])) : solution.includes(piece));
  const covered = options.filter(({ piece }) => isUsed(piece)).flatMap(({ items }) => items);
  for (const item of [...primary, ...secondary]) {
    const times = covered.filter((each) => each === item).length;
    const isPartOfItem = (/** @type {Square} */ square) => Object.values(FAMILIES).some((itemOf) => itemOf(square) === item);
    const squares = squaresOf(puzzle.height, puzzle.width).filter(isPartOfItem);
    if (times > 1) return { words: `${times} pieces cover the marked item \`${item}\`, and you allow only one`, squares };
    if (times === 0 && primary.includes(item)) return { words: `no piece covers the marked item \`${item}\`, and you demand one`, squares };
  }
  return undefined;
}

/** Runs a problem that has at least one option. @param {Puzzle} puzzle @param {Problem} problem
 * @param {AbortSignal} [signal] @returns {Promise<Judgement>} */
export async function judge(puzzle, problem, signal) {
  const found = await solve(problem, puzzle.title, signal);
  // The solver lists far more solutions than either puzzle has. So if it stops early, one of them is wrong.
  const wrong = found.allowed.find(puzzle.flaw);
  if (wrong) return { ...found, verdict: "allows too much", example: wrong, flaw: puzzle.flaw(wrong) };

  if (!trueSolutions.has(puzzle)) trueSolutions.set(puzzle, (await solve(problemOf(puzzle, puzzle.answer), puzzle.title, signal)).allowed);
  for (const solution of trueSolutions.get(puzzle) ?? []) {
    const flaw = refusal(puzzle, problem, solution);
    if (flaw) return { ...found, verdict: "misses one", example: solution, flaw };
  }
  return { ...found, verdict: "right", example: found.allowed[0] };
}
