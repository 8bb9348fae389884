// A canvas that is as sharp as the screen, and takes its colours from the style sheet.

import { byId, make } from "./dom.js";

/** @typedef {{items: Set<number>, options: Set<number>}} Lit What the user is pointing at. */

const NAMES = ["card", "ink", "soft", "rule", "same", "look", "look-wash", "good", "bad"];

/** The theme's colours. A canvas cannot read CSS variables, so an element resolves them. */
export function readColors() {
  const probe = document.body.appendChild(make("span"));
  const resolve = (/** @type {string} */ name) => {
    probe.style.color = `var(--${name})`;
    return getComputedStyle(probe).color;
  };
  const named = Object.fromEntries(NAMES.map((name) => [name, resolve(name)]));
  const families = [0, 1, 2, 3].map((family) => resolve(`family-${family}`));
  const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
  probe.remove();
  return { named, families, rem };
}

/** @typedef {ReturnType<typeof readColors>} Colors */

/** Clears a canvas, to be drawn on in CSS pixels. @param {string} id */
export function clear(id) {
  const canvas = /** @type {HTMLCanvasElement} */ (byId(id));
  const { clientWidth: width, clientHeight: height } = canvas;
  const [across, down] = [width, height].map((length) => Math.round(length * devicePixelRatio));
  if (canvas.width !== across || canvas.height !== down) Object.assign(canvas, { width: across, height: down });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.reset();
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.textBaseline = "middle";
  return { pen, width, height };
}

/** @param {number} size */
export const font = (size, weight = 400) => `${weight} ${size}px system-ui, sans-serif`;
