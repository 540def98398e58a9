// The three views, and what stands in the middle of each: the board, the editor, or why there is neither.

import { doubtsOf } from "page/drawing.js";
import { button, byId, enable, fill, make, onPress } from "page/elements.js";
import { errorBox } from "page/errors.js";
import { fault, view } from "page/looking.js";
import { SOURCES, hasFigure, isDrawn } from "page/puzzle.js";
import { NO_SOLUTION, figureAtHand, puzzle, set, state, switchTo } from "page/state.js";

const VIEWS = /** @type {const} */ (["play", "bring", "make"]);
const INVITATIONS = {
  pick: "Pick a figure, and it appears here.",
  paste: "Paste a puzzle, and it appears here: cells from a spreadsheet, a grid, equations, or the task in words.",
  draw: "Place cells and join them, and the puzzle appears here.",
  trace: "Open, paste or take a picture of a puzzle, and trace it here. The picture stays on your device.",
};
/** The buttons that have nothing to work on without a puzzle. */
const NEEDING_A_PUZZLE = ["hint", "solve", "count", "explain", "generate", "thin", "print", "svg", "toml", "copy", "play-it", "pencil", "erase"];

/** The last puzzle that could be shown. */
let lastSeen = { source: state.source, figure: "" };

/** @param {(typeof VIEWS)[number]} next */
function goTo(next) {
  // A look into an empty tab does not give up the puzzle.
  if (next !== "bring" && !hasFigure(puzzle())) switchTo([lastSeen.source, ...SOURCES].find((own) => hasFigure(state.puzzles[own])) ?? state.source);
  set({ view: next, ...(next === "play" && state.view !== "play" && NO_SOLUTION) });
  scrollTo(0, 0);
}

export function isEditing() {
  const hasTracing = state.source === "trace" && (puzzle().photo !== "" || puzzle().cells !== "");
  return state.view === "bring" && (state.source === "draw" || hasTracing);
}

/** Shows what belongs to the view and to the source. */
export function showView() {
  Object.assign(document.body.dataset, { view: state.view, source: state.source });
  for (const own of VIEWS) byId(`to-${own}`).ariaCurrent = own === state.view ? "page" : null;
  for (const part of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-views], [data-sources]"))) {
    const { views = state.view, sources = state.source } = part.dataset;
    part.hidden = !views.includes(state.view) || !sources.includes(state.source);
  }
  byId("editor").hidden = !isEditing();
  if (isEditing()) byId("board").hidden = byId("empty").hidden = true;
  enable("undo", state.past.length > 0);
  enable("redo", state.future.length > 0);
}

function warnings() {
  if (!isDrawn(state.source)) return [];
  const unfinished = `The ${state.tool === "group" ? "group" : "line"} ${state.joining} is not finished, so it does not count yet.`;
  return [...(state.joining ? [unfinished] : []), ...(state.view === "play" ? [] : doubtsOf(puzzle()))];
}

function showHeading() {
  const grade = view && puzzle().graded === view.fingerprint ? puzzle().grade : "";
  const isBare = isEditing() && !puzzle().lines && !puzzle().families && !puzzle().rules;
  fill("title", view?.title ?? "Your puzzle", ...(grade ? [" ", make("small", {}, grade)] : []));
  fill("instruction", isBare ? "Place the cells, then join them into lines or groups." : (view?.instruction ?? ""));
  fill("notes", ...(view && !isBare ? view.notes : []).map((note) => make("li", {}, note)));
  document.title = view?.title ? `${view.title} · loshu` : "loshu";
}

/** Shows what the library saw. */
export function showStage() {
  const figure = figureAtHand();
  if (view) lastSeen = { source: state.source, figure };
  // A slip in a setting leaves the figure in sight. Any other error takes its place, but not that of the editor.
  const hasBoard = !isEditing() && (Boolean(view) || (figure === lastSeen.figure && !state.refusal));
  const isEmpty = !hasBoard && !isEditing();
  if (view || !hasBoard) showHeading();
  fill("warnings", ...warnings().map((text) => make("p", {}, text)));
  if (fault && isEmpty && state.source === "paste") byId("reading").setAttribute("open", "");
  if (fault && isEmpty) byId("stage").scrollTo(0, 0);
  const error = fault ? [errorBox(fault)] : [];
  const onward = state.view === "bring" ? [] : [button(fault ? "Mend it, or bring another" : "Bring a puzzle", () => goTo("bring"))];
  fill("slip", ...(isEmpty || !fault ? [] : [...error, ...onward]));
  fill("error", ...(isEmpty ? error : []));
  fill("invitation", ...(isEmpty ? [...(fault ? [] : [make("p", {}, INVITATIONS[state.source])]), ...onward] : []));
  Object.assign(byId("board"), { hidden: !hasBoard, inert: !view });
  byId("empty").hidden = !isEmpty;
  document.body.classList.toggle("empty", isEmpty);
  for (const id of NEEDING_A_PUZZLE) enable(id, Boolean(view));
}

for (const own of VIEWS) onPress(`to-${own}`, () => goTo(own));
onPress("play-it", () => goTo("play"));
