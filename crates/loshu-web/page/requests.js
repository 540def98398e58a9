// The state as the library reads it, and the questions that it answers in a moment.

import { drawnFile } from "page/drawn-file.js";
import { Library } from "page/library.js";
import { byCell, isDrawn } from "page/puzzle.js";
import { OPTIONS, puzzle, state } from "page/state.js";

const library = new Library({ searches: false });
/** @type {Promise<unknown>} The end of the last quick question. */
export let settled = Promise.resolve();

/** What stands in the cells besides the givens. Only Play has the player's numbers. */
const played = () => (state.view === "play" ? [...byCell(puzzle().entries)] : []);

/** The same, or the solution if one is on show. */
export const onBoard = () => (state.shown ? state.shown.split("_").map((value, cell) => [String(cell), value]) : played());

/** @param {object} [more] */
export function request(more) {
  const options = Object.fromEntries(Object.keys(OPTIONS).map((key) => [key, Reflect.get(state, key)]));
  const drawn = isDrawn(state.source) && drawnFile(puzzle(), state.source);
  return { ...puzzle(), ...options, ...drawn, source: state.source, givens: [...byCell(puzzle().puzzle_given)], entries: played(), ...more };
}

/**
 * Asks once the earlier quick questions are answered, about the state as it is then.
 * @template {keyof Answers} Question
 * @param {Question} question
 * @param {() => object} [more]
 */
export function quickly(question, more) {
  const answer = settled.then(() => library.ask(question, request(more?.())));
  settled = answer.catch(() => {});
  return /** @type {Promise<Answers[Question]>} */ (answer);
}
