// Says how each line stands, what clashes, and when the puzzle is solved.

import { lighting } from "page/board.js";
import { button, byId, fill, make } from "page/elements.js";
import { puzzle, state } from "page/state.js";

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
  // More than one would crowd the board, where the cells that clash are all marked.
  const more = problems.length > 1 ? `; and ${problems.length - 1} more` : "";
  return problems.slice(0, 1).map(({ text }) => make("p", { className: "wrong" }, `✗ ${text}${more}`));
}

/** @param {View} figure */
function guideTo({ tray, digits_only, lines }) {
  const badges = lines.some((line) => line.target !== null) ? " A badge shows what its line still needs." : "";
  return `Choose a cell, then ${tray.length > 0 || digits_only ? "tap or type" : "type"} a number.${badges}`;
}

/** @param {View | undefined} figure */
export function showTotals(figure) {
  byId("lines").replaceChildren(...(figure?.lines.map((line) => row(figure, line)) ?? []));
  byId("totals").classList.toggle("idle", !figure?.lines.length);
  fill("guide", ...(figure && state.view === "play" && !puzzle().entries ? [guideTo(figure)] : []));
  fill("verdict", ...(figure ? verdictOn(figure) : []));
}
