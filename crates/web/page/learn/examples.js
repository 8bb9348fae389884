// The built-in puzzles and problems.

import { sourceOf } from "./model.js";

/** @import { Source } from "../open.js" */

const KILLER = `${". . . .\n".repeat(4)}# cages:\na a b b\nc d d e\nc f g e\nf f g h\na=3 b=7 c=5 d=5 e=5 f=8 g=6 h=1\n`;

/** Each has a title, a text, and perhaps how to read it. @type {Record<string, [string, string, Source?]>} */
export const EXAMPLES = {
  seven: ["Seven items, six options", "a b c d e f g\na b c\na e\nb d g\nc f\nd e\ne f g\n", { kind: "cover" }],
  four: ["A 4×4", ".4.22........231"],
  sparse: ["A 4×4 with four clues", ".4.2.....3.....1"],
  twice: ["A 4×4 with two solutions", "123434....2....."],
  diagonal: ["The same, with diagonals", "123434....2.....", { rules: "diagonal" }],
  killer: ["A 4×4 killer", KILLER],
  six: ["A 6×6 with dead ends", "6....1...6....2.1..1.2....4...3....5", { box: "2x3" }],
  nine: ["An easy 9×9", "4.5.78.2..1.42.96..2.........6..4...85....6........49..9..1...854.....1....5.3..."],
  inkala: ["Arto Inkala’s hard 9×9", "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4.."],
};

/** @param {string} name */
export const example = (name) => sourceOf(EXAMPLES[name][1], EXAMPLES[name][2]);
