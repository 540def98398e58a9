// Finds the cells in a picture of a puzzle: patches that an outline closes, that are round or square, and that are alike.
//
// The gaps between the lines of a figure are closed too, but are triangles or have bites out of them. So are the holes
// in letters, but those are small.

import { distance } from "page/geometry.js";

/** @typedef {{ width: number, height: number, values: ArrayLike<number> }} Plane */
/** @typedef {{ at: Point, area: number, isRound: boolean, light: number }} Patch */

/** Ink is darker than this share of the brightness round it, which is taken over this share of the picture's side. */
const [INK, SURROUNDINGS] = [0.86, 1 / 24];
/** At an edge, the brightness changes by this much of 255 within two pixels. */
const EDGE = 26;
/** The width of a cell, as a share of the picture's longer side. */
const [SMALLEST, LARGEST] = [1 / 45, 1 / 2.5];
/** A brick is up to so many times as long as it is high. */
const LONGEST = 2.6;
/** How widely a shape is spread for its area, whatever its stretch: 1 for a disc, 1.10 for a square, 1.46 for a triangle. */
const [MOST_ROUND, MOST_SQUARE] = [1.035, 1.17];
/** What is printed in a cell covers at most so much of it. */
const MOST_COVERED = 0.55;
/** The cells of one puzzle differ in area by no more than this factor from the one in the middle. */
const ALIKE = 1.35;
/** A square with less than this share of the brightest one's light is blocked, as in Kakuro. */
const BLOCKED = 0.5;
/** Where there are both, round patches are far likelier to be the cells than the square gaps between them. */
const ROUND_WEIGHT = 3;
const FEWEST_CELLS = 4;

/**
 * @param {ImageData} image
 * @returns {Plane}
 */
function brightness({ width, height, data }) {
  const values = new Float32Array(width * height).map((_, at) => 0.3 * data[4 * at] + 0.59 * data[4 * at + 1] + 0.11 * data[4 * at + 2]);
  return { width, height, values };
}

/**
 * The mean of the square round each pixel.
 * @param {Plane} plane
 * @param {number} reach
 */
function blurred({ width, height, values }, reach) {
  const [sums, row] = [new Float64Array((width + 1) * (height + 1)), width + 1];
  for (let y = 0; y < height; y++) {
    for (let x = 0, sofar = 0; x < width; x++) {
      sofar += values[y * width + x];
      sums[(y + 1) * row + x + 1] = sums[y * row + x + 1] + sofar;
    }
  }
  return new Float32Array(width * height).map((_, at) => {
    const [x, y] = [at % width, Math.floor(at / width)];
    const [left, right] = [Math.max(0, x - reach), Math.min(width, x + reach + 1)];
    const [top, bottom] = [Math.max(0, y - reach), Math.min(height, y + reach + 1)];
    const total = sums[bottom * row + right] - sums[top * row + right] - sums[bottom * row + left] + sums[top * row + left];
    return total / ((right - left) * (bottom - top));
  });
}

/**
 * Two ideas of an outline: ink, which copes with shadows; and an edge, which copes with cells that are filled in colour.
 * @param {Plane} plane
 */
function outlines(plane) {
  const { width, height, values } = plane;
  const [around, smooth] = [blurred(plane, Math.round(Math.max(width, height) * SURROUNDINGS)), blurred(plane, 1)];
  const isEdge = (/** @type {number} */ at) => Math.hypot(smooth[at + 1] - smooth[at - 1], smooth[at + width] - smooth[at - width]) > EDGE;
  const blank = new Uint8Array(width * height);
  return [blank.map((_, at) => Number(values[at] < INK * around[at])), blank.map((_, at) => Number(isEdge(at)))];
}

/**
 * Fills the patch round a pixel. Gives its size, and the first and last column in each of its rows.
 * @param {Uint8Array} filled
 * @param {number} width
 * @param {number} start
 */
function flood(filled, width, start) {
  /** @type {Map<number, Point>} */
  const rows = new Map();
  const fresh = [start];
  let count = 0;
  filled[start] = 1;
  for (let at = fresh.pop(); at !== undefined; at = fresh.pop(), count++) {
    const [x, y] = [at % width, Math.floor(at / width)];
    const span = rows.get(y);
    if (span) [span[0], span[1]] = [Math.min(span[0], x), Math.max(span[1], x)];
    else rows.set(y, [x, x]);
    for (const next of [x > 0 ? at - 1 : at, x < width - 1 ? at + 1 : at, at - width, at + width]) {
      if (filled[next] !== 0) continue;
      filled[next] = 1;
      fresh.push(next);
    }
  }
  return { rows, count };
}

/**
 * The patch, if it could be a cell. It is measured from end to end of each row, so a number in it does not matter.
 * @param {ReturnType<typeof flood>} flooded
 * @param {Plane} plane
 * @returns {Patch | undefined}
 */
function measured({ rows, count }, { width, height, values }) {
  let [area, x, y, xx, xy, yy, light] = [0, 0, 0, 0, 0, 0, 0];
  for (const [row, [first, last]] of rows) {
    if (row === 0 || row === height - 1 || first === 0 || last === width - 1) return undefined;
    const [length, middle] = [last - first + 1, (first + last) / 2];
    [area, x, y] = [area + length, x + length * middle, y + length * row];
    light += values[row * width + Math.round(first + length / 6)] / rows.size;
    [xx, xy, yy] = [xx + length * (middle ** 2 + length ** 2 / 12), xy + length * middle * row, yy + length * row ** 2];
  }
  [x, y] = [x / area, y / area];
  [xx, xy, yy] = [xx / area - x * x, xy / area - x * y, yy / area - y * y];
  const [determinant, share] = [xx * yy - xy * xy, Math.sqrt(area) / Math.max(width, height)];
  const spread = (16 * Math.PI ** 2 * determinant) / area ** 2;
  const isStout = (xx + yy) / Math.sqrt(determinant) < LONGEST + 1 / LONGEST;
  const couldBeCell = share > SMALLEST && share < LARGEST && isStout && spread < MOST_SQUARE && count > (1 - MOST_COVERED) * area;
  return couldBeCell ? { at: [x, y], area, isRound: spread < MOST_ROUND, light } : undefined;
}

/**
 * @param {Uint8Array} outline It is filled up.
 * @param {Plane} plane
 */
function patchesWithin(outline, plane) {
  const patches = [];
  for (let at = outline.indexOf(0); at >= 0; at = outline.indexOf(0, at)) patches.push(measured(flood(outline, plane.width, at), plane));
  return patches.filter((patch) => patch !== undefined);
}

/**
 * @param {Patch} inner
 * @param {Patch} outer
 */
const isInside = (inner, outer) => inner.area < outer.area && distance(inner.at, outer.at) < Math.sqrt(outer.area) / 2;

/**
 * The hole of a large 0 lies in a cell, and is none. But cells may lie in a frame, which then has more in it than an 8 has holes.
 * @param {Patch[]} patches
 */
function withoutHoles(patches) {
  const holes = patches.map((outer) => patches.filter((own) => isInside(own, outer))).filter((inside) => inside.length <= 2).flat();
  return patches.filter((own) => !holes.includes(own));
}

/**
 * The patches that are like one of them. Among squares, one with its corners cut off may pass for round.
 * @param {Patch[]} patches
 * @param {Patch} model
 */
function like(patches, { area, isRound }) {
  return patches.filter((own) => (own.isRound || !isRound) && own.area < ALIKE * area && area < ALIKE * own.area);
}

/**
 * The centres of the cells in reading order, or none if too few patches are alike.
 * @param {ImageData} image
 */
export function findCells(image) {
  const plane = brightness(image);
  let best = { merit: 0, cells: /** @type {Patch[]} */ ([]) };
  for (const outline of outlines(plane)) {
    const patches = withoutHoles(patchesWithin(outline, plane));
    for (const model of patches) {
      // An odd one out may be like all the others, but the middle one of those is not like it.
      const alike = like(patches, model).sort((a, b) => a.area - b.area);
      const cells = like(alike, alike[Math.floor(alike.length / 2)]);
      const merit = cells.reduce((total, { area }) => total + area ** 0.25, 0) * (model.isRound ? ROUND_WEIGHT : 1);
      if (cells.length >= FEWEST_CELLS && merit > best.merit) best = { merit, cells };
    }
  }
  const brightest = Math.max(...best.cells.map((cell) => cell.light));
  return inReadingOrder(best.cells.filter((cell) => cell.isRound || cell.light > BLOCKED * brightest));
}

/** @param {Patch[]} patches */
function inReadingOrder(patches) {
  /** @type {Patch[][]} */
  const rows = [];
  for (const patch of patches.toSorted((a, b) => a.at[1] - b.at[1])) {
    const last = rows.at(-1)?.at(-1);
    if (last && patch.at[1] - last.at[1] < Math.sqrt(patch.area) / 3) rows.at(-1)?.push(patch);
    else rows.push([patch]);
  }
  return rows.flatMap((row) => row.map((patch) => patch.at).sort((a, b) => a[0] - b[0]));
}
