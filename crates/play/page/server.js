// The server holds the rules. These are the things that it sends, and the way to ask for them.

/**
 * @typedef {object} Saved A game. Its other fields are the server's business.
 * @property {string} title
 * @property {number} seconds
 * @property {[number, number]} box
 * @property {string[]} symbols
 * @property {number[]} clues
 *
 * @typedef {{value: number, author: string | null, marks: number[], conflict: boolean}} Cell
 * @typedef {{kind: string, cell?: number, value?: number}} Move
 * @typedef {{title: string, lines: string[], cells: number[], move: Move | null}} Hint
 *
 * @typedef {object} View A game, and how it looks.
 * @property {Saved} game
 * @property {Cell[]} cells
 * @property {boolean} complete
 * @property {boolean} assisted
 * @property {boolean} canUndo
 * @property {boolean} canRedo
 * @property {string | null} [refused]
 * @property {string[]} [notes]
 * @property {{title: string, lines: string[], others: [number, number][]}} [solved]
 */

/**
 * Gets a route, or posts to it if there is a body. Aborting stops the server's search too.
 * @param {string} route
 * @param {Blob | object} [body]
 * @param {AbortSignal} [signal]
 */
export async function ask(route, body, signal) {
  const text = body instanceof Blob ? body : JSON.stringify(body);
  const request = body ? { method: "POST", body: text, signal } : { signal };
  const response = await fetch(`page/${route}`, request).catch(() => {
    throw new Error("The server does not answer. Is quadrille serve still running?");
  });
  const reply = await response.json();
  if (!response.ok) throw new Error(`${reply.reason.replace(/^./, capital)}.`);
  return reply;
}

/** @param {string} letter */
const capital = (letter) => letter.toUpperCase();

/** A game, less its history, as text for a link. @param {Saved} game */
export async function pack(game) {
  const json = new Blob([JSON.stringify({ ...game, undo: [], redo: [] })]);
  const packed = new Response(json.stream().pipeThrough(new CompressionStream("deflate")));
  const bytes = new Uint8Array(await packed.arrayBuffer());
  const binary = Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
  return btoa(binary).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** @param {string} text @returns {Promise<Saved>} */
export async function unpack(text) {
  try {
    const binary = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
    const packed = new Blob([Uint8Array.from(binary, (letter) => letter.charCodeAt(0))]);
    return await new Response(packed.stream().pipeThrough(new DecompressionStream("deflate"))).json();
  } catch {
    throw new Error("This link is damaged, or was cut short.");
  }
}
