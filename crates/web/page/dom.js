// Small helpers. Text reaches the page only as text nodes, never as markup.

/** @param {string} id */
export function byId(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no #${id}`);
  return found;
}

/** An input, a select or a text area. @param {string} id */
export const field = (id) => /** @type {HTMLInputElement} */ (byId(id));

/** @param {string} id */
export const dialog = (id) => /** @type {HTMLDialogElement} */ (byId(`${id}-dialog`));

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
export function make(tag, className = "", ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

/** @param {string} tag @param {Record<string, string>} attributes @param {Node[]} children */
export function makeSvg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/** @template {Element} E @param {E} element @param {Partial<E>} properties @returns {E} */
export const having = (element, properties) => Object.assign(element, properties);

/** @param {Node | string} label @param {() => unknown} action */
export function button(label, action, className = "") {
  const element = having(make("button", className, label), { type: "button" });
  element.addEventListener("click", () => action());
  return element;
}

/** @param {HTMLElement} element @param {Record<string, number>} values */
export function setVariables(element, values) {
  for (const [name, value] of Object.entries(values)) {
    element.style.setProperty(`--${name}`, String(value));
  }
}

/** Scrolls a frame, and never the page, so that a part of it is in sight. @param {Element} frame @param {Element | null} [part] */
export function keepInSight(frame, part) {
  if (!part) return;
  const [outer, inner] = [frame.getBoundingClientRect(), part.getBoundingClientRect()];
  if (inner.left < outer.left || inner.right > outer.right) frame.scrollLeft += inner.left - outer.left - outer.width / 3;
  if (inner.top < outer.top || inner.bottom > outer.bottom) frame.scrollTop += inner.top - outer.top - outer.height / 3;
}

/** The names of the flags that are up, for a `className`. @param {Record<string, unknown>} flags */
export const classes = (flags) => Object.keys(flags).filter((name) => flags[name]).join(" ");

/** Whether an event belongs to a dialog, or to a field that takes text. @param {Event} event */
export const isSpokenFor = ({ target }) => target instanceof Element && target.closest("dialog[open], textarea") !== null;

/** @param {unknown} error */
export const reasonOf = (error) => (error instanceof Error ? error.message : String(error));

/** `1,024 nodes`. @param {number} number @param {string} noun */
export const count = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

/** `a, b and c`. @param {string[]} names */
export const inWords = (names) => new Intl.ListFormat("en-GB").format(names);

/** @param {string} text */
export const capitalised = (text) => text.replace(/^./, (letter) => letter.toUpperCase());

/** The length of the longest name. @param {string[]} names */
export const longest = (names) => names.reduce((most, name) => Math.max(most, [...name].length), 1);
