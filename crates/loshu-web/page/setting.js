// Makes a puzzle, new or by hand, and says after each change how it stands.

import { ask, askFollowing, seed } from "page/asking.js";
import { flag } from "page/board.js";
import { LIST, button, enable, fill, make, onPress } from "page/elements.js";
import { errorBox } from "page/errors.js";
import { Library } from "page/library.js";
import { view } from "page/looking.js";
import { NO_GIVENS, NO_GRADE, NO_PLAY, listed, sets } from "page/puzzle.js";
import { onBoard, request } from "page/requests.js";
import { amend, change, puzzle, set, state } from "page/state.js";
import { say } from "page/voice.js";
import { entryOf, give } from "page/writing.js";

/** A longer list of cells is cut short, since the board marks them all. */
const MOST_NAMED = 8;

/** It has a worker of its own, so that a slow verdict holds up nothing else. */
const grader = new Library({ searches: false });
/** The fingerprint of the puzzle that the verdict on show is about. */
let judged = "";

/** @param {string[]} names */
const some = (names) => LIST.format(names.length > MOST_NAMED ? [...names.slice(0, MOST_NAMED - 1), `${names.length - MOST_NAMED + 1} more`] : names);

/**
 * @param {string} kind
 * @param {string} headline
 * @param {(Node | string)[]} rest
 */
function tell(kind, headline, ...rest) {
  fill("standing");
  fill("standing", make("b", { className: kind }, headline), ...rest.map((part) => (part instanceof Node ? part : make("p", {}, part))));
}

/**
 * @param {View} figure
 * @param {Answers["grade"]} verdict
 */
function showVerdict({ cells, fingerprint }, { solutions: [first, second], difficulty, needless }) {
  const hasGivens = cells.some((cell) => cell.given !== null);
  if (!first) {
    const onward = puzzle().puzzle_sum ? [button(`Let the sum differ from ${puzzle().puzzle_sum}`, () => change({ puzzle_sum: "" }))] : [];
    return tell("wrong", "No solution", `${hasGivens ? "Take a given away" : "Change its rules in Bring"}, or press Explain.`, ...onward);
  }
  if (second) {
    const differing = cells.flatMap(({ name }, cell) => (first[cell] === second[cell] ? [] : [{ name, value: first[cell] }]));
    const [names, { name, value }] = [differing.map((cell) => cell.name), differing[0]];
    flag("differs", names);
    const onward = button(`Give ${name} as ${value}`, () => give([[name, value]]));
    return tell("several", "Several solutions", `Two of them differ in ${some(names)}.`, onward);
  }
  const headline = `One solution · ${difficulty ?? "too hard to grade"}`;
  flag("needless", needless);
  if (needless.length === 0) tell("right", headline, hasGivens ? "Every given is needed." : "It needs no givens.");
  else tell("right", headline, `Needless: ${some(needless)}.${needless.length > 1 ? " Any one of them can go." : ""}`, button(`Take ${needless[0]} away`, () => give([[needless[0], ""]])));
  if (difficulty && view?.fingerprint === fingerprint) amend({ grade: difficulty, graded: fingerprint });
}

/** @param {View | undefined} figure */
async function judge(figure) {
  if (judged === (figure?.fingerprint ?? "")) return;
  judged = figure?.fingerprint ?? "";
  grader.stop();
  for (const className of ["differs", "needless"]) flag(className, []);
  if (!figure) return fill("standing");
  tell("faint", "Checking…");
  try {
    const verdict = await grader.ask("grade", request());
    if (verdict) showVerdict(figure, verdict);
  } catch (error) {
    fill("standing", errorBox(/** @type {Error} */ (error).message));
  }
}

/**
 * The solution on show, or else the player's numbers, in the cells that have no given.
 * @returns {[string, string][]}
 */
function fixable() {
  const shown = state.shown.split("_");
  return (view?.cells ?? []).flatMap(({ name, given }, cell) => {
    const value = shown[cell] || entryOf(name);
    return given === null && value ? [[name, value]] : [];
  });
}

/** @param {View | undefined} figure */
export function showSetting(figure) {
  judge(state.view === "make" && !figure?.is_template ? figure : undefined);
  fill("make-givens", state.shown ? "Give every cell" : "Make my numbers givens");
  enable("make-givens", fixable().length > 0);
  enable("remove-givens", sets({ ...puzzle(), ...NO_GRADE }, NO_GIVENS));
}

/**
 * @param {Made} made
 * @param {string} notice
 */
function take({ givens, ...keys }, notice) {
  change({ ...NO_PLAY, graded: "", ...keys, puzzle_given: listed(givens) }, { notice });
}

async function generate() {
  // Play shows neither the seed nor the symmetry, so it takes a seed only once and the other never.
  const isPlaying = state.view === "play";
  let own = "";
  const more = () => ({ seed: (own = seed()), ...(isPlaying && { symmetric: "" }) });
  const made = await askFollowing("generate", ["difficulty", "seed", "symmetric"], more);
  if (!made) return;
  if (isPlaying) set({ seed: "" });
  const isWork = sets(puzzle(), NO_PLAY) ? !view?.solved : sets(puzzle(), NO_GIVENS);
  take(made, isWork ? "A new puzzle took the place of the last one." : "");
  say(`This ${made.grade} puzzle has exactly one solution. Its seed is ${own}.`);
}

async function thin() {
  const [before, made] = [puzzle(), await ask("thin", { entries: onBoard(), seed: seed() })];
  if (!made) return;
  take({ ...made, grade: "" }, sets(before, NO_PLAY) ? "The thinned puzzle took the place of your numbers." : "");
  set({ shown: "" });
  const stay = before.puzzle_given ? " Those that you had set have stayed." : "";
  say(`These givens lead to that solution by steps that are no harder than ${state.difficulty.split("..").at(-1)}.${stay}`);
}

onPress("generate", generate);
onPress("thin", thin);
onPress("make-givens", () => give(fixable(), state.shown ? {} : { entries: "" }));
onPress("remove-givens", () => change(NO_GIVENS, { notice: "The givens are taken away." }));
