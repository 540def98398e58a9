// A puzzle as a link, and back.
//
// A link is `#NAME` for a built-in figure, or `#v=4&source=…&KEY=VALUE&…` with the keys of `puzzle.js`. Links must open
// in every later release: add keys freely, but change the meaning of one only with a new version and a migration.

import { fromOlder, read } from "page/older-links.js";
import { BLANK, NO_GRADE, NO_PLAY, SOURCES } from "page/puzzle.js";

/** @typedef {import("page/puzzle.js").Puzzle} Puzzle */
/** @typedef {import("page/puzzle.js").Source} Source */
/** @typedef {{ source: Source, puzzles: Record<string, Puzzle>, options: Record<string, string | undefined> }} Opened */

const VERSION = "4";
const OLDER_VERSIONS = ["1", "2", "3"];

/**
 * A link to the puzzle with the play on it.
 * @param {Source} source
 * @param {Puzzle} puzzle
 */
export function link(source, puzzle) {
  const keys = Object.entries({ ...puzzle, photo: "" }).filter(([, value]) => value !== "");
  if (source === "pick" && keys.length === 1 && /^[\w:/-]+$/.test(puzzle.figure)) return `#${puzzle.figure}`;
  return `#${new URLSearchParams([["v", VERSION], ["source", source], ...keys])}`;
}

/**
 * What tells one puzzle from another. Space round a text does not, nor what only lets a text be read at all.
 * @param {Source} source
 * @param {Puzzle} puzzle
 */
export function identity(source, puzzle) {
  const trimmed = Object.fromEntries(Object.entries(puzzle).map(([key, value]) => [key, value.trim()]));
  return link(source, { ...BLANK, ...trimmed, ...NO_PLAY, ...NO_GRADE, skip_text: "", size: "" });
}

/**
 * What a link holds, unless it is of a later version.
 * @param {string} hash
 * @returns {Opened | undefined}
 */
export function opened(hash) {
  const keys = Object.fromEntries(new URLSearchParams(hash.includes("=") ? hash.slice(1) : `v=${VERSION}&figure=${hash.slice(1)}`));
  if (OLDER_VERSIONS.includes(keys.v)) return fromOlder(keys);
  if (keys.v !== VERSION) return undefined;
  const source = SOURCES.find((own) => own === keys.source) ?? "pick";
  return { source, puzzles: { [source]: { ...read(keys, BLANK), photo: "" } }, options: {} };
}
