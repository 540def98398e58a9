// The lines and groups of a drawing, each with its own total; and the buttons that add a whole family of them.

import { called, drawingOf, present, withLines, written } from "page/drawing.js";
import { drawnFile, laidOut, stepOf } from "page/drawn-file.js";
import { button, byId, make, onPress } from "page/elements.js";
import { distance } from "page/geometry.js";
import { BLANK } from "page/puzzle.js";
import { quickly } from "page/requests.js";
import { change, puzzle, set, state } from "page/state.js";
import { refuse, say } from "page/voice.js";

/** @typedef {import("page/drawing.js").Cell} Cell */

const NO_GRID = "These cells make no grid. Put them side by side in rows and columns, or join them by hand.";
/** @type {Record<string, string>} Why a figure has none of a family. */
const LACKS = {
  straight: "No three cells stand in a straight row. Move them, or choose Join into lines and drag along each line.",
  diagonals: "Only a full square has long diagonals.",
  sides: "No sides could be found along the outline of these cells.",
  neighbours: "These cells make no grid and no circle, so it is not clear which are neighbours.",
};
/** Cells that are this many steps apart are not next to each other. */
const GAP = 1.5;

/** What the list was built for, since a field that is built anew loses the keyboard. */
let built = "";

/**
 * @param {number} index
 * @param {string | undefined} total With none, the line goes.
 */
function setLine(index, total) {
  const drawing = drawingOf(puzzle());
  const lines = drawing.lines.flatMap((line, own) => (own !== index ? [line] : total === undefined ? [] : [{ ...line, total }]));
  change(written({ ...drawing, lines }), { field: total === undefined ? "" : `total ${index}` });
}

/**
 * @param {string} name
 * @param {string[]} cells
 * @param {number} index
 */
function row(name, cells, index) {
  const field = make("input", { ariaLabel: `Total of ${name}`, placeholder: "own total", oninput: () => setLine(index, field.value) });
  const remove = () => {
    setLine(index, undefined);
    byId("straight").focus({ preventScroll: true });
  };
  const light = (/** @type {boolean} */ isLit) => () => {
    for (const cell of cells) byId("canvas").querySelector(`[data-name="${cell}"]`)?.toggleAttribute("data-lit", isLit);
  };
  const own = make("li", { onpointerenter: light(true), onpointerleave: light(false) });
  own.addEventListener("focusin", light(true));
  own.addEventListener("focusout", light(false));
  field.dataset.line = String(index);
  own.append(make("span", {}, name), field, make("button", { className: "quiet", ariaLabel: `Remove ${name}`, onclick: remove }, "✕"));
  return own;
}

export function showLineList() {
  const drawing = drawingOf(puzzle());
  const lines = drawing.lines.map((line) => ({ name: called(drawing, line), cells: present(drawing, line.names).map((cell) => cell.name) }));
  if (JSON.stringify(lines) !== built) {
    for (const lit of byId("canvas").querySelectorAll("[data-lit]")) lit.removeAttribute("data-lit");
    byId("drawn-lines").replaceChildren(...lines.flatMap(({ name, cells }, index) => (cells.length > 0 ? [row(name, cells, index)] : [])));
  }
  built = JSON.stringify(lines);
  for (const field of byId("drawn-lines").querySelectorAll("input")) {
    const { total } = drawing.lines[Number(field.dataset.line)];
    if (field.value !== total) field.value = total;
  }
}

/**
 * Of a family as the library finds it, what a person means: a row ends at a gap, as in Kakuro, and the only slanted rows
 * of a full grid are those that cross it all.
 * @param {string} family
 * @param {Cell[][]} found
 * @param {Cell[]} cells
 */
function asMeant(family, found, cells) {
  const sides = [0, 1].map((axis) => new Set(cells.map((cell) => cell.at[axis])).size);
  if (family === "straight" && sides[0] * sides[1] === cells.length) {
    const isSlanted = (/** @type {Cell[]} */ [a, b]) => a.at[0] !== b.at[0] && a.at[1] !== b.at[1];
    return found.filter((line) => !isSlanted(line) || sides.every((side) => side === line.length));
  }
  if (family !== "rows" && family !== "columns") return found;
  const step = Math.min(...found.map((line) => stepOf(line.map((cell) => cell.at))));
  /** @type {Cell[][]} */
  const runs = [];
  for (const line of found) {
    line.forEach((cell, index) => (index > 0 && distance(cell.at, line[index - 1].at) < GAP * step ? runs.at(-1)?.push(cell) : runs.push([cell])));
  }
  return runs.filter((run) => run.length > 1);
}

/** @param {string} text What was done. The givens come next. */
function sayJoined(text) {
  const onward = button("Type givens", () => {
    set({ tool: "give" });
    say();
  });
  say(state.source === "trace" && !puzzle().puzzle_given ? `${text} Numbers in the picture are not read.` : text, ...(puzzle().puzzle_given ? [] : [onward]));
}

/** @param {string} family */
async function addFamily(family) {
  const [{ source }, own] = [state, puzzle()];
  const drawing = drawingOf(own);
  const cells = laidOut(drawing.cells, source);
  if (cells.length < 2) return refuse("Place the cells first.");
  const seen = await quickly("view", () => ({ ...BLANK, source, givens: [], entries: [], ...drawnFile(own, source, family) })).catch(() => undefined);
  if (puzzle() !== own) return;
  const found = asMeant(family, seen?.lines.map((line) => line.cells.map((cell) => cells[cell])) ?? [], cells);
  if (found.length === 0) return refuse(LACKS[family] ?? (family.startsWith("bo") ? "These cells make no grid that such boxes fill." : NO_GRID));
  const kind = { isGroup: /^(blocks|boxes)/.test(family), absorbs: ["straight", "rows", "columns", "sides", "diagonals"].includes(family) };
  const next = withLines(drawing, found.map((line) => line.map((cell) => cell.name)), kind);
  if (next.lines === own.lines) return say("Those are all there already.");
  change(next, { joining: "" });
  sayJoined(`Joined ${found.length} ${kind.isGroup ? "group" : "line"}${found.length === 1 ? "" : "s"}.`);
}

/** Adds the rule of a pyramid for each cell that has one beneath it to the left and one to the right. */
function addPyramid() {
  const { cells } = drawingOf(puzzle());
  const step = stepOf(cells.map((cell) => cell.at));
  const rules = cells.flatMap(({ name, at }) => {
    const beneath = cells.filter((other) => other.at[1] - at[1] > step / 2 && distance(other.at, at) < GAP * step);
    const [left, right] = [beneath.filter((other) => other.at[0] < at[0]), beneath.filter((other) => other.at[0] > at[0])];
    return beneath.length === 2 && left.length === 1 && right.length === 1 ? [`${name} = ${left[0].name} + ${right[0].name}`] : [];
  });
  if (rules.length === 0) return refuse("No cell stands on two others. Set each row half a cell in from the one beneath it.");
  const all = new Set([...puzzle().rules.split("\n").filter(Boolean), ...rules]);
  change({ rules: [...all].join("\n"), ...(!puzzle().values && { values: "1..", repeats: "1" }) });
  sayJoined("Each cell is now the sum of the two beneath it.");
}

onPress("pyramid", addPyramid);
for (const own of /** @type {NodeListOf<HTMLButtonElement>} */ (document.querySelectorAll("#families [value]"))) {
  own.addEventListener("click", () => addFamily(own.value));
}
