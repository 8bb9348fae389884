// Typing a symbol, which may take more than one key, such as 12.

/** How long a whole symbol, such as 1, waits for a key that would make it another. */
const PAUSE = 1200;

export class Typing {
  /** The keys so far. */
  text = "";
  #timer = 0;
  #symbols;
  #onSymbol;

  /** @param {() => string[]} symbols @param {(value: number) => void} onSymbol */
  constructor(symbols, onSymbol) {
    this.#symbols = symbols;
    this.#onSymbol = onSymbol;
  }

  /** The symbols that start with a text, in its own case if there are any such. @param {string} text */
  #matches(text) {
    const exact = this.#symbols().filter((name) => name.startsWith(text));
    return exact.length ? exact : this.#symbols().filter((name) => name.toLowerCase().startsWith(text.toLowerCase()));
  }

  /** Takes a key, and says whether it is part of a symbol. One that cannot go on the symbol in
   * hand ends that symbol, and may begin the next. @param {string} key */
  take(key) {
    if ([...key].length !== 1) return false;
    if (this.#matches(this.text + key).length === 0) this.finish();
    const text = this.text + key;
    const matches = this.#matches(text);
    if (matches.length === 0) return false;
    this.cancel();
    this.text = text;
    if (matches.some((name) => name.length === text.length)) {
      if (matches.length === 1) this.finish();
      else this.#timer = setTimeout(() => this.finish(), PAUSE);
    }
    return true;
  }

  /** Writes the symbol in hand, if the keys so far name one. */
  finish() {
    const text = this.text;
    if (!text) return;
    this.cancel();
    const matches = this.#matches(text);
    const name = matches.length === 1 ? matches[0] : matches.find((each) => each.length === text.length);
    if (name !== undefined) this.#onSymbol(this.#symbols().indexOf(name) + 1);
  }

  cancel() {
    clearTimeout(this.#timer);
    this.text = "";
  }
}
