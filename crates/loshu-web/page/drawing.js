// A drawn figure: its cells and lines, how a puzzle holds them, and the edits to them.
//
// `cells` is written `A 3 4;B 5 4`, and `lines` `A B C;C D E = 16;(A E F) = 9`, with a group in parentheses. A cell that is
// taken away goes to `removed` while anything names it, so that it is all there again if the cell is put back.

import { LIST } from "page/elements.js";
import { byCell } from "page/puzzle.js";

/** @typedef {import("page/puzzle.js").Puzzle} Puzzle */
/** @typedef {{ name: string, at: Point }} Cell */
/** @typedef {{ names: string[], total: string, isGroup: boolean }} Line */
/** @typedef {{ cells: Cell[], removed: Cell[], lines: Line[] }} Drawing */

/** Enough for a Sudoku with its margins. */
export const MOST_CELLS = 150;
const LETTERS = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"];
const NAMES = [...LETTERS, ...LETTERS.flatMap((first) => LETTERS.map((second) => first + second))];
/** A number, or `?` for one that New puzzle chooses. */
const TOTAL = /^(\?|[-−]?\d+([.,]\d+|( \d+)?\/[1-9]\d*)?)?$/;

/** @param {string} list */
function cellsOf(list) {
  const cells = new Map();
  for (const [, name, x, y] of list.matchAll(/(?:^|;)([A-Za-z]{1,2}) (\d{1,4}) (\d{1,4})(?=;|$)/g)) {
    cells.set(name, { name, at: [Number(x), Number(y)] });
  }
  return /** @type {Cell[]} */ ([...cells.values()].slice(0, MOST_CELLS));
}

/**
 * @param {Puzzle} puzzle
 * @returns {Drawing}
 */
export function drawingOf(puzzle) {
  const lines = puzzle.lines.split(";").filter(Boolean).map((line) => {
    const [members, total = ""] = line.split(" = ");
    return { names: [...new Set(members.match(/[A-Za-z]+/g))], total, isGroup: members.startsWith("(") };
  });
  return { cells: cellsOf(puzzle.cells), removed: cellsOf(puzzle.removed), lines };
}

/** @param {Drawing} drawing */
export function written({ cells, removed, lines }) {
  const list = (/** @type {Cell[]} */ some) => some.map(({ name, at }) => `${name} ${at.join(" ")}`).join(";");
  const spelled = (/** @type {Line} */ { names, total, isGroup }) =>
    (isGroup ? `(${names.join(" ")})` : names.join(" ")) + (total ? ` = ${total.replace(/[;=]/g, "")}` : "");
  return { cells: list(cells), removed: list(removed), lines: lines.map(spelled).join(";") };
}

/**
 * The cells of a line that are there.
 * @param {Drawing} drawing
 * @param {string[]} names
 */
export const present = ({ cells }, names) => names.flatMap((name) => cells.filter((cell) => cell.name === name));

/**
 * The names in the rules and the fields of groups, divided as the library does: `2A` has the name A, and `A2` has not.
 * @param {Puzzle} puzzle
 */
const namesInRules = ({ rules, families, distinct }) => new Set(`${rules} ${families} ${distinct}`.match(/\p{Alphabetic}[\p{Alphabetic}\d_]*/gu));

/**
 * Whether anything speaks of a cell.
 * @param {Puzzle} puzzle
 */
function spokenOf(puzzle) {
  const valued = [puzzle.puzzle_given, puzzle.entries, puzzle.marks].flatMap((list) => [...byCell(list).keys()]);
  return new Set([...namesInRules(puzzle), ...valued, ...drawingOf(puzzle).lines.flatMap((line) => line.names)]);
}

/**
 * Adds cells. One that is within `near` of a removed cell is that cell again; any other gets a name that nothing has.
 * @param {Puzzle} puzzle
 * @param {Point[]} points
 * @param {number} near
 */
export function withCells(puzzle, points, near) {
  const [drawing, taken] = [drawingOf(puzzle), spokenOf(puzzle)];
  for (const at of points) {
    const back = drawing.removed.find((cell) => Math.hypot(cell.at[0] - at[0], cell.at[1] - at[1]) <= near);
    const isFree = (/** @type {string} */ name) => !taken.has(name) && ![...drawing.cells, ...drawing.removed].some((cell) => cell.name === name);
    const name = back?.name ?? NAMES.find(isFree);
    if (name && drawing.cells.length < MOST_CELLS) drawing.cells.push({ name, at });
    drawing.removed = drawing.removed.filter((cell) => cell !== back);
  }
  return written(drawing);
}

/**
 * @param {Puzzle} puzzle
 * @param {string} name
 */
export function withoutCell(puzzle, name) {
  const [drawing, named] = [drawingOf(puzzle), spokenOf(puzzle)];
  const removed = [...drawing.removed, ...present(drawing, [name])].filter((cell) => named.has(cell.name));
  return written({ ...drawing, removed, cells: drawing.cells.filter((cell) => cell.name !== name) });
}

/**
 * Adds lines that are not there yet. With `absorbs`, a line that is a part of a new one grows into that.
 * @param {Drawing} drawing
 * @param {string[][]} found
 * @param {{ isGroup: boolean, absorbs?: boolean }} kind
 */
export function withLines(drawing, found, { isGroup, absorbs = false }) {
  let lines = drawing.lines;
  for (const names of found) {
    const within = lines.filter((line) => present(drawing, line.names).every((cell) => names.includes(cell.name)));
    if (within.some((line) => present(drawing, line.names).length === names.length)) continue;
    const parts = within.filter((line) => absorbs && !line.isGroup && present(drawing, line.names).length > 1);
    lines = [...lines.filter((line) => !parts.includes(line)), { names, total: parts.length === 1 ? parts[0].total : "", isGroup }];
  }
  return written({ ...drawing, lines });
}

/**
 * @param {Drawing} drawing
 * @param {Line} line
 */
export const called = (drawing, line) => `${line.isGroup ? "group" : "line"} ${present(drawing, line.names).map((cell) => cell.name).join(" ")}`;

/**
 * Why the drawing is no puzzle, if it is not.
 * @param {Puzzle} puzzle
 */
export function faultOf(puzzle) {
  const drawing = drawingOf(puzzle);
  const missing = drawing.removed.map((cell) => cell.name).filter((name) => namesInRules(puzzle).has(name));
  if (missing.length > 0) return `A rule names ${LIST.format(missing)}, which you took away. Put it back, or change the rule.`;
  const odd = drawing.lines.find((line) => !TOTAL.test(line.total.trim()) && present(drawing, line.names).length > 0);
  return odd && `The total of the ${called(drawing, odd)} is “${odd.total}”. Write a number, or ? to have one chosen.`;
}

/**
 * The cells that are in no line and no rule, once there are lines.
 * @param {Puzzle} puzzle
 */
export function looseCells(puzzle) {
  const { cells, lines } = drawingOf(puzzle);
  const bound = new Set([...namesInRules(puzzle), ...lines.flatMap((line) => line.names)]);
  return lines.length === 0 || puzzle.families.trim() ? [] : cells.map((cell) => cell.name).filter((name) => !bound.has(name));
}

/**
 * What is probably not meant.
 * @param {Puzzle} puzzle
 */
export function doubtsOf(puzzle) {
  const [drawing, loose] = [drawingOf(puzzle), looseCells(puzzle)];
  const short = drawing.lines.filter((line) => present(drawing, line.names).length === 1 && !line.total);
  return [
    ...(loose.length > 0 ? [`${LIST.format(loose)} ${loose.length > 1 ? "are" : "is"} on no line yet.`] : []),
    ...short.map((line) => `The ${called(drawing, line)} has only one cell.`),
  ];
}
