// Starts the page, and shows the view that its address names.

import { byId, dialog, isSpokenFor, storage } from "./dom.js";
import { showLearn, startLearn } from "./learn.js";
import { openLink, startPlay } from "./play.js";

function route() {
  if (location.hash.startsWith("#game=")) {
    openLink(location.hash.slice("#game=".length));
    // A reload must find the game as it then is, and not as the link had it.
    history.replaceState(null, "", "#play");
  }
  const current = location.hash === "#learn" ? "learn" : "play";
  for (const name of ["play", "learn"]) {
    byId(name).hidden = name !== current;
    byId(`to-${name}`).ariaCurrent = name === current ? "page" : null;
  }
  scrollTo(0, 0);
  showLearn(current === "learn");
}

const root = document.documentElement;
root.dataset.theme = storage.get("theme") ?? "";
byId("theme").addEventListener("click", () => {
  const usual = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  root.dataset.theme = (root.dataset.theme || usual) === "dark" ? "light" : "dark";
  storage.set("theme", root.dataset.theme === usual ? "" : root.dataset.theme);
});

for (const button of document.querySelectorAll("[data-close]")) {
  button.addEventListener("click", () => button.closest("dialog")?.close());
}
byId("help").addEventListener("click", () => dialog("help").showModal());

startPlay();
startLearn();
addEventListener("keydown", (event) => {
  if (event.key === "?" && !event.defaultPrevented && !isSpokenFor(event)) dialog("help").showModal();
});
addEventListener("hashchange", route);
route();
