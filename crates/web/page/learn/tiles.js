// A small board with dominoes or queens on it, as a picture.

import { classes, makeSvg } from "../dom.js";
import { nameOf } from "./puzzles.js";

/** @import { Piece, Square } from "./puzzles.js" */

/** The side of a square. */
const SIDE = 40;

/** A queen, about the middle of her square. */
const CROWN = "M-11 12L-14 -8L-6 1L0 -13L6 1L14 -8L11 12Z";

/** @param {Square} square */
const middleOf = ([row, column]) => [(column + 0.5) * SIDE, (row + 0.5) * SIDE];

/** @param {Square} square @param {string} className @param {number} inset */
function drawSquare([row, column], className, inset = 0) {
  const [x, y, side] = [column * SIDE + inset, row * SIDE + inset, SIDE - 2 * inset];
  return makeSvg("rect", { class: className, x: `${x}`, y: `${y}`, width: `${side}`, height: `${side}` });
}

/** @param {Piece} piece */
function drawPiece({ shape, squares }) {
  const [first, last] = [middleOf(squares[0]), middleOf(squares[squares.length - 1])];
  if (shape === "queen") return makeSvg("path", { class: "queen", d: CROWN, transform: `translate(${first})` });
  return makeSvg("path", { class: shape, d: `M${first}L${last}` });
}

/**
 * @param {Square[]} board
 * @param {string} label What the picture shows, for those who cannot see it.
 * @param {{pieces?: Piece[], marked?: Square[], weights?: Map<string, number>}} contents The weights are by the squares' names.
 */
export function drawTiles(board, label, { pieces = [], marked = [], weights }) {
  const [height, width] = [0, 1].map((axis) => (Math.max(...board.map((square) => square[axis])) + 1) * SIDE);
  const picture = makeSvg("svg", { class: "tiles", role: "img", "aria-label": label, viewBox: `-1 -1 ${width + 2} ${height + 2}` });
  const weightOf = (/** @type {Square} */ square) => weights?.get(nameOf(square)) ?? 0;
  picture.append(...board.map((square) => drawSquare(square, classes({ square: true, heavy: weightOf(square) > 0 }))));
  picture.append(...pieces.map(drawPiece), ...marked.map((square) => drawSquare(square, "marked", 2)));
  for (const square of board.filter(weightOf)) {
    const [[x, y], weight] = [middleOf(square), weightOf(square)];
    const number = new Text(weight > 0 ? `+${weight}` : `−${-weight}`);
    picture.append(makeSvg("text", { x: `${x}`, y: `${y}` }, number));
  }
  return picture;
}
