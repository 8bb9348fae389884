// Keeps a view's place in the address, so that a reload or a link comes back to it.

import { byId } from "../dom.js";

/** Browsers refuse to rewrite the address many times a second. */
const PAUSE = 400;

/** Each branching rule whose name in a link is not its own. In links of version 2, `item` is the
 * solver's rule. It must stay so, because the same place under another rule is another moment. */
const NAMES_IN_LINKS = new Map([["item", "leftmost"], ["solver", "item"]]);

/** @param {string} rule */
export const nameInLink = (rule) => NAMES_IN_LINKS.get(rule) ?? rule;

/** The branching rule that a link names. @param {URLSearchParams} place */
export function ruleOf(place) {
  const name = place.get("rule");
  return [...NAMES_IN_LINKS].find(([, inLink]) => inLink === name)?.[0] ?? name;
}

let timer = 0;
/** @type {(() => void) | undefined} */ let waiting;

/** The address of what is shown. `location.hash` changes a little before `hashchange` is fired. */
let shown = location.hash;

addEventListener("hashchange", () => {
  shown = location.hash;
  waiting = undefined;
});

function flush() {
  waiting?.();
  timer = waiting ? setTimeout(flush, PAUSE) : 0;
  waiting = undefined;
}

/** @param {string} view @param {Record<string, string>} place */
export function remember(view, place) {
  const link = `#${view}?${new URLSearchParams(place)}`;
  byId(`to-${view}`).setAttribute("href", link);
  waiting = () => {
    if (location.hash !== shown || byId(view).hidden) return;
    history.replaceState(null, "", link);
    shown = location.hash;
  };
  if (!timer) flush();
}
