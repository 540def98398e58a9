// The play on each puzzle that was worked on lately, so that it is there when the puzzle is opened again.

import { NO_PLAY, sets } from "page/puzzle.js";
import { kept, tryToKeep } from "page/storage.js";

/** @typedef {{ identity: string, entries: string, marks: string, origin: string }} Shelved The origin is the play in the link that it began with. */

const MOST_PUZZLES = 200;
/** A browser keeps about five million characters for a site, so no one puzzle may take many of them. */
const LONGEST_IDENTITY = 20_000;

/** @returns {Shelved[]} The latest first. */
function shelf() {
  const all = kept("localStorage", "shelf");
  return Array.isArray(all) ? all.filter((own) => typeof own?.entries === "string" && typeof own.marks === "string") : [];
}

/** @param {string} identity */
export const shelved = (identity) => shelf().find((own) => own.identity === identity);

/**
 * @param {string} identity
 * @param {import("page/puzzle.js").Puzzle} puzzle
 * @param {string} origin
 */
export function shelve(identity, puzzle, origin = shelved(identity)?.origin ?? "") {
  if (identity.length > LONGEST_IDENTITY) return;
  const own = sets(puzzle, NO_PLAY) ? [{ identity, entries: puzzle.entries, marks: puzzle.marks, origin }] : [];
  const all = [...own, ...shelf().filter((other) => other.identity !== identity)].slice(0, MOST_PUZZLES);
  // Where the storage is full, the oldest make room.
  while (!tryToKeep("localStorage", "shelf", all) && all.length > 1) all.pop();
}
