// All that the page shows. Each source holds one puzzle, which owns its settings and the play on it. A change to a
// puzzle is a step that Undo takes back; a change of view or of an option is none.

import { identity } from "page/links.js";
import { BLANK, NO_GRADE, NO_PLAY, hasWork, sets } from "page/puzzle.js";
import { shelve, shelved } from "page/shelf.js";

/** @typedef {import("page/puzzle.js").Puzzle} Puzzle */
/** @typedef {import("page/puzzle.js").Source} Source */
/** @typedef {{ source: Source, puzzles: Record<Source, Puzzle> }} Work Neither it nor a puzzle is ever changed in place. */

const MOST_STEPS = 200;

/** The solution on show, with `_` between its values, and which it is of how many. */
export const NO_SOLUTION = { shown: "", step: "", steps: "" };
/** What does not outlast a puzzle: the symmetry of its solutions, the tool, the line being drawn, and the part of a photo in view. */
const OF_THE_PUZZLE = { ...NO_SOLUTION, up_to: "none", tool: "place", joining: "", zoom: "" };
const OF_PRINTS = { number: "", paper: "a4", sheet_title: "", per_page: "", name_and_date: "", bank: "", worked: "" };
export const OPTIONS = { ...OF_THE_PUZZLE, ...OF_PRINTS, pencil: "", difficulty: "medium", seed: "", symmetric: "" };

export const state = {
  ...OPTIONS,
  view: /** @type {"play" | "bring" | "make"} */ ("play"),
  source: /** @type {Source} */ ("pick"),
  puzzles: { pick: { ...BLANK, figure: "hexagram" }, paste: BLANK, draw: BLANK, trace: BLANK },
  past: /** @type {Work[]} */ ([]),
  future: /** @type {Work[]} */ ([]),
  /** What the last step replaced, in words. */
  notice: "",
  /** Why a link could not be opened. */
  refusal: "",
};
export const changes = new EventTarget();

/** What is being typed into, since a run of typing is one step. */
let typing = "";

/** The puzzle at hand. */
export const puzzle = () => state.puzzles[state.source];

/**
 * The puzzle as it was before the typing in `field` began.
 * @param {string} field
 */
export const beforeTyping = (field) => (field === typing ? state.past.at(-1)?.puzzles[state.source] : undefined) ?? puzzle();

/** What tells the figure at hand from another, whatever its settings and numbers. */
export const figureAtHand = () => JSON.stringify([state.source, puzzle().figure, puzzle().text, puzzle().cells]);

/** What a solution is a solution of. Space round a text does not count. */
const solved = () => JSON.stringify([state.source, Object.values({ ...puzzle(), ...NO_GRADE, marks: "" }).map((value) => value.trim())]);

/** What an answer is about. */
export const subject = () => JSON.stringify([solved(), state.view, state.shown, state.up_to]);

/**
 * Changes what is no step.
 * @param {Partial<typeof state>} some
 */
export function set(some) {
  Object.assign(state, some);
  changes.dispatchEvent(new Event("change"));
}

/**
 * Play that is on the shelf already may be another tab's, and newer.
 * @param {string} own The identity of the puzzle.
 * @param {Puzzle} played
 */
function shelveIfNew(own, played) {
  if (sets(played, NO_PLAY) && !shelved(own)) shelve(own, played);
}

/**
 * Goes over to other work, and keeps the play of both on the shelf.
 * @param {Work} work
 * @param {Partial<typeof state>} more
 */
function moveTo(work, more) {
  const [before, was, about] = [puzzle(), identity(state.source, puzzle()), solved()];
  Object.assign(state, work, { notice: "", refusal: "" });
  const now = identity(state.source, puzzle());
  const isPlayed = now === was && (before.entries !== puzzle().entries || before.marks !== puzzle().marks);
  // The puzzles that a run of typing passes through are nobody's.
  if (isPlayed) shelve(now, puzzle());
  else if (!typing) shelveIfNew(now, puzzle());
  set({ ...(solved() !== about && NO_SOLUTION), ...more });
}

/**
 * @param {Work} work
 * @param {string} field What is being typed into, if anything is.
 * @param {Partial<typeof state>} more
 */
function step(work, field, more) {
  const isSame = (/** @type {Work | undefined} */ other) => JSON.stringify(other?.puzzles) === JSON.stringify(work.puzzles);
  if (isSame(state)) return moveTo(work, { ...more, notice: "" });
  let past = state.past;
  if (!field || field !== typing) past = [...past.slice(-MOST_STEPS), { source: state.source, puzzles: state.puzzles }];
  typing = field;
  // Typing that ends where it began has changed nothing.
  if (isSame(past.at(-1))) [past, typing, more] = [past.slice(0, -1), "", { ...more, notice: "" }];
  moveTo(work, { past, future: [], ...more });
}

/**
 * Changes the puzzle at hand.
 * @param {Partial<Puzzle>} some
 * @param {{ field?: string } & Partial<typeof state>} [how] What is being typed into, and what else changes.
 */
export function change(some, { field = "", ...more } = {}) {
  step({ source: state.source, puzzles: { ...state.puzzles, [state.source]: { ...puzzle(), ...some } } }, field, more);
}

/**
 * Makes a change that is not the user's, and so is no step.
 * @param {Partial<Puzzle>} some
 */
export const amend = (some) => set({ puzzles: { ...state.puzzles, [state.source]: { ...puzzle(), ...some } } });

/**
 * Puts other puzzles in place, with nothing of those before them. The one of `source` gets back the play that it had.
 * @param {Source} source
 * @param {Partial<Record<Source, Puzzle>>} puzzles
 * @param {{ field?: string } & Partial<typeof state>} [how] The notice is given only if work is lost.
 */
export function replace(source, puzzles, { field = "", notice = "The last puzzle is put away, with its numbers and settings.", ...more } = {}) {
  const [old, next] = [source === state.source ? beforeTyping(field) : state.puzzles[source], puzzles[source] ?? BLANK];
  const [was, now] = [identity(source, old), identity(source, next)];
  shelveIfNew(was, old);
  const [kept, origin] = [shelved(now), sets(next, NO_PLAY) ? `${next.entries} ${next.marks}` : ""];
  const play = kept && { entries: kept.entries, marks: kept.marks };
  const said = [was !== now && hasWork(old) && notice, play && "Your numbers from last time are back."];
  const work = { source, puzzles: { ...state.puzzles, ...puzzles, [source]: { ...next, ...play } } };
  step(work, field, { ...OF_THE_PUZZLE, ...more, notice: said.filter(Boolean).join(" ") });
  // A link may bring numbers itself. Those are wanted, unless it is the same link again and has been worked on since.
  if (!origin || origin === kept?.origin) return;
  if (play) change({ entries: next.entries, marks: next.marks }, { ...more, notice: "The numbers in the link took the place of your own." });
  shelve(now, puzzle(), origin);
}

/** @param {Source} source */
export function switchTo(source) {
  typing = "";
  if (source !== state.source) set({ ...OF_THE_PUZZLE, source, notice: "", refusal: "" });
}

/**
 * @param {"past" | "future"} from
 * @param {"past" | "future"} to
 */
function travel(from, to) {
  const work = state[from].at(-1);
  if (!work) return;
  typing = "";
  const left = { source: state.source, puzzles: state.puzzles };
  moveTo(work, { [from]: state[from].slice(0, -1), [to]: [...state[to], left], joining: "", zoom: "" });
}

export const undo = () => travel("past", "future");
export const redo = () => travel("future", "past");

/** Takes over what has been played on the puzzle at hand in another of the browser's tabs. */
export function catchUp() {
  const kept = shelved(identity(state.source, puzzle()));
  if (kept) amend({ entries: kept.entries, marks: kept.marks });
}
