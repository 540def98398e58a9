// Has the library look at the puzzle after each change, and keeps what it saw.

import { faultOf } from "page/drawing.js";
import { AS_BEFORE } from "page/older-links.js";
import { byCell, hasFigure, isDrawn, listed } from "page/puzzle.js";
import { onBoard, quickly } from "page/requests.js";
import { amend, puzzle, state } from "page/state.js";

/** @type {View | undefined} The puzzle as it was last seen, unless it is none. */
export let view;
/** Why it is none, unless that is because there is no figure yet. */
export let fault = "";

let [isLooking, isStale] = [false, false];

/**
 * Settles what a link left open: the cells that its numbers belong to, and the puzzle that its grade is of.
 * @param {View} seen
 */
function settle(seen) {
  const { entries, marks, grade, graded } = puzzle();
  const named = (/** @type {string} */ list) => listed([...byCell(list)].map(([cell, value]) => [seen.cells[Number(cell)]?.name ?? cell, value]));
  const some = { entries: named(entries), marks: named(marks), graded: graded || (grade && seen.fingerprint) };
  if (some.entries !== entries || some.marks !== marks || some.graded !== graded) amend(some);
}

/** @returns {Promise<[View | undefined, string]>} */
async function see() {
  const own = state.refusal || (isDrawn(state.source) && faultOf(puzzle()));
  if (own || !hasFigure(puzzle())) return [undefined, own || ""];
  try {
    if (puzzle().skip_text === AS_BEFORE) {
      const reading = await quickly("older_reading");
      if (!isStale) amend(reading);
    }
    const seen = await quickly("view", () => ({ entries: onBoard() }));
    if (!isStale) settle(seen);
    return [seen, ""];
  } catch (error) {
    return [undefined, /** @type {Error} */ (error).message];
  }
}

/**
 * Changes that come while the library is looking at an earlier one are shown together.
 * @param {() => void} show
 */
export async function look(show) {
  isStale = true;
  if (isLooking) return;
  isLooking = true;
  document.body.ariaBusy = "true";
  let seen;
  do {
    isStale = false;
    seen = await see();
  } while (isStale);
  [view, fault] = seen;
  isLooking = false;
  document.body.ariaBusy = "false";
  show();
}
