// The one place, beside the board, where the page says things.

import { button, byId, fill, make } from "page/elements.js";
import { state, undo } from "page/state.js";

/** On a phone, a button far down the page may have been pressed. */
export function bringIntoSight() {
  if (state.view === "play" && byId("sheet").getBoundingClientRect().top < 0) scrollTo(0, 0);
}

/**
 * Says something in place of the last answer. With nothing, it takes that away.
 * @param {(Node | string)[]} parts
 */
export function say(...parts) {
  // A button in the answer may be what has the keyboard's focus.
  const hadFocus = byId("answer").contains(document.activeElement);
  byId("answer").replaceChildren(...parts.map((part) => (part instanceof Node ? part : make("p", {}, part))));
  byId("voice").scrollTop = 0;
  if (parts.length > 0) bringIntoSight();
  if (hadFocus) (byId("answer").querySelector("button") ?? byId("voice")).focus({ preventScroll: true });
}

/** @param {string} reason Why what was asked for is not done. */
export const refuse = (reason) => say(make("p", { className: "refusal" }, reason));

export const dropRefusal = () => byId("answer").querySelector(".refusal")?.remove();

/** Says what the last step replaced, with the way back. */
export function showNotice() {
  if (state.notice && !byId("notice").hasChildNodes()) bringIntoSight();
  fill("notice", ...(state.notice ? [make("span", {}, state.notice), ...(state.past.length > 0 ? [button("Undo", undo)] : [])] : []));
}
