// Puts a question to the library with a progress bar and a way to stop, and says what comes of it.

import { byId, onPress } from "page/elements.js";
import { errorBox } from "page/errors.js";
import { Library } from "page/library.js";
import { request, settled } from "page/requests.js";
import { changes, set, state, subject } from "page/state.js";
import { bringIntoSight, say } from "page/voice.js";

/** A quicker answer comes without a progress bar. */
const PATIENT_MILLISECONDS = 200;
/** Each worker holds a copy of the library and its own tables. */
const MOST_WORKERS = 8;

export const GROUPED = new Intl.NumberFormat("en");

const libraries = [new Library({ searches: true })];
const bar = /** @type {HTMLProgressElement} */ (document.querySelector("progress"));

let asked = 0;
/** @type {Progress[]} The last word from each worker on the question under way. */
let reports = [];

/** The seed that is typed, or else one that is short enough to be typed. */
export const seed = () => state.seed.trim() || String(Math.floor(Math.random() * 1e6));

export function stop() {
  for (const library of libraries) library.stop();
}

export const workers = () => Math.min(navigator.hardwareConcurrency || 1, MOST_WORKERS);

/**
 * Asks one worker for each of `parts`. Gives nothing if the question is stopped or refused.
 * @template {keyof Answers} Question
 * @param {Question} question
 * @param {object[]} parts What each worker is told besides the state.
 */
export async function askEach(question, parts) {
  const [own, asker] = [++asked, document.activeElement];
  // A given that was typed just before the press may still be on its way.
  await settled;
  if (own !== asked) return undefined;
  if (state.notice) set({ notice: "" });
  const slow = setTimeout(() => {
    say();
    byId("busy").hidden = false;
    bringIntoSight();
  }, PATIENT_MILLISECONDS);
  stop();
  while (libraries.length < parts.length) libraries.push(new Library({ searches: true }));
  bar.removeAttribute("value");
  reports = parts.map(() => ({ done: 0, whereabouts: "while reading the puzzle", found: "0" }));
  const hear = (/** @type {number} */ index) => (/** @type {Progress} */ report) => {
    reports[index] = report;
    const done = reports.reduce((all, each) => all + each.done, 0) / reports.length;
    if (done > 0 && done < 1) bar.value = done;
    else bar.removeAttribute("value");
  };
  try {
    const answers = await Promise.all(parts.map((part, index) => libraries[index].ask(question, request(part), hear(index))));
    return answers.includes(undefined) ? undefined : /** @type {Answers[Question][]} */ (answers);
  } catch (error) {
    stop();
    say(errorBox(/** @type {Error} */ (error).message));
    return undefined;
  } finally {
    clearTimeout(slow);
    if (document.activeElement === byId("stop") && asker instanceof HTMLElement) asker.focus();
    if (own === asked) byId("busy").hidden = true;
  }
}

/**
 * @template {keyof Answers} Question
 * @param {Question} question
 * @param {object} [more]
 */
export async function ask(question, more = {}) {
  return (await askEach(question, [more]))?.[0];
}

/**
 * Asks a question that depends on `options` as well as on the puzzle, and begins again whenever one of them changes.
 * @template {keyof Answers} Question
 * @param {Question} question
 * @param {(keyof typeof state)[]} options
 * @param {() => object} more
 * @returns {Promise<Answers[Question] | undefined>}
 */
export async function askFollowing(question, options, more) {
  await settled;
  const before = { ...state };
  const [own, about] = [asked + 1, subject()];
  const isOutdated = () => own === asked && subject() === about && options.some((key) => state[key] !== before[key]);
  const watch = () => isOutdated() && stop();
  changes.addEventListener("change", watch);
  const answer = await ask(question, more());
  changes.removeEventListener("change", watch);
  return isOutdated() ? askFollowing(question, options, more) : answer;
}

onPress("stop", () => {
  stop();
  const found = reports.reduce((all, each) => all + BigInt(each.found), 0n);
  if (found > 0n) say(`Stopped. There are at least ${GROUPED.format(found)} solutions in all.`);
  else say(`Stopped ${reports[0].whereabouts}, before there was an answer.`);
});
