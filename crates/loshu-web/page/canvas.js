// The surface of the editor: a grid of dots for a drawing, or a photo for a tracing, and the strokes on it.

import { GROUP_COLOURS } from "page/board.js";
import { present } from "page/drawing.js";
import { stepOf } from "page/drawn-file.js";
import { makeShape } from "page/elements.js";
import { distance, labelPlace, patch } from "page/geometry.js";
import { PHOTO_SIDE, photoOf } from "page/photo.js";
import { puzzle, state } from "page/state.js";

/** @typedef {import("page/drawing.js").Drawing} Drawing */
/** @typedef {{ corner: Point, size: Point, step: number }} Surface The part in view, and the room that a cell has. */

export const [COLUMNS, ROWS] = [11, 9];
/** The room of a traced cell, in parts of the photo's longer side: at least, and at most. */
const [LEAST_STEP, MOST_STEP] = [0.03 * PHOTO_SIDE, 0.13 * PHOTO_SIDE];
/** In steps: the size of a cell, how far a line keeps from the centre of one not in it, and where a total stands. */
const [CELL_RADIUS, ARCH, TOTAL_REACH] = [0.37, 0.5, 0.68];

/**
 * @param {Drawing} drawing
 * @returns {Surface}
 */
export function surfaceOf({ cells }) {
  if (state.source === "draw") return { corner: [-0.5, -0.5], size: [COLUMNS, ROWS], step: 1 };
  const step = Math.max(LEAST_STEP, Math.min(MOST_STEP, stepOf(cells.map((cell) => cell.at))));
  const [x, y, width, height] = state.zoom.split(" ").map(Number);
  if (height > 0) return { corner: [x, y], size: [width, height], step };
  const reach = (/** @type {number} */ axis) => Math.max(PHOTO_SIDE / 2, ...cells.map((cell) => cell.at[axis] + step));
  return { corner: [0, 0], size: photoOf(puzzle().photo)?.size ?? [reach(0), reach(1)], step };
}

/**
 * A stretch of a line from the edge of one cell to that of the next, so that it hides no number on a photo. It arches
 * over any cell between them that is not in the line.
 * @param {Point} from
 * @param {Point} to
 * @param {Point[]} strangers
 * @param {number} step
 */
function stretch(from, to, strangers, step) {
  const length = distance(from, to) || 1;
  const [dx, dy] = [(to[0] - from[0]) / length, (to[1] - from[1]) / length];
  const isInTheWay = (/** @type {Point} */ other) => {
    const [x, y] = [other[0] - from[0], other[1] - from[1]];
    return x * dx + y * dy > 0 && x * dx + y * dy < length && Math.abs(x * dy - y * dx) < CELL_RADIUS * step;
  };
  const at = (/** @type {number} */ along, aside = 0) => `${from[0] + dx * along + dy * aside} ${from[1] + dy * along - dx * aside}`;
  const arch = `L${at(step / 2, ARCH * step)}L${at(length - step / 2, ARCH * step)}`;
  return `M${at(CELL_RADIUS * step)}${strangers.some(isInTheWay) ? arch : ""}L${at(length - CELL_RADIUS * step)}`;
}

/**
 * Where the total of a line stands: past its end.
 * @param {Point[]} points
 * @param {number} step
 */
function pastEnd(points, step) {
  const [end, before] = [points[points.length - 1], points[points.length - 2]];
  return end.map((own, axis) => own + ((own - before[axis]) * TOTAL_REACH * step) / (distance(end, before) || 1));
}

/**
 * The strokes of the lines and the patches of the groups; and the totals, which go above the cells.
 * @param {Drawing} drawing
 * @param {number} step
 */
export function shapesOf(drawing, step) {
  const open = { names: state.joining.split(" "), total: "", isGroup: state.tool === "group" };
  const [strokes, totals] = /** @type {SVGElement[][]} */ ([[], []]);
  for (const line of [...drawing.lines, open]) {
    const points = present(drawing, line.names).map((cell) => cell.at);
    if (points.length === 0) continue;
    const strangers = drawing.cells.map((cell) => cell.at).filter((at) => !points.includes(at));
    const stretches = points.slice(1).map((at, before) => stretch(points[before], at, strangers, step));
    const colour = line.isGroup ? `group colour-${drawing.lines.filter((own) => own.isGroup).indexOf(line) % GROUP_COLOURS}` : "line";
    strokes.push(makeShape("path", { d: line.isGroup ? patch(points) : stretches.join(""), class: line === open ? `${colour} open` : colour }));
    const [x, y] = line.isGroup || points.length < 2 ? labelPlace(points, step) : pastEnd(points, step);
    if (line.total) totals.push(makeShape("text", { x, y }, line.total));
  }
  return { strokes, totals };
}
