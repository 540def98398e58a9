// The field in which a cell's number is typed. A player's number counts as it is typed; a mark or a given only once it is
// whole, since the 1 of 12 is neither.

import { make } from "page/elements.js";
import { view } from "page/looking.js";
import { set, state } from "page/state.js";
import { enter, refuseGiven, write } from "page/writing.js";

/** One that could still grow is taken after a pause this long. */
const PAUSE_MILLISECONDS = 900;

/** @type {HTMLInputElement | undefined} The field whose text is not yet in the state. */
let draft;

/**
 * Shows a value, unless another is being typed.
 * @param {HTMLInputElement} field
 * @param {string} value
 */
export function showValue(field, value) {
  if (field !== draft && field.value !== value) {
    field.value = value;
    // What is typed next takes its place.
    if (field === document.activeElement) field.select();
  }
  field.style.setProperty("--digits", String(field.value.length || field.placeholder.length || 1));
}

/** @param {string} name */
export function cellField(name) {
  const field = make("input", { ariaLabel: `Cell ${name}`, spellcheck: false });
  let [pause, isTyped] = [0, false];
  const finish = async () => {
    clearTimeout(pause);
    if (!isTyped) return;
    isTyped = false;
    await write(name, field.value.trim());
    if (draft === field && !isTyped) draft = undefined;
    // What was refused, or became a mark, leaves the field.
    set({});
  };
  field.setAttribute("autocomplete", "off");
  for (const type of ["focus", "click"]) field.addEventListener(type, () => field.select());
  for (const type of ["blur", "finish"]) field.addEventListener(type, finish);
  field.addEventListener("input", () => {
    const values = view?.tray.map((tile) => tile.value) ?? [];
    if (values.length > 0 && values.every((value) => value.length === 1) && state.view !== "bring") field.value = field.value.slice(-1);
    if (state.view === "play" && !state.pencil) return enter([[name, field.value]], `cell ${name}`);
    [draft, isTyped] = [field, true];
    clearTimeout(pause);
    const canGrow = state.view === "bring" || values.length === 0 || values.some((value) => value !== field.value && value.startsWith(field.value));
    if (!canGrow || !field.value) finish();
    else if (/\d$/.test(field.value)) pause = setTimeout(finish, PAUSE_MILLISECONDS);
    // The next mark may be typed before the library has looked at this one.
    if (!isTyped && state.view === "play") field.value = "";
  });
  field.addEventListener("keydown", (event) => {
    const { key, ctrlKey, metaKey } = event;
    // A space parts one mark from the next, and takes the place of nothing. Only `1 1/2` has one within it.
    const isParting = key === " " && ((state.view === "play" && state.pencil) || field.selectionStart === 0);
    if (isParting) event.preventDefault();
    const isErasing = key === "Backspace" || key === "Delete";
    if (key === "Enter" || isParting) finish();
    else if (field.readOnly && (isErasing || (key.length === 1 && !ctrlKey && !metaKey))) refuseGiven(name);
    else if (isErasing && !field.value && state.view === "play") write(name, "");
  });
  return field;
}

// Some buttons leave the keyboard in its cell.
addEventListener("pointerdown", ({ target }) => {
  if (!(target instanceof Element && target.matches(".digit"))) draft?.dispatchEvent(new Event("finish"));
});
