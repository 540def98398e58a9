// Shows the figure, with a field in each cell and a badge beside each line.

import { cellField, showValue } from "page/cell-field.js";
import { ARROWS, byId, make, makeShape } from "page/elements.js";
import { MARGIN, badgePlaces, distance, labelPlace, neighbour, patch } from "page/geometry.js";
import { view } from "page/looking.js";
import { byCell } from "page/puzzle.js";
import { puzzle, state } from "page/state.js";

/** With more lines than this the badges would crowd, and the list of lines does alone. */
const MOST_BADGES = 48;
/** A cell has room for so many of the values that a hint has left it. */
const MOST_HINTED_MARKS = 16;
/** The style sheet has so many colours for groups. */
export const GROUP_COLOURS = 6;
/** From the middle of a square to just past its corner. */
const TO_CORNER = 0.72;
/** The backdrop is drawn this many times its size. */
const UNIT = 100;

/** The name of the cell that a value from the tray goes to, if any. */
export let chosen = "";
/** Tells when a cell is chosen. */
export const choices = new EventTarget();

/** What the cells and the backdrop were built for. */
const built = { cells: "", backdrop: "" };
/** @type {HTMLInputElement[]} */
let fields = [];
/** @type {HTMLElement[]} */
let badges = [];
/** @type {Map<string, string[]>} For some classes, the cells that have them. */
const flags = new Map();
/** @type {Pick<Step, "lines" | "marks">} */
let hinted = { lines: [], marks: {} };

const backdrop = make("div", { className: "backdrop" });

export const chosenField = () => fields.find((field) => field.parentElement?.dataset.name === chosen);

function showFlags() {
  for (const [className, names] of flags) {
    for (const { parentElement: cell } of fields) cell?.classList.toggle(className, names.includes(cell.dataset.name ?? ""));
  }
}

/**
 * Gives a class to some cells, and takes it from the others.
 * @param {string} className
 * @param {string[]} names
 */
export function flag(className, names) {
  flags.set(className, names);
  showFlags();
}

/** @param {string} name */
export function choose(name) {
  chosen = name;
  flag("chosen", [name]);
  choices.dispatchEvent(new Event("choice"));
}

/**
 * Shows what a step of a hint speaks of, and the values that it and those before it have left.
 * @param {Partial<Step>} step
 */
export function showHinted({ cells = [], lines = [], marks = {}, place = [] }) {
  hinted = { lines, marks };
  flags.set("hinted", cells).set("found", place.map(([name]) => name));
  if (view) showBoard(view);
}

/**
 * Lights up the cells of a line while the pointer is on something that stands for it.
 * @param {View} figure
 * @param {number[]} cells
 */
export function lighting(figure, cells) {
  return { onpointerenter: () => flag("lit", cells.map((cell) => figure.cells[cell].name)), onpointerleave: () => flag("lit", []) };
}

/**
 * The cell nearest to a place on the screen, if that is within a cell of it. So a tap need not hit a small cell.
 * @param {{ clientX: number, clientY: number }} place
 */
export function cellAt({ clientX, clientY }) {
  const boxes = fields.map((field) => field.getBoundingClientRect());
  const distances = boxes.map(({ x, y, width, height }) => distance([x + width / 2, y + height / 2], [clientX, clientY]) / width);
  const nearest = Math.min(...distances);
  return nearest < 1 ? distances.indexOf(nearest) : undefined;
}

/**
 * Goes to another cell, unless the arrow is moving about in a long number.
 * @param {KeyboardEvent} event
 * @param {number} from
 */
function move(event, from) {
  const [arrow, { selectionStart, selectionEnd, value }] = [ARROWS[event.key], fields[from]];
  const isInText = arrow && value.length > 2 && ((arrow[0] < 0 && selectionStart) || (arrow[0] > 0 && selectionEnd !== value.length));
  if (!arrow || isInText || !view) return;
  event.preventDefault();
  fields[neighbour(view.cells.map((cell) => cell.at), from, arrow)].focus();
}

/**
 * @param {HTMLElement} element
 * @param {Point | undefined} point
 */
function standing(element, point) {
  element.hidden = !point;
  if (point) element.style.cssText = `--x: ${point[0] + MARGIN}; --y: ${point[1] + MARGIN}`;
  byId("board").append(element);
  return element;
}

/** @param {View} figure */
function buildCells(figure) {
  const [board, [width, height]] = [byId("board"), figure.size];
  board.replaceChildren(backdrop);
  board.dataset.tile = figure.tile;
  board.style.cssText = `--width: ${width + 2 * MARGIN}; --height: ${height + 2 * MARGIN}; --across: ${width}`;
  fields = figure.cells.map(({ name, at }, cell) => {
    const field = cellField(name);
    field.addEventListener("focus", () => choose(name));
    field.addEventListener("keydown", (event) => move(event, cell));
    standing(make("div", { className: name.length > 2 ? "cell long-name" : "cell" }, field, make("small", {})), at).dataset.name = name;
    return field;
  });
  const places = figure.lines.length <= MOST_BADGES ? badgePlaces(figure) : [];
  badges = places.map((place, index) => standing(make("b", { ariaHidden: "true", ...lighting(figure, figure.lines[index].cells) }), place));
  choose("");
}

/** @param {View} figure */
function buildBackdrop({ backdrop: drawn, groups, cells, tile, totals_at }) {
  const isAtCorner = (/** @type {Point} */ total) => cells.filter((cell) => distance(cell.at, total) < TO_CORNER).length === 4;
  byId("board").classList.toggle("has-corner-totals", tile === "square" && totals_at.some(isAtCorner));
  backdrop.innerHTML = drawn;
  groups.forEach((group, index) => {
    const points = group.cells.map((cell) => cells[cell].at);
    const [x, y] = labelPlace(points, 1).map((own) => own * UNIT);
    const shade = makeShape("path", { d: patch(points), class: `group colour-${index % GROUP_COLOURS}`, transform: `scale(${UNIT})` });
    backdrop.firstElementChild?.prepend(shade);
    if (group.total) backdrop.firstElementChild?.append(makeShape("text", { x, y, class: "total" }, group.total));
  });
}

/**
 * @param {HTMLElement} place
 * @param {Mark[]} marks
 */
function showMarks(place, marks) {
  const each = marks.map(({ value, is_struck }) => (is_struck ? make("s", {}, value) : value));
  place.replaceChildren(...each.flatMap((mark, index) => (index ? [" ", mark] : [mark])));
  // The type is as large as lets so many characters fill the cell.
  place.style.setProperty("--side", String(Math.sqrt(place.textContent?.length || 1)));
}

/** @param {View} figure */
function showCells(figure) {
  const [entries, pencilled, shown] = [byCell(puzzle().entries), byCell(puzzle().marks), state.shown.split("_")];
  const [clashing, isPlaying] = [new Set(figure.problems.flatMap((problem) => problem.cells)), state.view === "play"];
  figure.cells.forEach(({ name, given }, cell) => {
    const [field, entry] = [fields[cell], entries.get(name) ?? ""];
    const value = given ?? (shown[cell] || (isPlaying ? entry : ""));
    const own = isPlaying ? (pencilled.get(name) ?? "").split(" ").filter(Boolean).map((mark) => ({ value: mark, is_struck: false })) : [];
    const left = Object.hasOwn(hinted.marks, name) && hinted.marks[name].length <= MOST_HINTED_MARKS ? hinted.marks[name] : undefined;
    const marks = value ? [] : (left ?? own);
    field.placeholder = entry;
    field.readOnly = isPlaying && given !== null;
    // The tray takes the place of a phone's keyboard.
    field.inputMode = (figure.tray.length > 0 || figure.digits_only) && state.view !== "bring" ? "none" : figure.digits_only ? "numeric" : "text";
    field.ariaInvalid = String(clashing.has(name));
    field.ariaDescription = marks.length > 0 ? `marks ${marks.map((mark) => mark.value).join(", ")}` : null;
    showValue(field, value);
    showMarks(/** @type {HTMLElement} */ (field.nextElementSibling), marks);
    const classes = {
      given: given !== null,
      bare: value === "" && entry === "" && marks.length === 0,
      clash: clashing.has(name),
      shown: given === null && value !== "" && (!isPlaying || value !== entry),
      narrowed: left !== undefined,
      "in-rule": figure.instruction.includes(name),
    };
    for (const [className, has] of Object.entries(classes)) field.parentElement?.classList.toggle(className, has);
  });
}

/** @param {View} figure */
export function showBoard(figure) {
  const cells = JSON.stringify([figure.cells.map(({ name, at }) => [name, at]), figure.lines.map((line) => line.cells), figure.size, figure.tile]);
  const drawn = figure.backdrop + JSON.stringify(figure.groups);
  if (cells !== built.cells) buildCells(figure);
  if (drawn !== built.backdrop) buildBackdrop(figure);
  Object.assign(built, { cells, backdrop: drawn });
  showCells(figure);
  showFlags();
  byId("board").classList.toggle("solved", figure.solved && !state.shown && state.view === "play");
  badges.forEach((badge, index) => {
    const { state: verdict, needs, total, cells: own } = figure.lines[index];
    const isHinted = hinted.lines.some((line) => line.join() === own.map((cell) => figure.cells[cell].name).join());
    badge.className = `badge ${verdict}${isHinted ? " hinted" : ""}`;
    badge.textContent = { open: total === null ? "" : (needs ?? ""), right: "✓", wrong: "✗", stuck: "✗" }[verdict];
    badge.title = verdict === "open" ? `This line needs ${needs} more` : "";
  });
}

byId("board").addEventListener("click", (event) => {
  if (event.target instanceof HTMLInputElement) return;
  const cell = cellAt(event);
  if (cell === undefined) choose("");
  else fields[cell].focus();
});
