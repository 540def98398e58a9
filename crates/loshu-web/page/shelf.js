// The play on each puzzle that was worked on lately, so that it is there when the puzzle is opened again.

import { NO_PLAY, sets } from "page/puzzle.js";
import { keep, kept } from "page/storage.js";

/** @typedef {{ identity: string, entries: string, marks: string }} Shelved */

const MOST_PUZZLES = 200;
/** A browser keeps about five million characters for a site, so no one puzzle may take many of them. */
const LONGEST_IDENTITY = 20_000;

/** @returns {Shelved[]} The latest first. */
function shelf() {
  const all = kept("localStorage", "shelf");
  return Array.isArray(all) ? all.filter((own) => typeof own?.entries === "string" && typeof own.marks === "string") : [];
}

/** @param {string} identity */
export function shelved(identity) {
  const own = shelf().find((other) => other.identity === identity);
  return own && { entries: own.entries, marks: own.marks };
}

/**
 * @param {string} identity
 * @param {import("page/puzzle.js").Puzzle} puzzle
 */
export function shelve(identity, puzzle) {
  if (identity.length > LONGEST_IDENTITY) return;
  const own = sets(puzzle, NO_PLAY) ? [{ identity, entries: puzzle.entries, marks: puzzle.marks }] : [];
  keep("localStorage", "shelf", [...own, ...shelf().filter((other) => other.identity !== identity)].slice(0, MOST_PUZZLES));
}
