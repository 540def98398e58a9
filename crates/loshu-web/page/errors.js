// Sets out an error of the library, which has the rows that the command prints.

import { make } from "page/elements.js";

/** Rows that quote and underline the input, behind a gutter such as `12 |`; or what was understood, from its comment on. */
const QUOTED = /((?:^ *\d* \|.*\n?)+|(?<=^# .*\n)[^]+)/m;
/** A place in the file that the page writes for a drawing, which nobody has seen. */
const IN_DRAWING = /^ *--> drawing.*\n(?: *\d* \|.*\n?)*/m;

/**
 * Sentences wrap. What is quoted scrolls instead, so that an underline stays beneath its words.
 * @param {string} error
 */
export function errorBox(error) {
  const sentence = error.replace(IN_DRAWING, "").replace(/^error: (.)/, (_, first) => first.toUpperCase());
  const parts = sentence.replace(/^ *(?:= )?help: (.)/gm, (_, first) => first.toUpperCase()).replace(/^ *--> .*\n/gm, "").split(QUOTED);
  return make("div", { className: "error" }, ...parts.map((part, index) => (index % 2 ? make("span", { className: "fixed", tabIndex: 0 }, part) : part)));
}
