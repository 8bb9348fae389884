// Starts the page, and shows the view that its address names.

import { busyWith, cancelSlow } from "./ask.js";
import { byId, dialog, isSpokenFor } from "./dom.js";
import { explore } from "./learn/explore.js";
import { lesson } from "./learn/lesson.js";
import { open, startOpening } from "./open.js";
import { play } from "./play/view.js";
import { shared } from "./storage.js";
import { guardDoubleTaps } from "./taps.js";

/**
 * @typedef {object} View
 * @property {(place: URLSearchParams) => Promise<unknown>} show
 * @property {() => void} hide
 * @property {(event: KeyboardEvent) => boolean} press Says whether the key meant anything.
 */

/** @type {Record<string, View>} */
const VIEWS = { play, learn: lesson, explore };
let current = "play";

async function route() {
  const link = location.hash;
  const [name, query] = link.slice(1).split("?");
  VIEWS[current].hide();
  current = Object.hasOwn(VIEWS, name) ? name : "play";
  for (const each of Object.keys(VIEWS)) {
    byId(each).hidden = each !== current;
    byId(`to-${each}`).ariaCurrent = each === current ? "page" : null;
  }
  scrollTo(0, 0);
  if (link.startsWith("#game=")) {
    await open(location.href);
    if (location.hash !== link) return;
    // A reload must find the game as it then is, and not as the link had it.
    history.replaceState(null, "", "#play");
  } else if (name === current) byId(`to-${current}`).setAttribute("href", link);
  await VIEWS[current].show(new URLSearchParams(query));
}

const root = document.documentElement;
root.dataset.theme = shared.get("theme") ?? "";
byId("theme").addEventListener("click", () => {
  const usual = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  root.dataset.theme = (root.dataset.theme || usual) === "dark" ? "light" : "dark";
  shared.set("theme", root.dataset.theme === usual ? "" : root.dataset.theme);
});

for (const button of document.querySelectorAll("[data-close]")) {
  button.addEventListener("click", () => button.closest("dialog")?.close());
}
byId("help").addEventListener("click", () => dialog("help").showModal());

addEventListener("keydown", (event) => {
  if (isSpokenFor(event)) return;
  if (VIEWS[current].press(event)) event.preventDefault();
  else if (event.key === "Escape") cancelSlow();
  else if (event.key === "?") dialog("help").showModal();
});
guardDoubleTaps();
startOpening(() => (current === "play" ? play : explore));
addEventListener("hashchange", () => busyWith(route()));
busyWith(route());
