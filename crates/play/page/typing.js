// Typing a symbol that takes more than one key, such as 12.

/** How long a whole symbol, such as 1, waits for a key that would make it another. */
const PAUSE = 1200;

export class Typing {
  /** The keys so far. While there are any, or after Enter, letters are not commands.
   * @type {string | undefined} */
  text = undefined;
  timer = 0;

  /** @param {() => string[]} symbols @param {(value: number) => void} onEnd Gets 0 for no symbol. */
  constructor(symbols, onEnd) {
    this.symbols = symbols;
    this.onEnd = onEnd;
  }

  /** The symbols that start with a text, in its own case if there are any such. @param {string} text */
  matches(text) {
    const exact = this.symbols().filter((name) => name.startsWith(text));
    const loose = this.symbols().filter((name) => name.toLowerCase().startsWith(text.toLowerCase()));
    return exact.length ? exact : loose;
  }

  /** Adds a letter, unless no symbol goes on that way. @param {string} letter */
  extend(letter) {
    const text = (this.text ?? "") + letter;
    const matches = this.matches(text);
    if (matches.length === 0) return false;
    this.cancel();
    this.text = text;
    if (matches.some((name) => name.length === text.length)) {
      if (matches.length === 1) this.finish();
      else this.timer = setTimeout(() => this.finish(), PAUSE);
    }
    return true;
  }

  /** Takes a key as part of a symbol that has been begun, and says whether it was one.
   * @param {string} key */
  spell(key) {
    if (this.text === undefined) return false;
    if (key === "Shift" || ([...key].length === 1 && this.extend(key))) return true;
    if (key === "Escape" || key === "Backspace" || /^\d$/.test(key)) {
      this.cancel();
      return true;
    }
    this.finish();
    return key === "Enter" || key === " ";
  }

  finish() {
    const text = this.text;
    if (text === undefined) return;
    this.cancel();
    const matches = this.matches(text);
    const name = matches.length === 1 ? matches[0] : matches.find((each) => each.length === text.length);
    this.onEnd(name === undefined ? 0 : this.symbols().indexOf(name) + 1);
  }

  cancel() {
    clearTimeout(this.timer);
    this.text = undefined;
  }
}
