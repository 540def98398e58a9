// Shows the figure with a field in each cell, the totals of its lines, and what clashes.

import { ARROWS, byId, make } from "page/elements.js";
import { NO_SOLUTION, change, packed, state, unpacked } from "page/state.js";

const MOST_PROBLEMS = 4;

/** @type {View | undefined} */
let view;
/** @type {HTMLInputElement[]} */
let fields = [];

/**
 * @param {Record<string, Exact>} values By the cells' names.
 * @param {string} [field] What is being typed into, if anything is.
 */
export function enter(values, field) {
  const entries = unpacked(state.entries);
  view?.cells.forEach(({ name }, index) => Object.hasOwn(values, name) && (entries[index] = String(values[name])));
  change({ ...NO_SOLUTION, entries: packed(entries) }, field);
}

/** @param {string[]} names The cells that a hint speaks of. */
export function mark(names) {
  view?.cells.forEach(({ name }, index) => fields[index].parentElement?.classList.toggle("marked", names.includes(name)));
}

/** @param {number[]} cells */
function light(cells) {
  fields.forEach((field, index) => field.parentElement?.classList.toggle("lit", cells.includes(index)));
}

/**
 * Goes to the nearest cell in an arrow's direction, unless the arrow is moving about in the text.
 * @param {KeyboardEvent} event
 * @param {number} from
 */
function move(event, from) {
  const [arrow, { selectionStart, selectionEnd, value }] = [ARROWS[event.key], fields[from]];
  if (!view || !arrow || (arrow[0] < 0 && selectionStart) || (arrow[0] > 0 && selectionEnd !== value.length)) return;
  const [x, y] = view.cells[from].at;
  const distances = view.cells.map(({ at }) => {
    const [ahead, aside] = [(at[0] - x) * arrow[0] + (at[1] - y) * arrow[1], (at[0] - x) * arrow[1] + (at[1] - y) * arrow[0]];
    return ahead > 0.1 ? ahead + 2 * Math.abs(aside) : Infinity;
  });
  event.preventDefault();
  if (Math.min(...distances) < Infinity) fields[distances.indexOf(Math.min(...distances))].focus();
}

/** @param {View} figure */
function build(figure) {
  const board = byId("board");
  board.innerHTML = figure.backdrop;
  board.style.cssText = `--width: ${figure.size[0]}; --height: ${figure.size[1]}`;
  fields = figure.cells.map(({ name, at }, index) => {
    const field = make("input", {
      ariaLabel: `Cell ${name}`,
      oninput: () => enter({ [name]: field.value }, `cell ${name}`),
      onfocus: () => field.select(),
      onkeydown: (event) => move(event, index),
    });
    field.setAttribute("autocomplete", "off");
    const cell = make("div", { className: "cell" }, field);
    cell.dataset.name = name;
    cell.style.cssText = `--x: ${at[0]}; --y: ${at[1]}`;
    board.append(cell);
    return field;
  });
}

/** @param {View["lines"][number]} line */
function row({ cells, formula, total, target, state }) {
  const sofar = `${total ?? "–"}${target === null ? "" : ` of ${target}`}`;
  const words = { open: sofar, right: `${total} ✓`, wrong: `${total}, not ${target} ✗` }[state];
  const lighting = { onpointerenter: () => light(cells), onpointerleave: () => light([]) };
  return make("li", { className: state, ...lighting }, make("span", {}, formula), make("b", {}, words));
}

/** @param {View} next */
export function showBoard(next) {
  const shape = (/** @type {View | undefined} */ own) => JSON.stringify([own?.backdrop, own?.cells]);
  if (shape(next) !== shape(view)) build(next);
  view = next;
  const [entries, shown] = [unpacked(state.entries), unpacked(state.shown)];
  const clashing = new Set(next.problems.flatMap((problem) => problem.cells));
  next.cells.forEach(({ name, given }, index) => {
    const [field, value] = [fields[index], given ?? (shown[index] || entries[index] || "")];
    if (field.value !== value) field.value = value;
    field.readOnly = given !== null;
    field.inputMode = next.digits_only ? "numeric" : "text";
    field.ariaInvalid = String(clashing.has(name));
    field.style.setProperty("--digits", String(value.length || 1));
    const isNamedAbove = value !== "" || name.length > 2;
    const classes = { clash: clashing.has(name), named: isNamedAbove, shown: !given && value !== (entries[index] ?? "") };
    for (const [own, has] of Object.entries(classes)) field.parentElement?.classList.toggle(own, has);
  });
  byId("title").textContent = next.title ?? "Equal sums";
  byId("instruction").textContent = [next.instruction, ...next.notes].join(" ");
  byId("lines").replaceChildren(...next.lines.map(row));

  const said = next.problems.slice(0, MOST_PROBLEMS).map(({ text }) => make("p", { className: "wrong" }, `✗ ${text}`));
  if (next.problems.length > MOST_PROBLEMS) said.push(make("p", { className: "wrong" }, "… and more"));
  if (next.solved && !state.shown) said.push(make("p", { className: "right" }, "✓ Solved: every line is right."));
  // A screen reader speaks each change, so the same words are not written twice.
  if (said.map((own) => own.textContent).join("") !== byId("verdict").textContent) byId("verdict").replaceChildren(...said);
}
