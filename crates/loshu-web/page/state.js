// All that the page shows, kept in the address. The browser's history is the list that Undo goes back through.
//
// A link is `#NAME` for a built-in figure, or `#v=1&KEY=VALUE&…` with the keys below. Links must open in every later
// release: add keys freely, but change the meaning of one only with a new version and a migration.

const VERSION = "1";

const USUAL = {
  source: "pick",
  figure: "hexagram",
  text: "",
  from: "",
  labelling: "",
  margins: "",
  blank: "",
  // A drawing: its tool, its cells' places, its lines and the line being joined.
  tool: "place",
  cells: "",
  lines: "",
  joining: "",
  values: "",
  sum: "",
  repeats: "",
  // What `New puzzle` added.
  puzzle_given: "",
  puzzle_sum: "",
  // What was typed and the solution on show, each a value for every cell with `_` between; and which solution it is.
  entries: "",
  shown: "",
  step: "",
  steps: "",
  // The work on each tab that is not in view: its `puzzle_given`, `puzzle_sum` and `entries`, with `|` between.
  aside_pick: "",
  aside_paste: "",
  aside_draw: "",
  up_to: "none",
  difficulty: "medium",
  seed: "",
  number: "",
  paper: "a4",
};

/** @typedef {typeof USUAL} State */

/** Changes that take the solution on show away, and those that empty the cells as well. */
export const NO_SOLUTION = { shown: "", step: "", steps: "" };
export const NO_PUZZLE = { ...NO_SOLUTION, entries: "", puzzle_given: "", puzzle_sum: "" };

export const state = { ...USUAL };
export const changes = new EventTarget();

/** How many entries of the history lie before this one. Each entry notes that, and whether one comes after it. */
let depth = -1;
/** What was last typed into, since a run of typing is undone as one. */
let typing = "";
/** Why the link could not be opened. */
export let refusal = "";

export const canUndo = () => depth > 0;
export const canRedo = () => Boolean(history.state?.hasNext);

function address() {
  const set = Object.entries(state).filter(([key, value]) => value !== USUAL[/** @type {keyof State} */ (key)]);
  const isName = set.every(([key]) => key === "figure") && /^[\w:/]+$/.test(state.figure);
  return `#${isName ? state.figure : new URLSearchParams([["v", VERSION], ...set])}`;
}

export function openAddress() {
  const hash = location.hash.slice(1);
  const keys = new URLSearchParams(hash.includes("=") ? hash : `v=1&figure=${hash || USUAL.figure}`);
  refusal = keys.get("v") === VERSION ? "" : `error: this link is not of format version ${VERSION}, which this page reads`;
  for (const key of /** @type {(keyof State)[]} */ (Object.keys(USUAL))) state[key] = keys.get(key) ?? USUAL[key];
  if (history.state === null) history.replaceState({ depth: depth + 1 }, "");
  [depth, typing] = [history.state.depth, ""];
  changes.dispatchEvent(new Event("change"));
}

/**
 * @param {Partial<State>} some
 * @param {string} [field] What is being typed into, if anything is.
 */
export function change(some, field = "") {
  const before = address();
  Object.assign(state, some);
  if (address() === before && !refusal) return;
  if (field && field === typing) history.replaceState({ depth }, "", address());
  else {
    history.replaceState({ depth, hasNext: true }, "");
    history.pushState({ depth: ++depth }, "", address());
  }
  [typing, refusal] = [field, ""];
  changes.dispatchEvent(new Event("change"));
}

/** @param {string} source The tab to go to. The work on this one is set aside until it is in view again. */
export function switchTo(source) {
  const own = [state.puzzle_given, state.puzzle_sum, state.entries].join("|").replace(/\|+$/, "");
  const [puzzle_given, puzzle_sum = "", entries = ""] = Reflect.get(state, `aside_${source}`).split("|");
  const aside = `aside_${state.source}` in USUAL ? { [`aside_${state.source}`]: own } : {};
  change({ ...NO_SOLUTION, ...aside, [`aside_${source}`]: "", source, puzzle_given, puzzle_sum, entries });
}

/** @param {string} values */
export const unpacked = (values) => (values ? values.split("_") : []);

/** @param {(string | undefined)[]} values */
export const packed = (values) => Array.from(values, (value) => value?.replaceAll("_", "")).join("_").replace(/_+$/, "");
