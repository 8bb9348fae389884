// The Learn view: a lesson in short steps. Each has one idea, a picture, and something to do.

import { isCancellation } from "../ask.js";
import { byId, field, make, reasonOf } from "../dom.js";
import { prose } from "./parts.js";
import { nameInLink, remember, ruleOf } from "./place.js";
import { placeFrom } from "./player.js";
import { Replay } from "./replay.js";
import { COVER } from "./steps/cover.js";
import { LINKS } from "./steps/links.js";
import { MODELLING } from "./steps/modelling.js";
import { REDUCTION } from "./steps/reduction.js";
import { SEARCH } from "./steps/search.js";
import { VERDICT } from "./steps/verdict.js";

/** @import { Scene, Stage } from "./parts.js" */

const STEPS = [...COVER, ...REDUCTION, ...SEARCH, ...LINKS, ...VERDICT, ...MODELLING];

let at = 0;
/** @type {Scene | undefined} */ let scene;
let leaving = new AbortController();

/** @param {number} step */
const linkTo = (step) => (step < STEPS.length ? `#learn?step=${STEPS[Math.max(0, step)].id}` : "#explore");

/** @param {string} tone @param {string} text */
function feedback(tone, text) {
  const said = prose(text);
  byId("feedback").className = `notice ${tone}`;
  if (byId("feedback").textContent !== said.textContent) byId("feedback").replaceChildren(...(text ? [said] : []));
  if (tone === "good") byId("next").classList.add("primary");
}

/** @param {URLSearchParams} place */
async function show(place) {
  const { signal } = (leaving = new AbortController());
  at = Math.max(0, STEPS.findIndex((each) => each.id === place.get("step")));
  const { id, title, text, task, build } = STEPS[at];
  scene = undefined;
  field("contents").value = id;
  byId("lesson-title").textContent = title;
  byId("lesson-text").replaceChildren(...text.map(prose));
  byId("task").replaceChildren(prose(task));
  byId("previous").hidden = at === 0;
  byId("previous").setAttribute("href", linkTo(at - 1));
  byId("next").setAttribute("href", linkTo(at + 1));
  byId("next").textContent = at + 1 < STEPS.length ? "Next" : "Explore";
  byId("next").classList.remove("primary");
  byId("stage").replaceChildren();
  feedback("", "");
  // Reading starts again from the top, and so does Tab.
  if (document.activeElement?.matches("#next, #previous")) byId("lesson-title").focus({ preventScroll: true });

  /** @type {Stage} */
  const stage = {
    signal,
    say(text, tone = "") {
      if (!signal.aborted) feedback(tone, text);
    },
  };
  try {
    const built = await build(stage);
    signal.throwIfAborted();
    scene = built;
    byId("stage").replaceChildren(...built.parts);
    const { player } = built;
    if (!player) return;
    const { onDraw } = player;
    player.onDraw = (moment) => {
      onDraw(moment);
      if (!signal.aborted) remember("learn", { step: id, rule: nameInLink(player.replay.rule), at: moment.replay.place.join(".") });
    };
    // No step offers the solver's own rule, but a link may name a place in its search.
    const rule = ruleOf(place);
    await built.start?.(rule === "solver" ? "item" : rule);
    if (rule === "solver" && place.has("at")) player.replay = new Replay(player.replay.model, rule, signal);
    await player.goTo(placeFrom(place.get("at")) ?? player.replay.place);
  } catch (error) {
    if (signal.aborted) return;
    byId("stage").replaceChildren(make("p", "", isCancellation(error) ? "The picture was cancelled. Reload to try again." : reasonOf(error)));
  }
}

field("contents").append(...STEPS.map(({ id, title }, step) => new Option(`${step + 1} of ${STEPS.length}: ${title}`, id)));
field("contents").addEventListener("change", () => (location.hash = `learn?step=${field("contents").value}`));

export const lesson = {
  show,
  hide() {
    scene?.player?.run(false);
    leaving.abort();
  },
  /** @param {KeyboardEvent} event */
  press(event) {
    // These are the keys that a lecturer's clicker sends.
    const turn = event.ctrlKey ? undefined : { PageDown: 1, PageUp: -1 }[event.key];
    if (turn) {
      location.hash = linkTo(at + turn);
      return true;
    }
    const board = scene?.board;
    if (board && board.cellAt(event) >= 0 && board.steer(event.key)) return true;
    return scene?.player?.press(event) ?? false;
  },
};
