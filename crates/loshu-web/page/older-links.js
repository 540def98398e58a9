// Brings the links of versions 1 to 3 up to date. Those held the whole page: the figure of every tab, and its options.

import { BLANK, NO_FILE, NO_GIVENS, NO_NUMBERS, NO_PLAY, NO_READING, listed } from "page/puzzle.js";

/** @typedef {import("page/puzzle.js").Puzzle} Puzzle */
/** @typedef {Record<string, string | undefined>} Keys */

/** Stands for `skip_text` in an older link, until the library has said which options its text now needs. */
export const AS_BEFORE = "as-before";

const TABS = /** @type {const} */ (["pick", "paste", "draw"]);
/** What each tab kept for itself. Those that were not in view had it under `aside_` and their name. */
const WORK = { ...NO_NUMBERS, ...NO_GIVENS, ...NO_PLAY };
/** A drawing had its cells on so many dots, numbered in reading order, and a letter for each. */
const [COLUMNS, ROWS] = [11, 9];
const ALPHABET = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"];

/**
 * @template {Record<string, string>} Usual
 * @param {Keys} keys
 * @param {Usual} usual
 */
export function read(keys, usual) {
  return /** @type {Usual} */ (Object.fromEntries(Object.entries(usual).map(([key, value]) => [key, keys[key] ?? value])));
}

/** @param {string} list */
function places(list) {
  const numbers = list.split(".").filter(Boolean).map(Number);
  return [...new Set(numbers)].filter((place) => Number.isInteger(place) && place >= 0 && place < COLUMNS * ROWS);
}

/** @param {Keys} keys */
function drawing({ cells = "", lines = "", names = "", joining = "" }) {
  const own = places(cells).sort((a, b) => a - b).slice(0, ALPHABET.length);
  const given = [...new Set(names)].filter((letter) => ALPHABET.includes(letter));
  const letters = given.length === own.length ? given : ALPHABET;
  const named = (/** @type {string} */ list) => places(list).flatMap((place) => letters[own.indexOf(place)] ?? []).join(" ");
  return {
    cells: own.map((place, cell) => `${letters[cell]} ${place % COLUMNS} ${Math.floor(place / COLUMNS)}`).join(";"),
    lines: lines.split("-").map(named).filter(Boolean).join(";"),
    joining: named(joining),
  };
}

/**
 * @param {Keys} keys
 * @param {string} tab
 * @param {boolean} isInView
 */
function workOn(keys, tab, isInView) {
  const aside = keys[`aside_${tab}`] ?? "";
  if (isInView) return read(keys, WORK);
  if (keys.v !== "1") return read(Object.fromEntries(new URLSearchParams(aside)), WORK);
  // In version 1 the tabs shared their numbers, and the rest of their work had `|` between its parts.
  const [puzzle_given, puzzle_sum = "", entries = ""] = aside.split("|");
  return { ...read(keys, WORK), puzzle_given, puzzle_sum, entries };
}

/**
 * Numbers and marks stood in the order of the cells. They go by that number until the library has named the cells.
 * @param {string} values
 */
const numbered = (values) => listed(values.split("_").map((value, cell) => [String(cell), value]));

/**
 * @param {Keys} keys
 * @returns {{ source: (typeof TABS)[number], puzzles: Record<string, Puzzle>, options: Keys }}
 */
export function fromOlder(keys) {
  const source = TABS.find((tab) => tab === keys.source) ?? "pick";
  const { joining, ...drawn } = drawing(keys);
  const figures = { pick: { figure: keys.figure ?? "hexagram" }, paste: read(keys, { text: "", ...NO_FILE, ...NO_READING }), draw: drawn };
  const isInUse = { pick: Boolean(keys.figure || keys.aside_pick), paste: Boolean(keys.text), draw: Boolean(keys.cells) };
  /** @type {Record<string, Puzzle>} */
  const puzzles = {};
  for (const tab of TABS.filter((own) => own === source || isInUse[own])) {
    const work = workOn(keys, tab, tab === source);
    const puzzle = { ...BLANK, ...figures[tab], ...work, entries: numbered(work.entries), marks: numbered(work.marks) };
    // Up to version 2, a new puzzle's sum was used though Sum showed another, text was read without stopping at doubts,
    // and only a pasted grid could be given other lines.
    if (keys.v !== "3" && puzzle.puzzle_sum && /^\s*-?\d+([./]\d+)?\s*$/.test(puzzle.sum)) puzzle.sum = puzzle.puzzle_sum;
    if (keys.v !== "3" && puzzle.text) Object.assign(puzzle, { skip_text: AS_BEFORE, families: keys.grid_lines ?? "" });
    puzzles[tab] = puzzle;
  }
  return { source, puzzles, options: { ...keys, joining } };
}
