// Hint. Each press goes one step on: to the next reason, then to the number, then to the next hint.

import { ask } from "page/asking.js";
import { showHinted } from "page/board.js";
import { LIST, button, byId, make, onPress } from "page/elements.js";
import { view } from "page/looking.js";
import { NO_SOLUTION, set } from "page/state.js";
import { say } from "page/voice.js";
import { enter, entryOf } from "page/writing.js";

/** @typedef {{ text: string, step: Partial<Step>, deed?: { label: string, values: [string, string][] } }} Stage */

/** @type {{ element: HTMLElement, onward: () => unknown } | undefined} The stage on show, and what the next press does. */
let current;

/**
 * @param {Extract<Answers["hint"], { wrong: string[] }>} answer
 * @returns {Stage}
 */
function blame({ wrong, is_certain }) {
  const [numbers, isOne] = [LIST.format(wrong.map((cell) => `the ${entryOf(cell)} in ${cell}`)), wrong.length === 1];
  const text = is_certain
    ? `${numbers[0].toUpperCase()}${numbers.slice(1)} ${isOne ? "is" : "are"} wrong.`
    : `Your numbers cannot be completed. Without ${numbers}, they can.`;
  const values = wrong.map((cell) => /** @type {[string, string]} */ ([cell, ""]));
  return { text, step: { place: values }, deed: { label: isOne ? "Take it out" : "Take them out", values } };
}

/** @param {[string, string][]} values */
const filling = (values) => ({ label: "Fill it in", values });

/**
 * @param {Answers["hint"]} answer
 * @returns {Stage[]}
 */
function stagesOf(answer) {
  if ("wrong" in answer) return [blame(answer)];
  const { offer } = answer;
  // Values that are ruled out on the way to no number do not help with a free choice.
  const steps = offer?.is_choice ? [] : answer.steps;
  /** @type {Stage[]} */
  const stages = steps.map((step) => ({ text: step.text, step, deed: step.place.length > 0 ? filling(step.place) : undefined }));
  if (!offer) return stages;
  const text = offer.is_choice
    ? `There are several solutions, so a choice is needed. One of them has ${offer.value} in ${offer.cell}.`
    : `No short reasoning gets further from here. A search finds a solution with ${offer.value} in ${offer.cell}.`;
  /** @type {[string, string][]} */
  const values = [[offer.cell, offer.value]];
  return [...stages, { text, step: { place: values }, deed: filling(values) }];
}

/**
 * @param {Stage[]} stages
 * @param {number} index
 */
function showStage(stages, index) {
  const { text, step, deed } = stages[index];
  const act = () => (deed ? enter(deed.values) : showStage(stages, index + 1));
  const element = make("p", {}, text);
  const before = stages.slice(0, index).map((stage) => make("p", { className: "faint" }, stage.text));
  const last = make("div", { className: "hint" }, element, button(deed?.label ?? "Next step", act));
  say(...before, last);
  showHinted(step);
  if (index > 0) byId("voice").scrollTop = last.offsetTop;
  current = { element, onward: deed ? () => begin(act) : act };
}

/** @param {() => void} [first] What the last hint offered. */
async function begin(first) {
  first?.();
  set(NO_SOLUTION);
  const answer = await ask("hint");
  const stages = answer ? stagesOf(answer) : [];
  if (stages.length > 0) showStage(stages, 0);
  else if (answer && !first) say(view?.solved ? "There is nothing left to find." : "Every cell is filled.");
}

// The board shows a hint for as long as its words are there.
new MutationObserver(() => current?.element.isConnected || showHinted({})).observe(byId("answer"), { childList: true });
onPress("hint", () => (current?.element.isConnected ? current.onward() : begin()));
