// What the steps of the lesson are built from.

import { Board } from "../board.js";
import { button, having, make } from "../dom.js";
import { Player } from "./player.js";
import { Replay } from "./replay.js";

/** @import { Layout } from "../board.js" */
/** @import { Model } from "./model.js" */
/** @import { Picture } from "./pictures.js" */

/**
 * @typedef {object} Stage
 * @property {AbortSignal} signal Aborted when the step is left.
 * @property {(text: string, tone?: "" | "good" | "bad") => unknown} say `good` says that the task is done.
 *
 * @typedef {object} Scene
 * @property {HTMLElement[]} parts
 * @property {Board} [board] One that takes the arrow keys.
 * @property {Player} [player]
 * @property {(rule: string | null) => unknown} [start] Told the branching rule that a link names.
 *
 * @typedef {object} Step
 * @property {string} id Its name in links, which must not change.
 * @property {string} title
 * @property {string[]} text
 * @property {string} task
 * @property {(stage: Stage) => Promise<Scene>} build
 */

/** A paragraph, with `names` and *new words* marked. @param {string} text */
export function prose(text) {
  const part = (/** @type {string} */ piece) => {
    if (piece.startsWith("`")) return make("code", "", piece.slice(1, -1));
    if (piece.startsWith("*")) return make("em", "", piece.slice(1, -1));
    return piece;
  };
  return make("p", "", ...text.split(/(`[^`]*`|\*[^*]*\*)/).map(part));
}

/** Names for `prose`. @param {{name: string}[]} all @param {number[]} some */
export const quoted = (all, some) => some.map((each) => `\`${all[each].name}\``);

/** Adds a member, or takes it out. @template T @param {Set<T>} set @param {T} member */
export function toggle(set, member) {
  if (set.has(member)) set.delete(member);
  else set.add(member);
}

/** Pictures side by side, or on a phone one above another. @param {HTMLElement[]} parts */
export const abreast = (...parts) => make("div", "abreast", ...parts);

/** @param {Model} model @param {(cell: number) => void} [onSelect] */
export function boardFor(model, onSelect) {
  const board = new Board("Sudoku", onSelect);
  board.build(/** @type {Layout} */ (model.layout));
  return board;
}

/** A search at its start, with its narration above its pictures and its buttons below.
 * @param {Stage} stage @param {Model} model @param {Picture[]} pictures */
export async function searchScene({ signal }, model, pictures, rule = "item") {
  const player = new Player(new Replay(model, rule, signal));
  Object.assign(player, { pictures, pauses: true });
  await player.replay.goTo([0, 0]);
  return { player, parts: [player.narration, abreast(...pictures.map(({ root }) => root)), player.buttons] };
}

/** A button that moves on to the next state, and from the last to the first. It has a label for each
 * state, and draws the first at once.
 * @param {string[]} labels @param {(state: number) => void} draw */
export function cycler(labels, draw) {
  let state = -1;
  const onward = () => {
    state = (state + 1) % labels.length;
    next.textContent = labels[state];
    draw(state);
  };
  const next = button("", onward, "primary");
  onward();
  return make("div", "buttons", next);
}

/** A question. Each answer comes with what to say to it, and the right one is marked.
 * @param {string} question @param {[answer: string, reply: string, isRight?: boolean][]} answers
 * @param {(reply: string, isRight: boolean) => void} onAnswer */
export function quiz(question, answers, onAnswer) {
  const choices = answers.map(([answer, reply, isRight = false], at) => button(answer, () => {
    for (const choice of choices) having(choice, { ariaPressed: "false", className: "" });
    having(choices[at], { ariaPressed: "true", className: isRight ? "right" : "mistaken" });
    onAnswer(reply, isRight);
  }));
  return make("fieldset", "quiz card", make("legend", "", question), ...choices);
}
