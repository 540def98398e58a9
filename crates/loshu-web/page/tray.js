// The values of the pool. One is tapped into the chosen cell, or dragged to any with a mouse. A finger that moves scrolls.
// A long pool of whole numbers has the ten digits instead, which type into the chosen cell.

import { cellAt, choices, choose, chosen, chosenField } from "page/board.js";
import { byId, make, onPress } from "page/elements.js";
import { view } from "page/looking.js";
import { set, state } from "page/state.js";
import { dropRefusal, refuse, say } from "page/voice.js";
import { entryOf, givenOf, marksOf, refuseGiven, write } from "page/writing.js";

/** A press that moves fewer pixels than this is a tap. */
export const SHORTEST_DRAG = 8;
/** So many tiles make a row at most. */
const LONGEST_ROW = 9;
/** A pool with more values than make three rows is typed by its digits. */
const MOST_TILES = 3 * LONGEST_ROW;
const DIGITS = [..."1234567890"];

/** A value that was tapped before any cell, and goes into the next one that is chosen. */
let held = "";

const tiles = () => [...byId("tray").querySelectorAll("button")];

/** @param {string} value */
function hold(value) {
  held = value;
  for (const own of tiles()) own.classList.toggle("held", own.value === value);
}

/**
 * @param {string} cell
 * @param {string} value
 */
function put(cell, value) {
  const isPlaying = state.view === "play";
  const isUsed = !state.shown && view?.tray.some((own) => own.value === value && own.is_used);
  // A second tap takes a number out again. A mark can always be taken off, and a given is refused for a better reason.
  if (value === (isPlaying ? entryOf(cell) : givenOf(cell)) && !(isPlaying && state.pencil)) write(cell, "");
  else if (!isPlaying || !isUsed || givenOf(cell) || (state.pencil && marksOf(cell).includes(value))) write(cell, value);
  else refuse(`The ${value} is on the board already.`);
}

/** @param {string} value */
function tap(value) {
  if (chosen) return put(chosen, value);
  hold(held === value ? "" : value);
  say(...(held ? [`Now choose a cell for the ${value}.`] : []));
}

/** @param {string} value */
function tile(value) {
  /** @type {Point | undefined} */
  let start;
  let wasDragged = false;
  const own = make("button", { value }, value);
  const drop = () => {
    start = undefined;
    own.style.translate = "";
  };
  own.addEventListener("pointerdown", (event) => {
    wasDragged = false;
    if (event.pointerType !== "mouse") return;
    start = [event.clientX, event.clientY];
    own.setPointerCapture(event.pointerId);
  });
  own.addEventListener("pointermove", ({ clientX, clientY }) => {
    if (!start) return;
    const [across, down] = [clientX - start[0], clientY - start[1]];
    wasDragged ||= Math.hypot(across, down) > SHORTEST_DRAG;
    if (wasDragged) own.style.translate = `${across}px ${down}px`;
  });
  own.addEventListener("pointerup", (event) => {
    drop();
    const cell = wasDragged ? view?.cells[cellAt(event) ?? -1] : undefined;
    if (!cell) return;
    hold("");
    choose(cell.name);
    chosenField()?.focus();
    put(cell.name, value);
  });
  own.addEventListener("pointercancel", drop);
  // A click from the keyboard has no pointer before it.
  own.addEventListener("click", ({ detail }) => (wasDragged && detail > 0) || tap(value));
  return own;
}

/** @param {string} digit */
function key(digit) {
  const onclick = () => {
    const field = chosenField();
    if (!field) return refuse("Choose a cell first.");
    if (field.readOnly) return refuseGiven(chosen);
    field.setRangeText(digit, field.selectionStart ?? 0, field.selectionEnd ?? 0, "end");
    field.dispatchEvent(new Event("input"));
  };
  return make("button", { value: digit, className: "digit", onclick }, digit);
}

/** @param {View | undefined} figure */
export function showTray(figure) {
  const hasDigits = figure?.digits_only && (figure.tray.length === 0 || figure.tray.length > MOST_TILES);
  const tray = hasDigits ? DIGITS.map((value) => ({ value, is_used: false })) : (figure?.tray ?? []);
  if (tiles().map((own) => own.value).join() !== tray.map((own) => own.value).join()) {
    byId("tray").replaceChildren(...tray.map((own) => (hasDigits ? key : tile)(own.value)));
    byId("tray").style.setProperty("--row", String(Math.ceil(tray.length / Math.ceil(tray.length / LONGEST_ROW))));
    hold("");
  }
  // A value that is used keeps its place, so that the others do not move under the finger.
  tiles().forEach((own, index) => {
    own.classList.toggle("used", tray[index].is_used && !state.shown);
    own.ariaDescription = own.classList.contains("used") ? "used" : null;
  });
  byId("tray").classList.toggle("pencil", state.pencil !== "" && state.view === "play");
  byId("pencil").ariaPressed = String(state.pencil !== "");
}

choices.addEventListener("choice", () => {
  const value = held;
  hold("");
  dropRefusal();
  if (value) say();
  if (value && chosen) put(chosen, value);
});
// The keyboard stays in the cell, so that one can press Pencil and type on.
for (const id of ["tray", "pencil", "erase", "hint"]) byId(id).addEventListener("mousedown", (event) => event.preventDefault());
onPress("pencil", () => set({ pencil: state.pencil ? "" : "1" }));
onPress("erase", () => (chosen ? write(chosen, "") : refuse("Choose the cell to erase first.")));
