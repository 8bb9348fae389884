// Steps through a search, or runs it: the buttons, the narration, and the pictures that follow them.

import { busyWith, isCancellation } from "../ask.js";
import { button, byId, classes, having, inWords, make, reasonOf } from "../dom.js";
import { listed } from "./model.js";
import { isDeadEnd } from "./pictures.js";
import { BY_CHOICE } from "./replay.js";

/** @import { Picture } from "./pictures.js" */
/** @import { Moment, Place, Replay } from "./replay.js" */

/** @type {Place} */
const END = [Infinity, 0];

/** The most guesses that are named. */
const NAMED = 4;

/** The pictures that scroll, and so have their own use for the arrows. */
const SCROLLERS = ".frame, .matrix, .lists";

// A click must not move the focus into one, where the arrows would stop stepping.
for (const view of ["learn", "explore"]) {
  byId(view).addEventListener("mousedown", (event) => {
    if (event.target instanceof Element && event.target.closest(SCROLLERS)) event.preventDefault();
  });
}

/** The place that a link names, as `step.events`. @param {string | null} text @returns {Place | undefined} */
export function placeFrom(text) {
  const found = /^(\d+)\.(\d+)$/.exec(text ?? "");
  return found ? [Number(found[1]), Number(found[2])] : undefined;
}

export class Player {
  stride = BY_CHOICE;
  /** Strides a second, in a run. */
  speed = 1.5;
  /** The cell that is pointed at or pinned, or -1. */
  cell = -1;
  isRunning = false;
  /** Whether a run pauses at each dead end and solution. */
  pauses = false;
  /** @type {Picture[]} */ pictures = [];
  /** @type {(moment: Moment) => void} */ onDraw = () => {};
  /** @type {Promise<unknown>} */ #moves = Promise.resolve();
  /** How many runs have been started or stopped. A run goes on for as long as it is the latest. */
  #runs = 0;

  /** @param {Replay} replay */
  constructor(replay) {
    this.replay = replay;
    this.narration = having(make("div", "narration card"), { role: "status" });
    const icon = (/** @type {string} */ sign, /** @type {string} */ name, /** @type {string} */ key) =>
      having(button(sign, () => this.act(key)), { ariaLabel: name, title: `${name} (${key})` });
    this.runButton = having(button("Run", () => this.act(" "), "run"), { title: "Run or pause (Space)" });
    this.buttons = having(make("div", "buttons",
      icon("⇤", "Back to the start", "Home"),
      having(button("← Back", () => this.act("ArrowLeft")), { ariaLabel: "Step back" }),
      having(button("Step →", () => this.act("ArrowRight"), "primary"), { ariaLabel: "Step forward" }),
      this.runButton,
      icon("⇥", "On to the end", "End"),
    ), { role: "group", ariaLabel: "The search" });
    // On a phone the buttons are always in sight, and what they move may not be.
    this.buttons.addEventListener("click", () => {
      const { top } = this.narration.getBoundingClientRect();
      if (top > 0 && getComputedStyle(this.buttons).position === "fixed") scrollBy(0, top);
    });
  }

  /** Makes moves in order, since any may have to wait for another stretch. @param {() => Promise<void>} move */
  #inTurn(move) {
    return (this.#moves = busyWith(this.#moves.then(move).then(() => this.draw(), (error) => {
      this.run(false);
      if (!isCancellation(error)) this.#narrate("bad", ["The search could not go on.", reasonOf(error)]);
    })));
  }

  /** @param {Place} place */
  goTo(place) {
    this.run(false);
    return this.#inTurn(() => this.replay.goTo(place));
  }

  /** Does what a key stands for, and says whether it stands for anything. @param {string} key */
  act(key) {
    if (key === " ") this.run(!this.isRunning);
    else if (key === "Home" || key === "End") this.goTo(key === "End" ? END : [0, 0]);
    else if (key === "ArrowLeft" || key === "ArrowRight") {
      this.run(false);
      this.#inTurn(() => (key === "ArrowLeft" ? this.replay.back(this.stride) : this.replay.forward(this.stride)));
    } else return false;
    return true;
  }

  /** ← and → step even while a setting has the focus; ↑ and ↓ are left to change it. Only a picture
   * that was reached by keyboard keeps its arrows. @param {KeyboardEvent} event */
  press({ key, target, altKey, ctrlKey, metaKey }) {
    const isKept = target instanceof Element && target.matches(key === " " ? "button, select, input, a" : `${SCROLLERS}, .cell`);
    return !(altKey || ctrlKey || metaKey || isKept) && this.act(key);
  }

  /** @param {boolean} wanted */
  async run(wanted) {
    const mine = ++this.#runs;
    this.isRunning = wanted;
    this.runButton.textContent = wanted ? "Pause" : "Run";
    // A screen reader could not keep up with a run, so it hears only where that stops.
    this.narration.ariaLive = wanted ? "off" : "polite";
    if (wanted && this.replay.isOver) await this.#inTurn(() => this.replay.goTo([0, 0]));
    while (wanted && mine === this.#runs) {
      const strides = Math.ceil(this.speed / 30);
      await this.#inTurn(async () => {
        for (let taken = 0; taken < strides && mine === this.#runs; taken += 1) {
          await this.replay.forward(this.stride);
          const told = this.replay.latest(this.stride);
          if (this.replay.isOver || (this.pauses && (isDeadEnd(told) || told?.event === "solution"))) this.run(false);
        }
      });
      await new Promise((resolve) => setTimeout(resolve, (1000 * strides) / this.speed));
    }
  }

  draw() {
    const moment = this.replay.moment(this.stride, this.cell);
    const { told } = moment;
    const tone = classes({
      bad: isDeadEnd(told) || told?.verdict === "unsolvable",
      good: told?.event === "solution" || told?.verdict === "unique" || told?.verdict === "multiple",
    });
    if (!told) this.#narrate(tone, ["The search has not begun.", "It must choose options that make an exact cover."]);
    else if (told.event === "end") this.#narrate(tone, [told.text, this.#outcome(moment)]);
    else this.#narrate(tone, [told.text, told.sudoku ?? "", this.#guesses()]);
    for (const picture of this.pictures) picture.draw(moment);
    this.onDraw(moment);
  }

  /** @param {string} tone @param {string[]} lines */
  #narrate(tone, [text, ...more]) {
    this.narration.className = `narration card ${tone}`;
    if (this.narration.textContent === text + more.join("")) return;
    this.narration.replaceChildren(make("strong", "", text), ...more.filter(Boolean).map((line) => make("span", "", line)));
  }

  /** What the pictures show at the end. @param {Moment} moment */
  #outcome({ told, marked }) {
    const { layout, options } = this.replay.model;
    const names = listed([...marked].map((option) => options[option].name));
    if (told?.verdict === "unique") {
      const place = layout ? "The grid shows the solution that it met on the way." : `The solution that it met on the way is marked: ${names}.`;
      return `The search has taken everything back. ${place}`;
    }
    if (told?.verdict !== "multiple") return "";
    return layout
      ? "The grid shows the second solution. Where the first differs, its symbol is in the corner."
      : `It has stopped at the second solution, which is marked: ${names}.`;
  }

  #guesses() {
    const { options } = this.replay.model;
    const names = this.replay.guesses.flatMap(({ option }) => (option === undefined ? [] : options[option].name));
    if (names.length === 0) return "";
    const unnamed = names.length - NAMED + 1;
    return `Guesses in force: ${inWords(names.length > NAMED ? [`${unnamed} earlier ones`, ...names.slice(unnamed)] : names)}.`;
  }
}
