// Ties each named field to the key of its name: in the puzzle if that has one, and otherwise among the options.

import { byId, make } from "page/elements.js";
import { BLANK, NO_NUMBERS, NO_READING, SOURCES, sets } from "page/puzzle.js";
import { solve } from "page/questions.js";
import { change, puzzle, set, state, switchTo } from "page/state.js";

const fields = /** @type {HTMLInputElement[]} */ ([...document.querySelectorAll("main [name]")]);
/** Each adds its family to a field, or takes it out. */
const chips = /** @type {HTMLButtonElement[]} */ ([...document.querySelectorAll("[data-field] button")]);

/** @param {string} name */
const valueOf = (name) => String(Reflect.get(name in BLANK ? puzzle() : state, name));

/** @param {HTMLElement} chip */
const fieldOf = (chip) => chip.parentElement?.dataset.field ?? "";

/**
 * The entries of a field of groups. A comma parts them only before a word.
 * @param {string} name
 */
const entriesOf = (name) => valueOf(name).split(/;|,(?=\s*[a-z]{3})/).map((entry) => entry.trim()).filter(Boolean);

/**
 * An empty field shows what a new puzzle has in its place.
 * @param {string} name
 * @param {string} own
 */
function showInPlaceOf(name, own) {
  const field = /** @type {HTMLInputElement} */ (fields.find((other) => other.name === name));
  field.dataset.example ??= field.placeholder;
  field.placeholder = own ? `now ${own}` : field.dataset.example;
}

export function showForm() {
  for (const field of fields) {
    const value = valueOf(field.name);
    // A link may hold a choice that the list does not offer.
    if (field instanceof HTMLSelectElement && ![...field.options].some((option) => option.value === value)) {
      field.add(make("option", { value }, value));
    }
    if (field.type === "radio") field.checked = field.value === value;
    else if (field.type === "checkbox") field.checked = value !== "";
    else if (field.value !== value) field.value = value;
  }
  for (const chip of chips) chip.ariaPressed = String(entriesOf(fieldOf(chip)).includes(chip.value));
  showInPlaceOf("sum", puzzle().puzzle_sum);
  showInPlaceOf("values", puzzle().puzzle_values);
  // No setting is in force out of sight.
  if (sets({ ...puzzle(), values: "", sum: "" }, NO_NUMBERS)) byId("numbers").setAttribute("open", "");
  if (sets(puzzle(), NO_READING)) byId("reading").setAttribute("open", "");
  byId("of-sets").hidden = !state.number;
}

/** @param {HTMLInputElement} field */
function edit({ name, type, value, checked }) {
  const own = type === "checkbox" ? (checked ? "1" : "") : value;
  if (name === "source") switchTo(SOURCES.find((source) => source === value) ?? "pick");
  else if (!(name in BLANK)) set({ [name]: own });
  // The sum of a new puzzle is no product.
  else change({ [name]: own, ...(name === "operation" && { puzzle_sum: "" }) }, { field: type.startsWith("text") ? name : "" });
  if (name === "up_to" && state.shown) solve(1);
}

for (const field of fields) field.addEventListener("input", () => edit(field));
for (const chip of chips) {
  chip.addEventListener("click", () => {
    const own = entriesOf(fieldOf(chip));
    const next = own.includes(chip.value) ? own.filter((entry) => entry !== chip.value) : [...own, chip.value];
    change({ [fieldOf(chip)]: next.join("; ") });
  });
}
