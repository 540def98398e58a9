// Sets out an error of the library, which has the rows that the command prints.

import { make } from "page/elements.js";

/** Rows that quote and underline the input, behind a gutter such as `12 |`; or what was understood, from its comment on. */
const QUOTED = /((?:^ *\d* \|.*\n?)+|(?<=^# .*\n)[^]+)/m;
/** What only a terminal needs: a gutter with no quote; the name of the file; and its rows, if the page wrote it for a drawing. */
const FOR_A_TERMINAL = /(?<!\|.*\n)^ *\|\n(?! *\d+ \|)|^ *--> drawing.*\n(?: *\d* \|.*\n?)*|^ *--> .*\n/gm;
/** With the first letter of a word after it. The name of a cell, such as `r4c1`, keeps its case. */
const LABEL = /^ *(?:error|(?:= )?help): (?:(\p{L})(?=\p{L}+\b))?/gmu;

/**
 * Sentences wrap. What is quoted scrolls instead, so that an underline stays beneath its words.
 * @param {string} error
 */
export function errorBox(error) {
  const parts = error.replace(FOR_A_TERMINAL, "").replace(LABEL, (_, first = "") => first.toUpperCase()).split(QUOTED);
  const rows = parts.map((part, index) => (index % 2 ? make("span", { className: "fixed", tabIndex: 0 }, part) : part));
  return make("div", { className: "error" }, ...rows);
}
