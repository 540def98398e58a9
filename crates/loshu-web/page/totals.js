// Says how each line stands, what clashes, and when the puzzle is solved.

import { lighting } from "page/board.js";
import { button, byId, fill, make } from "page/elements.js";
import { state } from "page/state.js";

/** More would push the board out of sight, and the cells that clash are all marked there. */
const MOST_PROBLEMS = 2;

/**
 * @param {View} figure
 * @param {View["lines"][number]} line
 */
function row(figure, { cells, formula, total, target, needs, state: verdict }) {
  const sofar = `${total ?? "–"}${target === null ? "" : ` of ${target}`}`;
  const wrong = target === null ? `${total} ✗` : `${total}, not ${target} ✗`;
  const words = { open: sofar, right: `${total} ✓`, wrong, stuck: `cannot make ${needs} more ✗` }[verdict];
  return make("li", { className: verdict, ...lighting(figure, cells) }, make("span", {}, formula), make("b", {}, words));
}

/** @param {View} figure */
function verdictOn({ problems, solved, is_template }) {
  const another = button("New puzzle", () => byId("generate").click());
  if (solved && !state.shown && state.view === "play") return [make("p", { className: "right" }, "✓ Solved. Well done!"), another];
  if (is_template) return [make("p", {}, "Each ? is a total that is chosen for a new puzzle."), another];
  const said = problems.slice(0, MOST_PROBLEMS).map(({ text }) => `✗ ${text}`);
  return [...said, ...(problems.length > MOST_PROBLEMS ? ["… and more"] : [])].map((text) => make("p", { className: "wrong" }, text));
}

/** @param {View | undefined} figure */
export function showTotals(figure) {
  byId("lines").replaceChildren(...(figure?.lines.map((line) => row(figure, line)) ?? []));
  byId("totals").classList.toggle("idle", !figure?.lines.length);
  fill("verdict", ...(figure ? verdictOn(figure) : []));
}
