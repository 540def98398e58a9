// All that the page shows, and the lists that Undo and Redo go through. The address follows the state.

import { NO_ENTRIES, NO_GIVENS, NO_SOLUTION, NO_WORK, USUAL, VERSION, link, opened, read, written } from "page/links.js";

/** @typedef {typeof USUAL} State */

const MOST_UNDONE = 200;
/** Browsers refuse more than about three changes of the address a second. */
const MILLISECONDS_AN_ADDRESS = 400;

/** What a page of another version kept is not taken up, since only links are migrated. */
const STORE = `loshu ${VERSION}`;
/** The keys that do not change the puzzle, nor what is on the board. */
const IDLE = { tool: "", joining: "", pencil: "", marks: "", difficulty: "", seed: "", number: "", paper: "" };

/** Changes that take everything off the board. */
export const NO_PUZZLE = { ...NO_SOLUTION, ...NO_ENTRIES, ...NO_GIVENS };

export const state = { ...USUAL };
export const changes = new EventTarget();

/** @type {{ past: State[], future: State[] }} */
let lists = { past: [], future: [] };
/** What was last typed into, since a run of typing is undone as one. */
let typing = "";
let isAddressResting = false;
/** Why the link could not be opened. */
export let refusal = "";

export const canUndo = () => lists.past.length > 0;
export const canRedo = () => lists.future.length > 0;

/** The part of the state that an answer is about. */
export const subject = () => JSON.stringify({ ...state, ...IDLE });

function writeAddress() {
  if (isAddressResting || refusal || location.hash === link(state)) return;
  history.replaceState(null, "", link(state));
  isAddressResting = true;
  setTimeout(() => {
    isAddressResting = false;
    writeAddress();
  }, MILLISECONDS_AN_ADDRESS);
}

function announce() {
  writeAddress();
  changes.dispatchEvent(new Event("change"));
}

/**
 * @param {Partial<State>} some
 * @param {string} [field] What is being typed into, if anything is.
 */
export function change(some, field = "") {
  const before = { ...state };
  Object.assign(state, some);
  if (link(state) === link(before) && !refusal) return;
  if (!field || field !== typing) lists = { past: [...lists.past.slice(-MOST_UNDONE), before], future: [] };
  [typing, refusal] = [field, ""];
  announce();
}

/**
 * Makes a change that is not the user's, and so is no step for Undo.
 * @param {Partial<State>} some
 */
export function amend(some) {
  Object.assign(state, some);
  announce();
}

/**
 * @param {State[]} from
 * @param {State[]} to
 */
function travel(from, to) {
  if (from.length === 0) return;
  to.push({ ...state });
  Object.assign(state, from.pop());
  [typing, refusal] = ["", ""];
  announce();
}

export const undo = () => travel(lists.past, lists.future);
export const redo = () => travel(lists.future, lists.past);

/** @param {string} source The tab to go to. The work on this one is set aside until it is in view again. */
export function switchTo(source) {
  const work = read(new URLSearchParams(Reflect.get(state, `aside_${source}`)), NO_WORK);
  const aside = `aside_${state.source}` in USUAL ? { [`aside_${state.source}`]: String(written(state, NO_WORK)) } : {};
  change({ ...NO_SOLUTION, ...aside, [`aside_${source}`]: "", source, ...work });
}

/**
 * @param {string} hash
 * @param {boolean} isFirst Whether the page has just been loaded.
 */
function openAddress(hash, isFirst) {
  const own = opened(hash);
  if (!own) refusal = "error: this link is of a later format version than this page reads";
  else if (isFirst) Object.assign(state, own);
  else change(own);
  announce();
}

/** Opens the link. After a reload it goes on from where the page was, with its lists. */
export function start() {
  // By the time of this event, a write that was waiting may have put the old state back in the address.
  addEventListener("hashchange", (event) => openAddress(new URL(event.newURL).hash, false));
  // Where a browser allows no storage, or it is full, only the lists are lost.
  try {
    addEventListener("pagehide", () => {
      try {
        sessionStorage.setItem(STORE, JSON.stringify({ hash: location.hash, state, lists }));
      } catch {}
    });
    const kept = JSON.parse(sessionStorage.getItem(STORE) ?? "null");
    // The address may catch up with the state while a reload of the older one is already on its way.
    const isReload = performance.getEntriesByType("navigation").some((entry) => Reflect.get(entry, "type") === "reload");
    if (kept && (isReload || kept.hash === location.hash) && opened(location.hash)) {
      lists = kept.lists;
      Object.assign(state, kept.state);
      return announce();
    }
  } catch {}
  openAddress(location.hash, true);
}

/** @param {string} values */
export const unpacked = (values) => (values ? values.split("_") : []);

/** @param {(string | undefined)[]} values */
export const packed = (values) => Array.from(values, (value) => value?.replaceAll("_", "")).join("_").replace(/_+$/, "");
