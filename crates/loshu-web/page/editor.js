// The editor in which a figure is drawn or traced. A press or a drag does what the chosen tool does.

import { COLUMNS, ROWS, shapesOf, surfaceOf } from "page/canvas.js";
import { cellField, showValue } from "page/cell-field.js";
import { MOST_CELLS, drawingOf, looseCells, present, withCells, withLines, withoutCell, written } from "page/drawing.js";
import { ARROWS, button, byId, enable, fill, make, makeShape, onPress } from "page/elements.js";
import { distance, neighbour } from "page/geometry.js";
import { view } from "page/looking.js";
import { photoOf } from "page/photo.js";
import { BLANK, byCell } from "page/puzzle.js";
import { change, puzzle, replace, set, state } from "page/state.js";
import { SHORTEST_DRAG } from "page/tray.js";
import { refuse, say } from "page/voice.js";

/** @typedef {{ name: string, at: Point }} Spot A cell, or with no name a dot that has none. */

/** In steps: a drag takes in the cells that it passes this near, and no cell comes nearer to another. */
const [CAUGHT, APART] = [0.36, 0.45];
/** Shift and an arrow key move a traced cell by this part of a step. */
const NUDGE = 0.1;
/** @type {Record<string, string>} */
const HELP = {
  place: "Press to place a cell, or press a cell to take it away. Drag a cell to move it.",
  join: "Drag along a line. Or press its cells in turn, and then Finish line.",
  group: "Drag across the cells of a group. Or press each, and then Finish group.",
  give: "Type the numbers that are given. If the puzzle states its total, put that under Sum.",
};

const canvas = byId("canvas");
const [below, above] = [makeShape("svg", { "aria-hidden": "true" }), makeShape("svg", { "aria-hidden": "true", class: "above" })];
const picture = make("img", { alt: "Your picture", draggable: false });

/** @type {Map<string, { spot: Spot, element: HTMLElement }>} An element stays while it can, and keeps the focus and the pointer. */
let shown = new Map();
/** @type {{ name: string, start: Point, last: Point, hasMoved: boolean } | undefined} */
let drag;
/** The pointer has done its work on a cell, so its click is no press. Chromium sends none for a tap that follows a quick drag. */
let isHandled = false;

const drawing = () => drawingOf(puzzle());
const joining = () => present(drawing(), state.joining.split(" ")).map((cell) => cell.name);
const isJoining = () => state.tool === "join" || state.tool === "group";

function finishLine() {
  const [isGroup, before] = [state.tool === "group", drawing().lines.length];
  change(withLines(drawing(), [joining()], { isGroup }), { joining: "" });
  if (!isGroup || drawing().lines.length === before) return;
  const onward = button("Give it its own total", () => byId("drawn-lines").querySelector("li:last-child")?.querySelector("input")?.focus());
  say("The group has the same total as the lines.", onward);
}

function startAgain() {
  const notice = "The drawing is put away, with its numbers and settings.";
  replace(state.source, { [state.source]: { ...BLANK, photo: puzzle().photo } }, { notice });
}

/**
 * Where a cell would stand, if there is room for it.
 * @param {Point} point
 * @param {string} [moved] The cell, if it is there already.
 * @returns {Point | undefined}
 */
function roomAt([x, y], moved) {
  const { corner, size, step } = surfaceOf(drawing());
  /** @type {Point} */
  const at = [Math.round(x), Math.round(y)];
  const isWithin = at.every((own, axis) => own >= Math.max(0, corner[axis]) && own <= corner[axis] + size[axis]);
  return isWithin && drawing().cells.every((cell) => cell.name === moved || distance(cell.at, at) > APART * step) ? at : undefined;
}

/** @param {Point} point */
function place(point) {
  const at = roomAt(point);
  if (drawing().cells.length >= MOST_CELLS) refuse(`A drawing has room for ${MOST_CELLS} cells.`);
  else if (at) change(withCells(puzzle(), [at], APART * surfaceOf(drawing()).step));
}

/**
 * @param {string} name
 * @param {Point} point
 */
function moveCell(name, point) {
  const [own, at] = [drawing(), roomAt(point, name)];
  if (at) change(written({ ...own, cells: own.cells.map((cell) => (cell.name === name ? { name, at } : cell)) }));
}

/** @param {string} name */
function takeAway(name) {
  const next = withoutCell(puzzle(), name);
  if (next.cells === "") startAgain();
  else change(next, { notice: drawingOf({ ...BLANK, ...next }).removed.some((cell) => cell.name === name) ? `${name} is taken away.` : "" });
}

/** @param {Spot} spot */
function press({ name, at }) {
  const own = joining();
  if (!isJoining() && !name) place(at);
  else if (!isJoining()) takeAway(name);
  else if (own.length > 1 && name === own[0]) finishLine();
  else if (name) set({ joining: (own.includes(name) ? own.filter((other) => other !== name) : [...own, name]).join(" ") });
}

/**
 * @param {{ clientX: number, clientY: number }} event
 * @returns {Point}
 */
function pointAt({ clientX, clientY }) {
  const [{ x, y, width }, { corner, size }] = [canvas.getBoundingClientRect(), surfaceOf(drawing())];
  return [corner[0] + ((clientX - x) * size[0]) / width, corner[1] + ((clientY - y) * size[0]) / width];
}

/**
 * Adds to the open line the cells that lie on the way between two points, in the order in which they are passed.
 * @param {Point} from
 * @param {Point} to
 */
function sweep(from, to) {
  const [own, reach, names] = [drawing(), CAUGHT * surfaceOf(drawing()).step, new Set(joining())];
  const samples = Math.ceil((4 * distance(from, to)) / reach) || 1;
  for (let sample = 0; sample <= samples; sample++) {
    const at = /** @type {Point} */ (from.map((start, axis) => start + ((to[axis] - start) * sample) / samples));
    for (const cell of own.cells) if (distance(cell.at, at) < reach) names.add(cell.name);
  }
  if (names.size > joining().length) set({ joining: [...names].join(" ") });
}

/** @param {PointerEvent} event */
function dragOn(event) {
  if (!drag) return;
  const [across, down, name] = [event.clientX - drag.start[0], event.clientY - drag.start[1], drag.name];
  drag.hasMoved ||= Math.hypot(across, down) > SHORTEST_DRAG;
  if (!drag.hasMoved) return;
  if (isJoining()) sweep(drag.last, pointAt(event));
  else for (const { spot, element } of shown.values()) if (spot.name === name) element.style.transform = `translate(${across}px, ${down}px)`;
  drag.last = pointAt(event);
}

/** @param {PointerEvent} event */
function endDrag(event) {
  const ended = drag;
  drag = undefined;
  for (const { element } of shown.values()) element.style.transform = "";
  if (!ended || event.type === "pointercancel") return;
  isHandled = true;
  if (ended.hasMoved && !isJoining()) moveCell(ended.name, pointAt(event));
  else if (ended.hasMoved && joining().length > 1) finishLine();
  // A press that slips a little has opened a line already.
  else if (!ended.hasMoved) press({ name: ended.name, at: ended.last });
}

/**
 * @param {KeyboardEvent} event
 * @param {Spot} spot
 */
function onArrow(event, spot) {
  const [arrow, all] = [ARROWS[event.key], [...shown.values()]];
  if (!arrow) return;
  event.preventDefault();
  const reach = state.source === "draw" ? 1 : NUDGE * surfaceOf(drawing()).step;
  if (event.shiftKey && spot.name) {
    moveCell(spot.name, [spot.at[0] + arrow[0] * reach, spot.at[1] + arrow[1] * reach]);
    [...shown.values()].find((own) => own.spot.name === spot.name)?.element.focus();
  } else {
    all[neighbour(all.map((own) => own.spot.at), all.findIndex((own) => own.spot === spot), arrow)].element.focus();
  }
}

/**
 * @param {string} key
 * @param {Spot} first
 */
function build(key, first) {
  const spot = () => shown.get(key)?.spot ?? first;
  const element = /** @type {HTMLElement} */ (state.tool === "give" ? cellField(first.name) : make("button", {}));
  element.addEventListener("keydown", (event) => onArrow(event, spot()));
  if (state.tool === "give") return Object.assign(element, { inputMode: "decimal" });
  element.addEventListener("click", ({ detail }) => (isHandled && detail > 0) || press(spot()));
  element.addEventListener("focus", () => shown.forEach((own) => (own.element.tabIndex = own.element === element ? 0 : -1)));
  element.addEventListener("pointerdown", ({ clientX, clientY, button: pressed }) => {
    if (spot().name && pressed === 0) drag = { name: spot().name, start: [clientX, clientY], last: spot().at, hasMoved: false };
  });
  return Object.assign(element, { tabIndex: -1 });
}

/**
 * What can be pressed or typed in, by the key of its element: every dot of a drawing, or else the cells.
 * @param {Spot[]} cells
 * @returns {[string, Spot][]}
 */
function spotsOf(cells) {
  if (state.source !== "draw" || state.tool === "give") return cells.map((cell) => [`${state.tool === "give"} ${cell.name}`, cell]);
  return Array.from({ length: COLUMNS * ROWS }, (_, dot) => {
    /** @type {Point} */
    const at = [dot % COLUMNS, Math.floor(dot / COLUMNS)];
    return [String(dot), cells.find((cell) => distance(cell.at, at) === 0) ?? { name: "", at }];
  });
}

function showSpots() {
  const [givens, entries, solution] = [byCell(puzzle().puzzle_given), byCell(puzzle().entries), state.shown.split("_")];
  const [open, loose, clashing] = [joining(), looseCells(puzzle()), view?.problems.flatMap((problem) => problem.cells) ?? []];
  for (const { spot: { name, at }, element } of shown.values()) {
    const [given, found] = [givens.get(name), solution[view?.cells.findIndex((cell) => cell.name === name) ?? -1]];
    const classes = {
      spot: true,
      drawn: name,
      given,
      shown: found && !given,
      open: open.includes(name),
      loose: loose.includes(name),
      clash: clashing.includes(name),
    };
    element.className = Object.keys(classes).filter((own) => Reflect.get(classes, own)).join(" ");
    element.style.setProperty("--x", String(at[0]));
    element.style.setProperty("--y", String(at[1]));
    element.dataset.name = name;
    const value = given || found || "";
    if (element instanceof HTMLInputElement) {
      element.placeholder = state.source === "trace" ? "" : name;
      showValue(element, value);
      continue;
    }
    const where = state.source === "draw" ? `, row ${at[1] + 1}, column ${at[0] + 1}` : "";
    element.replaceChildren(make("small", {}, name), make(value ? "b" : "i", {}, value || (entries.get(name) ?? "")));
    element.style.setProperty("--digits", String(value.length || 1));
    element.ariaLabel = name ? `Cell ${name}${where}${value ? `, ${value}` : ""}` : `Empty${where}`;
    element.ariaPressed = String(isJoining() ? open.includes(name) : name !== "");
  }
}

export function showEditor() {
  const own = drawing();
  const [{ corner, size, step }, photo, before] = [surfaceOf(own), photoOf(puzzle().photo), shown];
  const measures = { left: corner[0], top: corner[1], width: size[0], height: size[1], room: step, "photo-width": photo?.size[0] ?? 0 };
  for (const [name, value] of Object.entries(measures)) canvas.style.setProperty(`--${name}`, String(value));
  Object.assign(canvas.dataset, { tool: state.tool, surface: photo ? "photo" : "paper" });
  picture.hidden = !photo;
  if (photo && picture.src !== photo.url) picture.src = photo.url;
  const { strokes, totals } = shapesOf(own, step);
  for (const layer of [below, above]) layer.setAttribute("viewBox", [...corner, ...size].join(" "));
  below.replaceChildren(...strokes);
  above.replaceChildren(...totals);
  shown = new Map(spotsOf(own.cells).map(([key, spot]) => [key, { spot, element: before.get(key)?.element ?? build(key, spot) }]));
  for (const [key, { element }] of before) if (!shown.has(key)) element.remove();
  const elements = [...shown.values()].map(({ element }) => element);
  canvas.append(...elements.filter((element) => !element.isConnected));
  if (elements.length > 0 && !elements.some((element) => element.tabIndex === 0)) elements[0].tabIndex = 0;
  showSpots();
  fill("draw-help", HELP[state.tool] ?? "");
  fill("finish-line", state.tool === "group" ? "Finish group" : "Finish line");
  byId("finish-line").hidden = !isJoining() && joining().length === 0;
  enable("finish-line", joining().length > 0);
}

/** For the keyboard: adds a cell at the first free place along the diagonal, from where Shift and the arrows move it. */
function addCell() {
  const { corner, size, step } = surfaceOf(drawing());
  const places = Array.from({ length: MOST_CELLS }, (_, index) => corner.map((own, axis) => own + ((size[axis] / 2 + index * step) % size[axis])));
  const at = /** @type {Point[]} */ (places).find((point) => roomAt(point));
  set({ tool: "place" });
  if (at) place(at);
  [...shown.values()].at(-1)?.element.focus();
}

canvas.append(picture, below, above);
canvas.addEventListener("pointerdown", () => (isHandled = false));
canvas.addEventListener("click", (event) => {
  if (event.target === canvas && state.tool === "place" && !isHandled) place(pointAt(event));
});
addEventListener("pointermove", dragOn);
addEventListener("pointerup", endDrag);
addEventListener("pointercancel", endDrag);
onPress("finish-line", finishLine);
onPress("wipe", startAgain);
onPress("add-cell", addCell);
