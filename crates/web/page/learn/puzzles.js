// Two puzzles that are not Sudoku, with the options and items that a student may pick for them.
// A square is a row and a column, each counted from 0.

/**
 * @typedef {[row: number, column: number]} Square
 * @typedef {{shape: "domino" | "queen" | "blank", squares: Square[]}} Piece What an option puts on the board.
 * @typedef {{words: string, squares: Square[]}} Flaw What is wrong with a picture, and where.
 *
 * @typedef {object} Puzzle
 * @property {string} title
 * @property {string} noun What one of its solutions is called.
 * @property {number} height
 * @property {number} width
 * @property {Record<string, Piece[]>} kinds Each kind of option on offer, by its description.
 * @property {string[]} families The families of items on offer.
 * @property {Use[]} uses What may be demanded of a family.
 * @property {Choices} answer A right model, which gives the true solutions.
 * @property {(pieces: Piece[]) => Flaw | undefined} flaw Judges by the puzzle's own rules.
 *
 * @typedef {"no items" | "exactly once" | "at most once"} Use
 * @typedef {{kinds: string[], uses: Record<string, Use>}} Choices A student's model.
 */

/** The name of the item that a square belongs to, in each family. @type {Record<string, (square: Square) => string>} */
export const FAMILIES = {
  squares: ([row, column]) => `r${row + 1}c${column + 1}`,
  rows: ([row]) => `row${row + 1}`,
  columns: ([, column]) => `col${column + 1}`,
  "rising diagonals": ([row, column]) => `up${row + column + 1}`,
  "falling diagonals": ([row, column]) => `down${row - column + 4}`,
};

export const nameOf = FAMILIES.squares;

/** In reading order. @param {number} height @param {number} width @returns {Square[]} */
export const squaresOf = (height, width) => Array.from({ length: height * width }, (_, at) => [Math.floor(at / width), at % width]);

/** Every way to lay one of some patterns on a board. @param {Square[]} board @param {Piece["shape"]} shape
 * @param {Square[][]} patterns The squares of each, as steps down and to the right. @returns {Piece[]} */
export function placements(board, shape, ...patterns) {
  const onBoard = new Set(board.map(nameOf));
  const pieces = [];
  for (const [row, column] of board) {
    for (const pattern of patterns) {
      /** @type {Square[]} */
      const squares = pattern.map(([down, right]) => [row + down, column + right]);
      if (squares.every((square) => onBoard.has(nameOf(square)))) pieces.push({ shape, squares });
    }
  }
  return pieces;
}

/** @type {Square[][]} */
export const [ONE, ACROSS, UPRIGHT] = [[[0, 0]], [[0, 0], [0, 1]], [[0, 0], [1, 0]]];

const [THREE_BY_FOUR, FOUR_BY_FOUR] = [squaresOf(3, 4), squaresOf(4, 4)];

/** @type {Puzzle} */
export const DOMINOES = {
  title: "Your dominoes",
  noun: "tiling",
  height: 3,
  width: 4,
  kinds: {
    "one square": placements(THREE_BY_FOUR, "domino", ONE),
    "two squares side by side": placements(THREE_BY_FOUR, "domino", ACROSS),
    "two squares, one above the other": placements(THREE_BY_FOUR, "domino", UPRIGHT),
    "two squares, corner to corner": placements(THREE_BY_FOUR, "domino", [[0, 0], [1, 1]], [[0, 0], [1, -1]]),
  },
  families: ["rows", "columns", "squares"],
  uses: ["no items", "exactly once"],
  answer: { kinds: ["two squares side by side", "two squares, one above the other"], uses: { squares: "exactly once" } },
  flaw(pieces) {
    for (const { squares } of pieces) {
      const [a, b] = squares;
      const isDomino = b && Math.abs(a[0] - b[0]) + Math.abs(a[1] - b[1]) === 1;
      if (!isDomino) return { words: "the marked piece is not a domino", squares };
    }
    const laid = pieces.flatMap(({ squares }) => squares.map(nameOf));
    const layers = (/** @type {Square} */ square) => laid.filter((name) => name === nameOf(square)).length;
    const shared = THREE_BY_FOUR.filter((square) => layers(square) > 1);
    if (shared.length) return { words: "dominoes overlap where it is marked", squares: shared };
    const bare = THREE_BY_FOUR.filter((square) => layers(square) === 0);
    return bare.length ? { words: "the marked squares are left bare", squares: bare } : undefined;
  },
};

/** @type {Puzzle} */
export const QUEENS = {
  title: "Your queens",
  noun: "arrangement",
  height: 4,
  width: 4,
  kinds: {
    "a queen on a square": placements(FOUR_BY_FOUR, "queen", ONE),
    "a square left empty": placements(FOUR_BY_FOUR, "blank", ONE),
  },
  families: ["squares", "rows", "columns", "rising diagonals", "falling diagonals"],
  uses: ["no items", "exactly once", "at most once"],
  answer: {
    kinds: ["a queen on a square"],
    uses: { rows: "exactly once", columns: "exactly once", "rising diagonals": "at most once", "falling diagonals": "at most once" },
  },
  flaw(pieces) {
    const queens = pieces.filter(({ shape }) => shape === "queen").map(({ squares }) => squares[0]);
    for (const [at, a] of queens.entries()) {
      for (const b of queens.slice(at + 1)) {
        const [down, across] = [Math.abs(a[0] - b[0]), Math.abs(a[1] - b[1])];
        const attack = (/** @type {string} */ line) => ({ words: `the two marked queens attack each other along a ${line}`, squares: [a, b] });
        if (down === 0) return attack("row");
        if (across === 0) return attack("column");
        if (down === across) return attack("diagonal");
      }
    }
    return queens.length === 4 ? undefined : { words: `it needs four queens, and has ${queens.length || "none"}`, squares: [] };
  },
};
