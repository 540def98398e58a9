// The three views, and what stands in the middle of each: the board, the editor, or why there is neither.

import { doubtsOf } from "page/drawing.js";
import { button, byId, enable, fill, make, onPress } from "page/elements.js";
import { errorBox } from "page/errors.js";
import { fault, view } from "page/looking.js";
import { SOURCES, hasFigure, isDrawn } from "page/puzzle.js";
import { NO_SOLUTION, puzzle, set, state, switchTo } from "page/state.js";

const VIEWS = /** @type {const} */ (["play", "bring", "make"]);
const INVITATIONS = {
  pick: "Pick a figure, and it appears here.",
  paste: "Paste a puzzle, and it appears here: cells from a spreadsheet, a grid, equations, or the task in words.",
  draw: "Place cells and join them, and the puzzle appears here.",
  trace: "Open, paste or take a picture of a puzzle, and trace it here. The picture stays on your device.",
};
/** The buttons that have nothing to work on without a puzzle. */
const NEEDING_A_PUZZLE = ["hint", "solve", "count", "explain", "generate", "thin", "print", "svg", "toml", "copy", "play-it", "pencil", "erase"];

/** The source whose puzzle was seen last, since looking into an empty tab gives that up for nothing. */
let lastSeen = state.source;

/** @param {(typeof VIEWS)[number]} next */
function goTo(next) {
  if (next !== "bring" && !hasFigure(puzzle())) switchTo([lastSeen, ...SOURCES].find((own) => hasFigure(state.puzzles[own])) ?? state.source);
  set({ view: next, ...(next === "play" && state.view !== "play" && NO_SOLUTION) });
  scrollTo(0, 0);
}

export const isEditing = () => state.view === "bring" && (state.source === "draw" || (state.source === "trace" && Boolean(puzzle().photo || puzzle().cells)));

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
  const unfinished = state.joining ? [`${state.joining} is not finished, so it does not count yet.`] : [];
  return [...unfinished.map((text) => `The ${state.tool === "group" ? "group" : "line"} ${text}`), ...(state.view === "play" ? [] : doubtsOf(puzzle()))];
}

/** Shows what the library saw. */
export function showStage() {
  if (view) lastSeen = state.source;
  const grade = view && puzzle().graded === view.fingerprint ? puzzle().grade : "";
  const isBare = isDrawn(state.source) && !puzzle().lines && !puzzle().families && !puzzle().rules;
  fill("title", view?.title ?? "Your puzzle", ...(grade ? [" ", make("small", {}, grade)] : []));
  fill("instruction", isBare && isEditing() ? "Place the cells, then join them into lines or groups." : (view?.instruction ?? ""));
  fill("notes", ...(view && !isBare ? view.notes : []).map((note) => make("li", {}, note)));
  fill("warnings", ...warnings().map((text) => make("p", {}, text)));
  document.title = view?.title ? `${view.title} · loshu` : "loshu";
  if (fault && state.source === "paste") byId("reading").setAttribute("open", "");
  if (fault) byId("stage").scrollTo(0, 0);
  // An error takes the place of the board, but not of the editor in which it is to be mended.
  const error = fault ? [errorBox(fault)] : [];
  const onward = state.view === "bring" ? [] : [button(fault ? "Mend it, or bring another" : "Bring a puzzle", () => goTo("bring"))];
  fill("editor-error", ...(isEditing() ? error : []));
  fill("error", ...(isEditing() ? [] : error));
  fill("invitation", ...(fault ? [] : [make("p", {}, INVITATIONS[state.source])]), ...onward);
  byId("board").hidden = !view || isEditing();
  byId("empty").hidden = Boolean(view) || isEditing();
  document.body.classList.toggle("empty", !byId("empty").hidden);
  for (const id of NEEDING_A_PUZZLE) enable(id, Boolean(view));
}

for (const own of VIEWS) onPress(`to-${own}`, () => goTo(own));
onPress("play-it", () => goTo("play"));
