// What a puzzle is to the page: its figure, its settings, its givens and the play on it. Every key holds text, and an
// empty one is unset. They are also the keys of a link.

export const SOURCES = /** @type {const} */ (["pick", "paste", "draw", "trace"]);
/** @typedef {(typeof SOURCES)[number]} Source */

/** A built-in name, a text, or a drawing as `drawing.js` writes it. */
const FIGURE = { figure: "", text: "", cells: "", removed: "", lines: "" };
/** Of the file that the text came from, until the text is changed: its extension, and what was left out of it. */
export const NO_FILE = { extension: "", file_notes: "" };
/** How a text is read. */
export const NO_READING = { from: "", labelling: "", margins: "", blank: "", left_to_right: "", size: "", skip_text: "" };
/** What the fields ask of the figure. `families` takes the place of its lines. */
export const NO_NUMBERS = { families: "", distinct: "", values: "", sum: "", totals: "", operation: "", rules: "", repeats: "" };
/** A grade, and the fingerprint of the puzzle that earned it. It holds only while the puzzle is that one. */
export const NO_GRADE = { grade: "", graded: "" };
/** The givens that were set on the page, and the sum, the totals and the pool that a new puzzle was made with. */
export const NO_GIVENS = { puzzle_given: "", puzzle_sum: "", puzzle_totals: "", puzzle_values: "", puzzle_repeats: "", ...NO_GRADE };
/** The player's numbers and pencil marks. */
export const NO_PLAY = { entries: "", marks: "" };

/** `photo` names the picture under a tracing. It is in no link. */
export const BLANK = { ...FIGURE, ...NO_FILE, ...NO_READING, ...NO_NUMBERS, ...NO_GIVENS, ...NO_PLAY, photo: "" };
/** @typedef {typeof BLANK} Puzzle */

/**
 * Whether `puzzle` sets any of `keys`.
 * @param {Puzzle} puzzle
 * @param {Partial<Puzzle>} keys
 */
export const sets = (puzzle, keys) => Object.keys(keys).some((key) => Reflect.get(puzzle, key).trim() !== "");

/** @param {Puzzle} puzzle */
export const hasFigure = (puzzle) => sets(puzzle, { figure: "", text: "", cells: "" });

/**
 * Whether it took more than a press to get it.
 * @param {Puzzle} puzzle
 */
export const hasWork = (puzzle) => sets({ ...puzzle, figure: "" }, BLANK);

/** @param {Source} source */
export const isDrawn = (source) => source === "draw" || source === "trace";

/**
 * Givens, numbers and marks go by the name of their cell, so they stay with it whatever else changes.
 * @param {string} list As in `A=8,B=1,3,C=2`.
 * @returns {Map<string, string>}
 */
export function byCell(list) {
  const parts = list.split(/[\s,;]+(?=[^\s,;=]+\s*=)/).filter((part) => part.includes("="));
  return new Map(parts.map((part) => [part.slice(0, part.indexOf("=")).trim(), part.slice(part.indexOf("=") + 1)]));
}

/**
 * The reverse. A later value for a cell replaces an earlier one, and an empty one takes it away.
 * @param {Iterable<[string, string]>} values
 */
export function listed(values) {
  const kept = [...new Map(values)].map(([cell, value]) => [cell, value.replaceAll("=", "")]).filter(([, value]) => value !== "");
  return kept.map(([cell, value]) => `${cell}=${value}`).join(",");
}
