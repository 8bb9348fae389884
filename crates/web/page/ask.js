// Asking the routes, which hold all the rules. A request that is slow, or that fails on the way,
// puts up a sign from which it can be cancelled or tried again.

import { button, byId, capitalised, make } from "./dom.js";
import { send } from "./transport.js";

/** How long a request may take before it gets a sign, in milliseconds. */
const PATIENCE = 600;

/** @type {Record<string, string>} */
const DOING = {
  new: "Making a puzzle",
  open: "Reading",
  hint: "Thinking",
  follow: "Thinking",
  solve: "Solving",
  check: "Checking",
  compare: "Comparing the rules",
  trace: "Searching",
};

let underWay = 0;

/** Marks the page as busy until some work is done. @template T @param {Promise<T>} work */
export async function busyWith(work) {
  const tally = (/** @type {number} */ change) => (document.body.dataset.busy = String((underWay += change) > 0));
  tally(1);
  try {
    return await work;
  } finally {
    tally(-1);
  }
}

/** @param {unknown} error */
export const isCancellation = (error) => error instanceof DOMException && error.name === "AbortError";

/** Cancels every request that has a sign. */
export function cancelSlow() {
  for (const cancel of byId("signs").querySelectorAll("button:last-child")) /** @type {HTMLElement} */ (cancel).click();
}

/**
 * Gives a route's reply. It throws if the route refuses, or the request is cancelled.
 * @param {string} route
 * @param {object} body
 * @param {AbortSignal} [signal]
 */
export async function ask(route, body, signal) {
  const result = await busyWith(persist(route, JSON.stringify(body), signal));
  if ("reason" in result) throw new Error(`${capitalised(result.reason)}.`);
  return JSON.parse(result.reply);
}

/** @param {string} route @param {string} body @param {AbortSignal} [signal] */
async function persist(route, body, signal) {
  const [cancel, sign] = [new AbortController(), make("div")];
  const given = signal ? [signal, cancel.signal] : [cancel.signal];
  for (;;) {
    given.forEach((each) => each.throwIfAborted());
    const retry = new AbortController();
    const attempt = AbortSignal.any([...given, retry.signal]);
    const ended = new Promise((resolve) => attempt.addEventListener("abort", resolve));
    const show = (/** @type {string} */ tone, /** @type {string} */ text) => {
      sign.className = `sign ${tone}`;
      sign.replaceChildren(make("p", "", text), button("Try again", () => retry.abort()), button("Cancel", () => cancel.abort()));
      byId("signs").append(sign);
    };
    const slow = setTimeout(() => show("slow", `${DOING[route] ?? "Waiting for the solver"}…`), PATIENCE);
    try {
      const result = await send(route, body, attempt);
      if (!attempt.aborted) return result;
    } catch (error) {
      clearTimeout(slow);
      if (!attempt.aborted) show("bad", /** @type {Error} */ (error).message);
      await ended;
    } finally {
      clearTimeout(slow);
      sign.remove();
    }
  }
}
