// Takes a puzzle away as a link, a file or a print.

import { ask, askFollowing, seed } from "page/asking.js";
import { byId, make, onPress } from "page/elements.js";
import { link } from "page/links.js";
import { NO_GRADE, NO_PLAY } from "page/puzzle.js";
import { onBoard, settled } from "page/requests.js";
import { changes, puzzle, state } from "page/state.js";
import { say } from "page/voice.js";

/** @type {(keyof typeof state)[]} What a print depends on besides the puzzle. */
const OF_A_PRINT = ["difficulty", "seed", "symmetric", "number", "paper", "sheet_title", "per_page", "name_and_date", "bank", "worked"];

async function copy() {
  await settled;
  const address = location.href.split("#")[0] + link(state.source, { ...puzzle(), ...NO_PLAY });
  const field = make("input", { value: address, readOnly: true, onfocus: () => field.select() });
  const isCopied = await navigator.clipboard?.writeText(address).then(() => true, () => false);
  say(make("label", {}, `${isCopied ? "Copied" : "Copy"} this link to the puzzle, without your numbers`, field));
  if (!isCopied) field.focus();
}

const dropPages = () => byId("pages").replaceChildren();

async function print() {
  let own = "";
  const printed = await askFollowing("print", OF_A_PRINT, () => ({ seed: (own = seed()) }));
  if (!printed) return;
  const count = `${printed.pages.length} pages are ready to print, with the key at the back.`;
  say(count, ...(state.number ? [`The seed ${own} makes them again.`] : []), ...(printed.caveat ? [printed.caveat] : []));
  const images = printed.pages.map((svg) => make("img", { src: `data:image/svg+xml,${encodeURIComponent(svg)}`, alt: "A page" }));
  // A page is measured in points, and the browser is to take paper of that size.
  const [, width, height] = /width="([\d.]+)" height="([\d.]+)"/.exec(printed.pages[0]) ?? [];
  byId("pages").replaceChildren(make("style", {}, `@page { size: ${width}pt ${height}pt; margin: 0; }`), ...images);
  await Promise.all(images.map((image) => image.decode()));
  if (images[0].isConnected) window.print();
}

/** @param {"svg" | "toml"} format */
async function save(format) {
  const text = await ask(format, { entries: onBoard() });
  if (text) make("a", { href: URL.createObjectURL(new Blob([text])), download: `puzzle.${format}` }).click();
}

/** What the pages that wait to be printed are of. */
let printedOf = "";

onPress("copy", copy);
onPress("print", print);
onPress("svg", () => save("svg"));
onPress("toml", () => save("toml"));
addEventListener("afterprint", dropPages);
// Not every browser tells when it has printed, and its own Print would then give an earlier puzzle.
changes.addEventListener("change", () => {
  const own = JSON.stringify([link(state.source, { ...puzzle(), ...NO_GRADE }), OF_A_PRINT.map((key) => state[key])]);
  if (own !== printedOf) dropPages();
  printedOf = own;
});
