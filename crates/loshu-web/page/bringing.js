// Brings in another puzzle: picked, pasted, dropped or opened from a file. It is always read afresh.

import { ask } from "page/asking.js";
import { byId, make, onPress } from "page/elements.js";
import { view } from "page/looking.js";
import { trace } from "page/photo.js";
import { BLANK, NO_FILE } from "page/puzzle.js";
import { quickly } from "page/requests.js";
import { beforeTyping, change, puzzle, replace, set, state } from "page/state.js";

/** The whole file goes into the address, and a figure that the page can draw needs far less. */
const LARGEST_FILE = 2 ** 21;
/** What a family of figures starts with, if by itself it has no solution or no lines. */
const STARTS = new Map([["circle", { totals: "primes" }], ["row", { totals: "squares" }], ["grid", { families: "blocks 2x2" }]]);
/** Well-known puzzles whose clues are totals. */
const TEMPLATES = {
  sujiko: { figure: "grid:3x3", families: "blocks 2x2 = ?" },
  survo: { figure: "grid:3x4", families: "rows = ?; columns = ?" },
};

const [nameField, textField] = /** @type {[HTMLInputElement, HTMLTextAreaElement]} */ ([byId("figure"), byId("text")]);
const stem = (/** @type {string} */ figure) => figure.trim().toLowerCase().split(":")[0];

/**
 * @param {string} figure
 * @param {string} [field]
 */
function pick(figure, field = "") {
  const origin = beforeTyping(field);
  if (figure.trim() === origin.figure.trim()) change({ ...origin, figure }, { field });
  else replace("pick", { pick: { ...BLANK, ...STARTS.get(stem(figure)), figure } }, { field });
}

/**
 * Takes a text in place of the one that is there.
 * @param {string} text
 * @param {Partial<typeof BLANK>} [file]
 */
function paste(text, file = NO_FILE) {
  const old = state.puzzles.paste;
  // Settings that were made before there was a text are meant for this one.
  const isSame = !old.text.trim() || old.text.trim() === text.trim();
  replace("paste", { paste: { ...(isSame ? old : BLANK), ...file, text } }, { view: "bring" });
}

/** Whether the edit under way leaves some of the text as it is. */
let keepsSome = false;

function editText() {
  const [text, origin, field] = [textField.value, beforeTyping("text"), "text"];
  // Typing a text again as it was changes nothing, even by way of an empty field.
  if (text.trim() && text.trim() === origin.text.trim()) change({ ...origin, text }, { field });
  else if (!text.trim() && puzzle().text.trim()) replace("paste", { paste: { ...BLANK, text } }, { field });
  else if (!keepsSome && puzzle().text.trim()) paste(text);
  else change({ ...NO_FILE, text }, { field, notice: puzzle().text.trim() ? "" : state.notice });
  keepsSome = false;
}

/** @param {File} file */
async function open(file) {
  if (file.type.startsWith("image/")) return trace(file);
  const bytes = [...new Uint8Array(await file.slice(0, LARGEST_FILE + 1).arrayBuffer())];
  const read = await ask("open", { name: file.name, bytes });
  if (read) paste(read.text, { extension: read.extension, file_notes: read.notes.join(" ") });
}

/** The pictures are drawn when they are first wanted. */
let hasGallery = false;

async function buildGallery() {
  hasGallery = true;
  // If the library cannot start, the look at the puzzle says why.
  for (const { example, description, backdrop } of await quickly("figures").catch(() => [])) {
    const onclick = () => (view && stem(example) === stem(puzzle().figure)) || pick(example);
    byId("figures").append(make("button", { value: example, title: description, onclick }, make("span", { innerHTML: backdrop }), stem(example)));
  }
  showBringing();
}

export function showBringing() {
  const { pick: picked, paste: pasted } = state.puzzles;
  if (state.view === "bring" && state.source === "pick" && !hasGallery) buildGallery();
  for (const own of byId("figures").querySelectorAll("button")) own.ariaPressed = String(stem(own.value) === stem(picked.figure));
  if (nameField.value !== picked.figure) nameField.value = picked.figure;
  if (textField.value !== pasted.text) textField.value = pasted.text;
  // The rows of a grid stay whole, and sentences wrap.
  textField.wrap = /\p{L}{3} \p{L}{2}/u.test(pasted.text) ? "soft" : "off";
  byId("file-notes").textContent = pasted.file_notes;
}

for (const [id, template] of Object.entries(TEMPLATES)) onPress(id, () => replace("pick", { pick: { ...BLANK, ...template } }));
onPress("other-figure", () => set({ view: "bring" }));
nameField.addEventListener("input", () => pick(nameField.value, "figure"));
textField.addEventListener("beforeinput", () => {
  const { value, selectionStart, selectionEnd } = textField;
  keepsSome = (value.slice(0, selectionStart) + value.slice(selectionEnd)).trim() !== "";
});
textField.addEventListener("input", editText);
for (const chooser of /** @type {NodeListOf<HTMLInputElement>} */ (document.querySelectorAll("input[type=file]"))) {
  chooser.addEventListener("change", async () => {
    if (chooser.files?.[0]) await open(chooser.files[0]);
    // Otherwise choosing the same file again would be no change.
    chooser.value = "";
  });
}
addEventListener("paste", (event) => {
  const [text, file] = [event.clipboardData?.getData("text/plain") ?? "", event.clipboardData?.files[0]];
  // A spreadsheet offers a picture of its cells beside their text. The text that comes with a file only says where it is.
  const isFile = file && (!text.trim() || text.includes(file.name) || /^\w+:\/\/\S+$/.test(text.trim()));
  const field = event.target instanceof Element && event.target.closest("textarea, input:not([type])");
  const isForField = field && !(field.closest("#stage") && /[\t\n]/.test(text.trim()));
  if (isFile) open(file);
  else if (text.trim() && !isForField) paste(text.replaceAll("\r\n", "\n"));
  else return;
  event.preventDefault();
});
addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
addEventListener("drop", (event) => {
  const file = event.dataTransfer?.files[0];
  if (!file) return;
  event.preventDefault();
  open(file);
});
