// Where things stand on the board, in the width of a cell.

/** The room round the figure for what its lines need, and how far from a cell's centre that stands. */
export const MARGIN = 0.4;
const REACH = 0.72;
/** A badge whose centre is further outside the figure would be cut off. */
const OVERHANG = 0.25;
/** A badge this far from everything is in nothing's way, and one that cannot keep the second distance is left out. */
const [CLEAR, CRAMPED] = [0.5, 0.38];
/** A square cell is in the way this far from its centre, and a round one is not so far along both axes. */
const [HALF_SQUARE, CORNER] = [0.6, 0.38];
/** Distances that differ by no more than this factor look alike. */
const NEARLY = 1.1;

/**
 * @param {Point} a
 * @param {Point} b
 */
export const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** @param {Point[]} points */
const middleOf = (points) => /** @type {Point} */ ([0, 1].map((axis) => points.reduce((total, point) => total + point[axis], 0) / points.length));

/**
 * An SVG path that joins some points by the shortest tree. Stroked broadly, it makes one patch of them.
 * @param {Point[]} points
 */
export function patch(points) {
  const [reached, left] = [points.slice(0, 1), points.slice(1)];
  let path = points.map(([x, y]) => `M${x} ${y}h0`).join("");
  while (left.length > 0) {
    const gap = (/** @type {Point} */ point) => Math.min(...reached.map((other) => distance(point, other)));
    const next = left.reduce((a, b) => (gap(b) < gap(a) ? b : a));
    // Every pair that is about as near is joined, so that a block has no slit in it.
    const near = reached.filter((other) => distance(next, other) <= NEARLY * gap(next));
    path += near.map((other) => `M${other.join(" ")}L${next.join(" ")}`).join("");
    reached.push(...left.splice(left.indexOf(next), 1));
  }
  return path;
}

/**
 * Where the total of a group stands: among its cells if they stand round one spot, and else at the corner of its first.
 * @param {Point[]} points
 * @param {number} step From one cell to the next.
 * @returns {Point}
 */
export function labelPlace(points, step) {
  const middle = middleOf(points);
  if (points.length > 2 && points.every((point) => distance(point, middle) > HALF_SQUARE * step && distance(point, middle) < step)) return middle;
  const [x, y] = points.reduce((a, b) => (b[1] < a[1] || (b[1] === a[1] && b[0] < a[0]) ? b : a));
  return [x - CORNER * step, y - CORNER * step];
}

/**
 * The places that a line's badge could take: past either end, or beside its middle and away from the figure's.
 * @param {Point[]} own
 * @param {Point} centre
 * @returns {Point[]}
 */
function placesBeside(own, centre) {
  const farthest = (/** @type {Point} */ from) => own.reduce((a, b) => (distance(b, from) > distance(a, from) ? b : a));
  const [start, end] = [farthest(farthest(own[0])), farthest(own[0])];
  const length = distance(start, end);
  const [dx, dy] = length > 0 ? [((end[0] - start[0]) / length) * REACH, ((end[1] - start[1]) / length) * REACH] : [REACH, 0];
  const [x, y] = middleOf(own);
  /** @type {Point[]} */
  const ends = [[end[0] + dx, end[1] + dy], [start[0] - dx, start[1] - dy]];
  const outward = distance([x + dy, y - dx], centre) < distance([x - dy, y + dx], centre) ? -1 : 1;
  /** @type {Point[]} */
  const sides = [1, 2, -1].map((reach) => [x + outward * reach * dy, y - outward * reach * dx]);
  const isStraight = own.every((point) => distance(start, point) + distance(point, end) < length * 1.02);
  return isStraight && own.length > 2 ? [...ends, ...sides] : [...sides, ...ends];
}

/**
 * For each line, the first place beside it that is clear of cells, totals and earlier badges, or else the clearest.
 * @param {View} view
 * @returns {(Point | undefined)[]}
 */
export function badgePlaces({ cells, totals_at, lines, tile, size }) {
  const taken = [...cells.map((cell) => cell.at), ...totals_at];
  const isOnCell = (/** @type {Point} */ [x, y]) =>
    tile === "square" && cells.some(({ at }) => Math.max(Math.abs(at[0] - x), Math.abs(at[1] - y)) < HALF_SQUARE);
  const isOff = (/** @type {Point} */ place) => place.some((own, axis) => own < -OVERHANG || own > size[axis] + OVERHANG);
  const room = (/** @type {Point} */ place) =>
    isOnCell(place) || isOff(place) ? 0 : Math.min(CLEAR, ...taken.map((other) => distance(place, other)));
  return lines.map((line) => {
    const place = placesBeside(line.cells.map((cell) => cells[cell].at), [size[0] / 2, size[1] / 2]).reduce((a, b) => (room(b) > room(a) ? b : a));
    if (room(place) < CRAMPED) return undefined;
    taken.push(place);
    return place;
  });
}

/**
 * The cell that an arrow key leads to. Left and right go in reading order, so that they reach every cell.
 * @param {Point[]} points
 * @param {number} from
 * @param {Point} arrow
 */
export function neighbour(points, from, [across, down]) {
  const row = (/** @type {number} */ cell) => Math.round(points[cell][1] * 10);
  const order = [...points.keys()].sort((a, b) => row(a) - row(b) || points[a][0] - points[b][0]);
  if (across) return order[order.indexOf(from) + across] ?? from;
  const cost = (/** @type {number} */ cell) => distance(points[cell], points[from]) + Math.abs(points[cell][0] - points[from][0]);
  const ahead = order.filter((cell) => (row(cell) - row(from)) * down > 0);
  return ahead.length > 0 ? ahead.reduce((a, b) => (cost(b) < cost(a) ? b : a)) : from;
}
