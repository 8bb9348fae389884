// The browser's storage, which may be full or forbidden. What it refuses is kept until the tab closes.

const PREFIX = "quadrille.";

class Store {
  /** @type {Map<string, string>} */ #refused = new Map();
  #area;

  /** @param {() => Storage} area Even naming one may throw. */
  constructor(area) {
    this.#area = area;
  }

  /** @template T @param {(area: Storage) => T} action */
  #attempt(action) {
    try {
      return action(this.#area());
    } catch {
      return undefined;
    }
  }

  /** @param {string} key */
  get(key) {
    return this.#refused.get(key) ?? this.#attempt((area) => area.getItem(PREFIX + key)) ?? undefined;
  }

  /** The value as data, unless it is missing or not JSON. @param {string} key */
  read(key) {
    try {
      return JSON.parse(this.get(key) ?? "");
    } catch {
      return undefined;
    }
  }

  /** @param {string} key @param {string} value */
  set(key, value) {
    this.#refused.set(key, value);
    this.#attempt((area) => {
      area.setItem(PREFIX + key, value);
      this.#refused.delete(key);
    });
  }

  /** Whether the value will go when the tab does. @param {string} key */
  isRefused(key) {
    return this.#refused.has(key);
  }

  /** @param {string} key */
  remove(key) {
    this.#refused.delete(key);
    this.#attempt((area) => area.removeItem(PREFIX + key));
  }

  keys() {
    const kept = this.#attempt(Object.keys)?.filter((key) => key.startsWith(PREFIX)) ?? [];
    return [...new Set([...kept.map((key) => key.slice(PREFIX.length)), ...this.#refused.keys()])];
  }
}

/** What all tabs share. */
export const shared = new Store(() => localStorage);

/** What this tab alone remembers across a reload. */
export const ownTab = new Store(() => sessionStorage);

/** Asks the browser not to clear the storage by itself. Some put that to the user, so a tab asks once. */
export function askToPersist() {
  if (ownTab.get("asked")) return;
  ownTab.set("asked", "yes");
  navigator.storage?.persist?.().catch(() => {});
}

/** Whether the browser has agreed to that. */
export const isPersistent = async () => (await navigator.storage?.persisted?.().catch(() => false)) ?? false;
