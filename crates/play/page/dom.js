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

/** @param {HTMLElement} element @param {Record<string, number>} values */
export function setVariables(element, values) {
  for (const [name, value] of Object.entries(values)) {
    element.style.setProperty(`--${name}`, String(value));
  }
}

/** Whether an event belongs to a dialog or a form control. @param {Event} event */
export const isSpokenFor = (event) =>
  event.target instanceof Element && event.target.closest("dialog, input, select, textarea") !== null;

/** @param {unknown} error */
export const reasonOf = (error) => (error instanceof Error ? error.message : String(error));

/** Storage that may be full or forbidden; the page then works without it. */
export const storage = {
  /** @param {string} key */
  get(key) {
    try {
      return localStorage.getItem(`quadrille.${key}`);
    } catch {
      return null;
    }
  },
  /** @param {string} key @param {string} value */
  set(key, value) {
    try {
      localStorage.setItem(`quadrille.${key}`, value);
      return true;
    } catch {
      return false;
    }
  },
};
