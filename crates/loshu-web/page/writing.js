// Changes what stands in the cells: in Play the player's numbers and marks, and in the other views the givens.

import { identity } from "page/links.js";
import { view } from "page/looking.js";
import { byCell, listed } from "page/puzzle.js";
import { quickly } from "page/requests.js";
import { NO_SOLUTION, change, figureAtHand, puzzle, state } from "page/state.js";
import { refuse } from "page/voice.js";

/** @param {string} cell */
export const entryOf = (cell) => byCell(puzzle().entries).get(cell) ?? "";

/** @param {string} cell */
export const marksOf = (cell) => (byCell(puzzle().marks).get(cell) ?? "").split(" ").filter(Boolean);

/** @param {string} cell */
export const givenOf = (cell) => view?.cells.find(({ name }) => name === cell)?.given ?? "";

/**
 * @param {[string, string][]} values Each a cell and its value.
 * @param {string} [field] What is being typed into, if anything is.
 */
export function enter(values, field) {
  change({ entries: listed([...byCell(puzzle().entries), ...values]) }, { field, ...NO_SOLUTION });
}

/**
 * @param {string} cell
 * @param {string[]} marks
 */
function setMarks(cell, marks) {
  const sorted = marks.toSorted((a, b) => a.localeCompare(b, "en", { numeric: true }));
  change({ marks: listed([...byCell(puzzle().marks), [cell, sorted.join(" ")]]) }, NO_SOLUTION);
}

/**
 * Pencils a value into a cell, or rubs it out.
 * @param {string} cell
 * @param {string} value
 */
function pencil(cell, value) {
  const [own, tray] = [marksOf(cell), view?.tray ?? []];
  const isValue = tray.length > 0 ? tray.some((tile) => tile.value === value) : /^-?\d+([./]\d+)?$/.test(value);
  if (entryOf(cell)) refuse("This cell has a number. Erase it to pencil here.");
  else if (own.includes(value)) setMarks(cell, own.filter((other) => other !== value));
  else if (isValue) setMarks(cell, [...own, value]);
  else refuse(`“${value}” is not one of this puzzle's numbers.`);
}

/**
 * Adds givens, or with no value takes them away. Make refuses one that clashes; Bring takes a puzzle as it is printed,
 * whose values may be typed in later.
 * @param {[string, string][]} wanted
 * @param {Partial<import("page/puzzle.js").Puzzle>} [more] What changes in the same step.
 */
export async function give(wanted, more) {
  const is_strict = state.view === "make";
  let [about, on] = ["", ""];
  try {
    const givens = await quickly("givens", () => {
      [about, on] = [identity(state.source, puzzle()), figureAtHand()];
      return { wanted, is_strict };
    });
    if (about === identity(state.source, puzzle())) change({ puzzle_given: listed(givens), ...more });
    // A setting has changed meanwhile, which must not cost the given.
    else if (on === figureAtHand()) await give(wanted, more);
  } catch (error) {
    const reason = /** @type {Error} */ (error).message.split("\n")[0].replace("error: ", "");
    refuse(`${wanted.length > 1 ? "These cannot be givens" : "That cannot be a given"}: ${reason}.`);
  }
}

/** @param {string} cell */
export const refuseGiven = (cell) => refuse(`The ${givenOf(cell)} is given, so it stays. Choose an empty cell.`);

/**
 * Does with a value what the view and the pencil call for. With none, it rubs out the number, or else the marks.
 * @param {string} cell
 * @param {string} value
 */
export async function write(cell, value) {
  if (state.view !== "play") await give([[cell, value]]);
  else if (givenOf(cell)) refuseGiven(cell);
  else if (!value && !entryOf(cell)) setMarks(cell, []);
  else if (value && state.pencil) pencil(cell, value);
  else enter([[cell, value]]);
}
