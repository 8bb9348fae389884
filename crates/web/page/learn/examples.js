// The built-in puzzles and problems.

import { sourceOf } from "./model.js";

/** @import { Source } from "../open.js" */

const KILLER = `${". . . .\n".repeat(4)}# cages:\na a b b\nc d d e\nc f g e\nf f g h\na=3 b=7 c=5 d=5 e=5 f=8 g=6 h=1\n`;

/** @type {Record<string, {title: string, text: string, reading?: Source}>} */
export const EXAMPLES = {
  seven: { title: "Seven items, six options", text: "a b c d e f g\na b c\na e\nb d g\nc f\nd e\ne f g\n", reading: { kind: "cover" } },
  four: { title: "A 4×4", text: ".4.22........231" },
  sparse: { title: "A 4×4 with four clues", text: ".4.2.....3.....1" },
  twice: { title: "A 4×4 with two solutions", text: "123434....2....." },
  diagonal: { title: "The same, with diagonals", text: "123434....2.....", reading: { rules: "diagonal" } },
  killer: { title: "A 4×4 killer", text: KILLER },
  six: { title: "A 6×6 with dead ends", text: "6....1...6....2.1..1.2....4...3....5", reading: { box: "2x3" } },
  nine: { title: "An easy 9×9", text: "4.5.78.2..1.42.96..2.........6..4...85....6........49..9..1...854.....1....5.3..." },
  inkala: { title: "Arto Inkala’s hard 9×9", text: "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4.." },
};

/** @param {string} name */
export const example = (name) => sourceOf(EXAMPLES[name].text, EXAMPLES[name].reading);
