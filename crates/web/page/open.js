// Taking in a puzzle that is typed, chosen, pasted, dropped or linked to. One that is refused comes
// back in the Open dialog with the reason, so that it cannot be mistaken for what is still shown.

import { busyWith, isCancellation } from "./ask.js";
import { byId, dialog, field, isSpokenFor, reasonOf } from "./dom.js";
import { toBase64, unpack } from "./packing.js";

/**
 * @typedef {object} Source Something that the routes can read.
 * @property {object} [game] A saved game; or else,
 * @property {string} [file] bytes in base 64,
 * @property {string} [name] and how to read them.
 * @property {string} [box]
 * @property {string} [rules]
 * @property {string} [kind]
 *
 * @typedef {{open: (source: Source) => Promise<unknown>, takesProblems: boolean}} Receiver
 * @typedef {{box?: string, rules?: string, kind?: string}} Settings
 */

const SETTINGS = /** @type {const} */ (["box", "rules", "kind"]);

/** Whoever takes what is opened, in the view that is shown. @type {() => Receiver} */
let receiver;

/** @param {File | string} given @param {Settings} settings */
async function deliver(given, settings) {
  const link = typeof given === "string" && /^\S*#(game=(\S*)|(?:learn|explore)\b\S*)$/.exec(given.trim());
  if (link && link[2] === undefined) location.hash = link[1];
  else if (link) await receiver().open({ game: await unpack(link[2]) });
  else {
    const name = given instanceof File ? given.name : "Your puzzle";
    await receiver().open({ file: await toBase64(new Blob([given])), name, ...settings });
  }
}

/** @param {File | string} given @param {Settings} settings */
export async function open(given, settings = {}) {
  dialog("open").close();
  try {
    await busyWith(deliver(given, settings));
  } catch (error) {
    if (isCancellation(error)) return;
    showOpen();
    byId("refusal").textContent = `${given instanceof File ? given.name : "That"} did not open. ${reasonOf(error)}`;
    byId("as-read").hidden = !reasonOf(error).includes("with the rules as-read");
    // What was given is put back, to be mended or to be read in another way.
    for (const name of SETTINGS) field(`open-${name}`).value = settings[name] ?? "";
    if (typeof given === "string") field("open-text").value = given;
    else {
      const chosen = new DataTransfer();
      chosen.items.add(given);
      field("open-file").files = chosen.files;
    }
  }
}

export function showOpen() {
  /** @type {HTMLFormElement} */ (byId("open-form")).reset();
  byId("refusal").textContent = "";
  byId("as-read").hidden = true;
  for (const part of dialog("open").querySelectorAll(".for-problems")) part.toggleAttribute("hidden", !receiver().takesProblems);
  dialog("open").showModal();
}

/** @param {() => Receiver} current */
export function startOpening(current) {
  receiver = current;
  byId("open-form").addEventListener("submit", (event) => {
    event.preventDefault();
    const settings = SETTINGS.map((name) => [name, field(`open-${name}`).value.replaceAll(" ", "") || undefined]);
    open(field("open-file").files?.[0] ?? field("open-text").value, Object.fromEntries(settings));
  });
  byId("as-read").addEventListener("click", () => {
    const rules = field("open-rules");
    rules.value = [rules.value, "as-read"].filter(Boolean).join(",");
    /** @type {HTMLFormElement} */ (byId("open-form")).requestSubmit();
  });
  // The text and the file are alternatives, and the later one counts.
  byId("open-text").addEventListener("input", () => (field("open-file").value = ""));
  byId("open-file").addEventListener("change", () => (field("open-text").value = ""));

  addEventListener("paste", (event) => {
    const given = event.clipboardData?.files[0] ?? event.clipboardData?.getData("text");
    if (given && !isSpokenFor(event)) open(given);
  });
  addEventListener("dragover", (event) => {
    event.preventDefault();
    document.body.classList.add("dropping");
  });
  addEventListener("dragleave", () => document.body.classList.remove("dropping"));
  addEventListener("drop", (event) => {
    event.preventDefault();
    document.body.classList.remove("dropping");
    const given = event.dataTransfer?.files[0] ?? event.dataTransfer?.getData("text");
    if (given) open(given);
  });
}
