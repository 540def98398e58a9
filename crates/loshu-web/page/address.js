// Opens links, keeps the address in step with the puzzle, and goes on after a reload from where the page was.

import { link, opened } from "page/links.js";
import { fromOlder, read } from "page/older-links.js";
import { BLANK, SOURCES, hasFigure } from "page/puzzle.js";
import { OPTIONS, catchUp, changes, puzzle, replace, set, state } from "page/state.js";
import { keep, kept } from "page/storage.js";

/** Browsers refuse more than about three changes of the address a second. */
const MILLISECONDS_AN_ADDRESS = 400;
/** A first visit has something to play: an easy hexagram. */
const WELCOME = "#v=4&figure=hexagram&puzzle_given=C=2,F=9,G=1,H=5,I=7,J=11,L=6&puzzle_sum=26&grade=easy";

let isResting = false;

function writeAddress() {
  const hash = link(state.source, puzzle());
  if (isResting || state.refusal || location.hash === hash) return;
  history.replaceState(null, "", hash);
  isResting = true;
  setTimeout(() => {
    isResting = false;
    writeAddress();
  }, MILLISECONDS_AN_ADDRESS);
}

/** @param {string} hash */
function open(hash) {
  const own = opened(hash || String(kept("localStorage", "last") ?? WELCOME));
  if (!own) return set({ view: "play", refusal: "error: this link is of a later format version than this page reads" });
  const options = Object.fromEntries(Object.entries(own.options).filter(([key]) => Object.hasOwn(OPTIONS, key)));
  const view = hasFigure(own.puzzles[own.source]) ? "play" : "bring";
  replace(own.source, own.puzzles, { ...options, view, notice: "The link took the place of the last puzzle." });
  scrollTo(0, 0);
}

/**
 * Work as an earlier visit kept it, with every key that this release has.
 * @param {{ source: string, puzzles: Record<string, Record<string, string>> }} work
 * @returns {import("page/state.js").Work}
 */
function completed({ source, puzzles }) {
  const [pick, paste, draw, trace] = SOURCES.map((own) => read(puzzles[own] ?? state.puzzles[own], BLANK));
  return { source: SOURCES.find((own) => own === source) ?? "pick", puzzles: { pick, paste, draw, trace } };
}

/**
 * Version 3 kept the keys of its links.
 * @param {{ hash: string, state: object, lists: { past: object[], future: object[] } }} older
 */
function migrated({ hash, state: keys, lists }) {
  const workOf = (/** @type {object} */ own) => fromOlder({ ...own, v: "3" });
  return { ...workOf(keys).options, ...workOf(keys), hash, past: lists.past.map(workOf), future: lists.future.map(workOf) };
}

/** The state in which this tab was left, with its address then; unless there is none, or it is damaged. */
function left() {
  try {
    const own = kept("sessionStorage", "4") ?? migrated(kept("sessionStorage", "3"));
    const work = { ...read(own, OPTIONS), ...completed(own), past: own.past.map(completed), future: own.future.map(completed) };
    return { work, hash: own.hash, view: own.view ?? "play" };
  } catch {
    return undefined;
  }
}

function leave() {
  keep("sessionStorage", "4", { ...state, hash: location.hash });
  if (hasFigure(puzzle())) keep("localStorage", "last", link(state.source, puzzle()));
}

export function start() {
  // By the time of this event, a write that was waiting may have put the old puzzle back in the address.
  addEventListener("hashchange", (event) => open(new URL(event.newURL).hash));
  // A phone may end a hidden page without another word.
  document.addEventListener("visibilitychange", leave);
  addEventListener("pagehide", leave);
  addEventListener("storage", ({ key }) => key === "loshu shelf" && catchUp());
  const [hash, before] = [location.hash, left()];
  // The address may catch up with the state while a reload of the older one is already on its way.
  const isReload = performance.getEntriesByType("navigation").some((entry) => Reflect.get(entry, "type") === "reload");
  if (before) set(before.work);
  if (before && (isReload || before.hash === hash) && opened(hash)) set({ view: isReload ? before.view : "play" });
  else open(hash);
  // A first puzzle has replaced nothing, so Undo has nothing to go back to.
  if (!before) set({ past: state.past.slice(1) });
  changes.addEventListener("change", writeAddress);
  writeAddress();
}
