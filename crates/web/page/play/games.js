// The games that this browser keeps. Nothing here replaces one game with another: each has a key
// of its own, and a tab that saves over moves which it has not seen makes a copy instead.
//
//   games.ID   an Entry, less its id
//   times.ID   how long it has been played, and when last; apart, so that a clock never writes over a move
//   game       version 1: the one game, as Saved

import { askToPersist, ownTab, shared } from "../storage.js";

/**
 * @typedef {object} Saved A game. Its other fields are the routes' business.
 * @property {string} title
 * @property {number} seconds
 * @property {string[]} symbols
 * @property {number[]} clues
 * @property {[number, number][]} board Each cell that has been written in, and its value or 0.
 * @property {unknown[]} undo
 * @property {{name?: string, author?: string}} [tags]
 * @property {{hints: number, solver: boolean}} [help]
 *
 * @typedef {object} Entry
 * @property {string} id
 * @property {number} version
 * @property {number} revision How often it has been saved.
 * @property {Saved} game
 * @property {boolean} draft Whether its entries are clues that are being typed in.
 * @property {boolean} complete
 * @property {string} [mends] The id of the game that a draft was started from.
 */

const VERSION = 2;

const newId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

/** @param {any} game @returns {game is Saved} */
const isGame = (game) => typeof game?.title === "string" && [game.symbols, game.clues, game.board].every(Array.isArray);

/** An entry that has yet to be saved. @param {Saved} game @returns {Entry} */
export const entryFor = (game, draft = false) =>
  ({ id: newId(), version: VERSION, revision: 0, game, draft, complete: false });

/** One that is damaged, or of another version, is left alone. @param {string} id @returns {Entry | undefined} */
export function load(id) {
  const entry = shared.read(`games.${id}`);
  if (entry?.version !== VERSION || !isGame(entry.game)) return undefined;
  // The page that wrote games of version 2 counted the help beside them.
  const { hints = 0, revealed = false, ...rest } = entry;
  const help = entry.game.help ?? (hints || revealed ? { hints, solver: revealed } : undefined);
  return { ...rest, id, game: { ...entry.game, help, seconds: shared.read(`times.${id}`)?.seconds ?? entry.game.seconds } };
}

/** Saves an entry, and updates it to match. @param {Entry} entry */
export function save(entry) {
  if ((load(entry.id)?.revision ?? entry.revision) !== entry.revision) entry.id = newId();
  entry.revision += 1;
  shared.set(`games.${entry.id}`, JSON.stringify({ ...entry, id: undefined }));
  if (isPlayed(entry)) askToPersist();
}

/** Whether anything has been done to it in this browser. @param {Entry} entry */
const isPlayed = ({ revision, game }) => revision > 1 || game.undo?.length > 0;

/** Whether its latest save will outlast the tab. @param {Entry} entry */
export const isKept = ({ id }) => !shared.isRefused(`games.${id}`);

/** When this tab last touched a game. It always grows, so that no two games tie. */
let touched = 0;

/** Notes that a game is being played in this tab, and its time. @param {Entry} entry */
export function touch({ id, game }) {
  ownTab.set("current", id);
  touched = Math.max(Date.now(), touched + 1);
  shared.set(`times.${id}`, JSON.stringify({ seconds: game.seconds, played: touched }));
}

/** Gives a function that puts the game back, unless another tab has saved it since. @param {string} id */
export function remove(id) {
  const removed = [`games.${id}`, `times.${id}`].map((key) => ({ key, value: shared.get(key) }));
  for (const { key } of removed) shared.remove(key);
  return () => {
    for (const { key, value } of removed) if (value && !shared.get(key)) shared.set(key, value);
  };
}

/** All the games, the latest first. @returns {(Entry & {played: number})[]} */
export function list() {
  const ids = shared.keys().filter((key) => key.startsWith("games.")).map((key) => key.slice("games.".length));
  const entries = ids.flatMap((id) => load(id) ?? []);
  return entries.map((entry) => ({ ...entry, played: shared.read(`times.${entry.id}`)?.played ?? 0 }))
    .sort((a, b) => b.played - a.played);
}

/** The game that this tab had, or else the latest. */
export const latest = () => load(ownTab.get("current") ?? "") ?? load(list()[0]?.id ?? "");

/** @param {any} game */
const puzzleOf = ({ box, symbols, clues, allowed, rules = [], unread = [] }) => JSON.stringify([box, symbols, clues, allowed, rules, unread]);

/** @param {any} game */
const positionOf = ({ board, help, tags, harmless }) => JSON.stringify([board, help?.hints ?? 0, help?.solver ?? false, tags, harmless]);

/** The kept games on the same puzzle, the latest first. @param {Saved} game */
const onPuzzleOf = (game) => list().filter((entry) => !entry.draft && puzzleOf(entry.game) === puzzleOf(game));

/** A kept game that stands just as this one does. @param {Saved} game */
export const twinOf = (game) => load(onPuzzleOf(game).find((entry) => positionOf(entry.game) === positionOf(game))?.id ?? "");

/** The game that was last played here on the same puzzle, if it stands otherwise. @param {Saved} game */
export function progressOn(game) {
  const played = onPuzzleOf(game).find(isPlayed);
  return played && positionOf(played.game) !== positionOf(game) ? load(played.id) : undefined;
}

/** Takes over what version 1 stored: its game, and any that it had set aside when a load failed. */
export function migrate() {
  for (const key of ["unopened", "game"]) {
    const game = shared.read(key);
    if (!isGame(game)) continue;
    // A tab that is still open on the old page goes on writing the same game.
    const twin = twinOf(game);
    const entry = twin ?? entryFor(game);
    if (!twin) save(entry);
    if (isKept(entry)) shared.remove(key);
    touch(entry);
  }
}
