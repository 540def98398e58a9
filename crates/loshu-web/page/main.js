// Ties the form to the state, and redraws the page whenever that changes.

import { showBoard } from "page/board.js";
import { hasLines, showDrawing } from "page/drawing.js";
import { byId, enable, make, onPress } from "page/elements.js";
import { Library } from "page/library.js";
import { request, showState } from "page/questions.js";
import { NO_PUZZLE, NO_SOLUTION, change, changes, state, switchTo } from "page/state.js";
import { canRedo, canUndo, openAddress, refusal } from "page/state.js";

/** @typedef {HTMLInputElement & { name: keyof typeof state }} Field */

/** The fields that make another figure, so that what stood in the cells no longer fits. */
const OF_THE_FIGURE = ["figure", "text", "from", "labelling", "margins", "blank"];
const OF_THE_NUMBERS = ["values", "sum", "repeats"];

const viewer = new Library({ searches: false });
const fields = /** @type {Field[]} */ ([...document.querySelectorAll("main [name]")]);

function showForm() {
  for (const field of fields) {
    const value = state[field.name];
    if (field.type === "radio") field.checked = field.value === value;
    else if (field.type === "checkbox") field.checked = value !== "";
    else if (field.value !== value) field.value = value;
  }
  for (const source of ["pick", "paste", "draw"]) byId(source).hidden = state.source !== source;
  for (const button of byId("figures").querySelectorAll("button")) button.ariaPressed = String(button.value === state.figure);
  if (state.values || state.sum || state.repeats) byId("numbers").setAttribute("open", "");
  enable("undo", canUndo());
  enable("redo", canRedo());
}

/** @param {{ view?: View, error?: string, invitation?: string }} what */
function showPuzzle({ view, error = "", invitation = "" }) {
  Object.assign(byId("error"), { textContent: error, hidden: !error });
  Object.assign(byId("empty"), { textContent: invitation, hidden: !invitation });
  byId("puzzle").hidden = !view;
  for (const id of ["print", "svg", "toml"]) enable(id, Boolean(view));
  document.title = view?.title ? `${view.title} · loshu` : "loshu";
  if (view) showBoard(view);
}

async function look() {
  if (refusal) return { error: refusal };
  if (state.source === "paste" && !state.text.trim()) return { invitation: "Paste a puzzle, and it appears here." };
  if (state.source === "draw" && !hasLines()) return { invitation: "Place cells and join them, and the puzzle appears here." };
  return viewer.ask("view", request(true)).then((view) => ({ view }), (error) => ({ error: error.message }));
}

let [isLooking, isStale] = [false, false];

/** Changes that come while the library is looking at an earlier one are drawn together. */
async function redraw() {
  showForm();
  showDrawing();
  showState();
  isStale = true;
  if (isLooking) return;
  for (isLooking = true; isStale; ) {
    isStale = false;
    const seen = await look();
    if (!isStale) showPuzzle(seen);
  }
  isLooking = false;
}

/** @param {Field} field */
function edit({ name, type, value, checked }) {
  if (name === "source") return switchTo(value);
  const lost = OF_THE_FIGURE.includes(name) ? NO_PUZZLE : [...OF_THE_NUMBERS, "up_to"].includes(name) ? NO_SOLUTION : {};
  const unmade = OF_THE_NUMBERS.includes(name) ? { puzzle_given: "", puzzle_sum: "" } : {};
  const own = type === "checkbox" ? (checked ? "1" : "") : value;
  change({ ...lost, ...unmade, [name]: own }, type.startsWith("text") ? name : "");
}

for (const field of fields) field.addEventListener("input", () => edit(field));
byId("file").addEventListener("change", async ({ target }) => {
  const file = /** @type {HTMLInputElement} */ (target).files?.[0];
  if (file) change({ ...NO_PUZZLE, text: await file.text() });
});
onPress("undo", () => history.back());
onPress("redo", () => history.forward());
addEventListener("keydown", (event) => {
  if ((event.ctrlKey || event.metaKey) && ["z", "y"].includes(event.key.toLowerCase())) {
    event.preventDefault();
    byId(event.shiftKey || event.key === "y" ? "redo" : "undo").click();
  }
});
addEventListener("popstate", openAddress);
changes.addEventListener("change", redraw);

for (const { example, description } of (await viewer.ask("figures", {})) ?? []) {
  const onclick = () => change({ ...NO_PUZZLE, values: "", sum: "", repeats: "", figure: example });
  byId("figures").append(make("button", { value: example, title: description, onclick }, example.split(":")[0]));
}
openAddress();
