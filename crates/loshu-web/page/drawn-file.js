// A drawing as a puzzle file. It goes in as a typed picture, which the library forgives its stretch, slant and rounding.

import { drawingOf, present } from "page/drawing.js";
import { distance } from "page/geometry.js";

/** @typedef {import("page/drawing.js").Cell} Cell */

/** A tracing that is no grid gets so many rows of the picture between its two nearest cells. */
const ROWS_A_STEP = 8;
/** Its picture has at most so many rows, however near two cells are. */
const MOST_ROWS = 200;
/** Cells stand in one row or column if they are out of it by less than this part of that step. */
const ROUGHNESS = 0.2;
/** On a photo of a grid, the next cell lies within 18° of straight on, and at most this much further than the nearest. */
const [STRAIGHT_ON, FURTHEST_NEXT] = [Math.cos(Math.PI / 10), 1.6];

/**
 * The distance between the two nearest of some points.
 * @param {Point[]} points
 */
export const stepOf = (points) => Math.min(...points.flatMap((a, index) => points.slice(0, index).map((b) => distance(a, b))));

/**
 * The column and row of each point, if they make a grid. Going from neighbour to neighbour copes with a slanted photo.
 * @param {Point[]} points
 * @returns {Point[] | undefined}
 */
function onGrid(points) {
  /** @type {Map<Point, Point>} It grows while it is gone through. */
  const squares = new Map([[points[0], [0, 0]]]);
  for (const [from, [column, row]] of squares) {
    const others = points.filter((point) => point !== from).sort((a, b) => distance(from, a) - distance(from, b));
    const near = others.filter((point) => distance(from, point) <= FURTHEST_NEXT * distance(from, others[0]));
    for (const [dx, dy] of [[1, 0], [-1, 0], [0, 1], [0, -1]]) {
      const next = near.find((to) => (to[0] - from[0]) * dx + (to[1] - from[1]) * dy > STRAIGHT_ON * distance(from, to));
      if (!next) continue;
      if (!squares.has(next)) squares.set(next, [column + dx, row + dy]);
      if (squares.get(next)?.join() !== [column + dx, row + dy].join()) return undefined;
    }
  }
  const places = points.flatMap((point) => (squares.has(point) ? [/** @type {Point} */ (squares.get(point))] : []));
  return new Set(places.map(String)).size === points.length ? places : undefined;
}

/**
 * Coordinates that are nearly the same become the same.
 * @param {number[]} coordinates
 * @param {number} slack
 */
function aligned(coordinates, slack) {
  /** @type {number[][]} */
  const bunches = [];
  for (const own of coordinates.toSorted((a, b) => a - b)) {
    const last = bunches.at(-1);
    if (last && own - last[0] < slack) last.push(own);
    else bunches.push([own]);
  }
  const means = new Map(bunches.flatMap((bunch) => bunch.map((own) => [own, bunch.reduce((a, b) => a + b) / bunch.length])));
  return coordinates.map((own) => means.get(own) ?? own);
}

/**
 * @param {Point[]} points
 * @returns {Point[]}
 */
function tidied(points) {
  const extent = Math.max(...points.map((point) => distance(point, points[0])));
  const row = Math.max(stepOf(points) / ROWS_A_STEP, extent / MOST_ROWS, 1);
  const [across, down] = [0, 1].map((axis) => aligned(points.map((point) => point[axis]), ROUGHNESS * ROWS_A_STEP * row));
  return points.map((_, cell) => [across[cell] / row, Math.round(down[cell] / row)]);
}

/**
 * The cells in reading order, each at its place in rows of the picture.
 * @param {Cell[]} cells
 * @param {import("page/puzzle.js").Source} source
 * @returns {Cell[]}
 */
export function laidOut(cells, source) {
  const points = cells.map((cell) => cell.at);
  const places = source === "draw" || cells.length === 0 ? points : (onGrid(points) ?? tidied(points));
  const [left, top] = [0, 1].map((axis) => Math.min(...places.map((place) => place[axis])));
  /** @type {Cell[]} */
  const placed = cells.map(({ name }, cell) => ({ name, at: [places[cell][0] - left, places[cell][1] - top] }));
  return placed.sort((a, b) => a.at[1] - b.at[1] || a.at[0] - b.at[0]);
}

/** @param {Cell[]} cells As they are laid out. */
function pictureOf(cells) {
  // A character is half as wide as it is high, and longer names need more room between them.
  const spread = Math.max(...cells.map((cell) => cell.name.length));
  /** @type {string[]} */
  const rows = [];
  for (const { name, at: [x, y] } of cells) {
    const row = rows[y * spread];
    rows[y * spread] = (row ? `${row} ` : "").padEnd(Math.round(2 * x * spread)) + name;
  }
  return Array.from(rows, (row) => row ?? "");
}

/**
 * The file, and the cells of each line that was drawn as a group.
 * @param {import("page/puzzle.js").Puzzle} puzzle
 * @param {import("page/puzzle.js").Source} source
 * @param {string} [family] Lines in place of those that are drawn.
 */
export function drawnFile(puzzle, source, family) {
  const drawing = drawingOf(puzzle);
  const cells = laidOut(drawing.cells, source);
  const own = drawing.lines.map((line) => ({ ...line, names: present(drawing, line.names).map((cell) => cell.name) }));
  const there = own.filter((line) => line.names.length > 0);
  const lines = there.map(({ names, total }) => names.join(" ") + (total.trim() ? ` = ${total.replace(",", ".")}` : ""));
  const file = {
    title: "My figure",
    cells: cells.map((cell) => cell.name),
    lines: family ?? (lines.length > 0 ? lines : "none"),
    picture: pictureOf(cells),
  };
  return { drawn: JSON.stringify(file, null, 1), regions: there.filter((line) => line.isGroup).map((line) => line.names) };
}
