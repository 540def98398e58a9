// Solve, Count and Explain, and how each answer is shown.

import { GROUPED, ask, askEach, stop, workers } from "page/asking.js";
import { button, byId, enable, make, onPress } from "page/elements.js";
import { NO_PLAY, sets } from "page/puzzle.js";
import { NO_SOLUTION, change, puzzle, set, state, subject } from "page/state.js";
import { say } from "page/voice.js";

/** @type {Record<string, string>} */
const CONVENTIONS = {
  none: "",
  rotations: " up to rotation",
  reflections: " up to rotation and reflection",
  structure: " up to structure",
  automorphisms: " up to automorphism",
};
/** The width of a character is measured on so many. */
const SAMPLE = 20;

const typedNote = () => (puzzle().entries && state.view === "play" ? ["With your numbers:"] : []);

/** What the answer on show is about. */
let answered = "";

/** Takes away what was said of another puzzle, and shows which solution is on the board. */
export function showAnswered() {
  if (subject() !== answered) {
    stop();
    say();
  }
  answered = subject();
  byId("stepper").hidden = !state.shown;
  const which = `Solution ${state.step}${state.steps ? ` of ${GROUPED.format(Number(state.steps))}` : ""}${CONVENTIONS[state.up_to] ?? ""}`;
  byId("which").textContent = !state.shown ? "" : state.steps === "1" && state.up_to === "none" ? "The only solution" : which;
  for (const id of ["previous", "next"]) byId(id).hidden = state.steps === "1";
  enable("previous", Number(state.step) > 1);
  enable("next", state.step !== state.steps);
  enable("clear", sets(puzzle(), NO_PLAY) || state.shown !== "");
}

/** @param {string | null} text Another reading that has a solution, drawn. */
const otherwise = (text) => (text ? [make("pre", { tabIndex: 0 }, text)] : []);

const typeGivens = () => set({ ...NO_SOLUTION, view: "bring", tool: "give" });

/** @param {number} step From 1. */
export async function solve(step) {
  const found = await ask("solve", { index: Math.max(0, Math.trunc(step) - 1) || 0 });
  if (!found) return;
  if (!found.values) {
    return say(`There is no solution. ${found.reason}`, ...otherwise(found.otherwise), ...found.doubts, button("Explain why", explain));
  }
  set({ shown: found.values.join("_"), step: String(found.index + 1), steps: String(found.total ?? "") });
  if (found.is_without_entries) say("No solution has all your numbers, so this one leaves them out.");
  else if (state.source !== "trace" || puzzle().puzzle_given || state.view === "play") say();
  else say("Numbers in the picture are not read, so this solution may not have them.", button("Type them in", typeGivens));
}

/** A count that does not end at once is shared among the workers. */
async function count() {
  let answer = await ask("count");
  if (answer?.complete === false) {
    const of = workers();
    const shards = await askEach("shard", Array.from({ length: of }, (_, index) => ({ index, of })));
    answer = shards && (await ask("merge", { shards }));
  }
  if (!answer) return;
  const rows = Object.entries(answer.counts).flatMap(([symmetry, number]) => {
    if (number === null) return [];
    const figure = number === "infinite" ? "infinitely many" : GROUPED.format(BigInt(number));
    return make("tr", {}, make("th", { scope: "row" }, CONVENTIONS[symmetry] || "all solutions"), make("td", {}, figure));
  });
  say(...typedNote(), make("table", {}, ...rows), ...otherwise(answer.otherwise));
}

/** How many characters of a fixed width fit a row of the answer. */
function columns() {
  const sample = make("pre", { className: "sample" }, "0".repeat(SAMPLE));
  byId("voice").append(sample);
  const width = sample.getBoundingClientRect().width / SAMPLE;
  sample.remove();
  return Math.floor(byId("voice").clientWidth / width) - 1;
}

async function explain() {
  const text = await ask("explain", { width: columns() });
  if (text) say(...typedNote(), make("pre", {}, text));
}

for (const [id, action] of Object.entries({ count, explain })) onPress(id, action);
onPress("solve", () => solve(1));
onPress("previous", () => solve(Number(state.step) - 1));
onPress("next", () => solve(Number(state.step) + 1));
onPress("hide", () => {
  set(NO_SOLUTION);
  byId("solve").focus();
});
// With a solution on show, that goes first.
onPress("clear", () => (state.shown ? set(NO_SOLUTION) : change(NO_PLAY, { notice: "Your numbers and marks are cleared." })));
