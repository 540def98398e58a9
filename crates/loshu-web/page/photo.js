// The picture under a tracing. It stays in this tab: a puzzle holds only a name for it, and a link not even that.

import { findCells } from "page/cell-finder.js";
import { drawingOf, withCells } from "page/drawing.js";
import { stepOf } from "page/drawn-file.js";
import { button, byId, enable, fill, make, onPress } from "page/elements.js";
import { BLANK } from "page/puzzle.js";
import { changes, puzzle, replace, set, state } from "page/state.js";
import { keep, kept } from "page/storage.js";
import { refuse, say } from "page/voice.js";

/** @typedef {{ name: string, url: string, size: Point }} Photo */

/** Traced cells are measured so that the longer side of their photo is this long. */
export const PHOTO_SIDE = 1_000;
/** In pixels: a photo is kept at a size that is sharp on a screen and fits the storage, and searched at a quicker one. */
const [KEPT_SIDE, SEARCHED_SIDE] = [1_600, 900];
const JPEG_QUALITY = 0.8;
/** A zoom leaves so many steps round the cells, for totals and for cells that were missed. */
const ZOOM_MARGIN = 1.1;

/** @type {Photo[]} All of this visit, since Undo may go back to any; and the last one before a reload. */
const photos = [kept("sessionStorage", "photo")].filter(Boolean);

/** @param {string} name */
export const photoOf = (name) => photos.find((photo) => photo.name === name);

/**
 * @param {HTMLImageElement} image
 * @param {number} side
 */
function scaled(image, side) {
  const scale = side / Math.max(image.naturalWidth, image.naturalHeight);
  const [width, height] = [image.naturalWidth, image.naturalHeight].map((own) => Math.max(1, Math.round(own * scale)));
  const context = /** @type {CanvasRenderingContext2D} */ (make("canvas", { width, height }).getContext("2d"));
  // What is transparent is paper.
  context.fillStyle = "#fff";
  context.fillRect(0, 0, width, height);
  context.imageSmoothingQuality = "high";
  context.drawImage(image, 0, 0, width, height);
  return context;
}

/** The part of the photo round the cells, as `zoom` holds it. */
function roundCells() {
  const [points, size] = [drawingOf(puzzle()).cells.map((cell) => cell.at), photoOf(puzzle().photo)?.size];
  if (!size || points.length < 2) return "";
  const margin = ZOOM_MARGIN * stepOf(points);
  const [left, top] = [0, 1].map((axis) => Math.max(0, Math.min(...points.map((at) => at[axis])) - margin));
  const [right, bottom] = [0, 1].map((axis) => Math.min(size[axis], Math.max(...points.map((at) => at[axis])) + margin));
  return [left, top, right - left, bottom - top].join(" ");
}

/**
 * Begins a tracing on a picture, with the cells that can be made out in it.
 * @param {File} file
 */
export async function trace(file) {
  const image = make("img", { src: URL.createObjectURL(file) });
  const isRead = await image.decode().then(() => image.naturalWidth > 0, () => false);
  URL.revokeObjectURL(image.src);
  if (!isRead) return refuse("This browser cannot read that picture. Try a JPEG or a PNG.");
  const [searched, scale] = [scaled(image, SEARCHED_SIDE), PHOTO_SIDE / SEARCHED_SIDE];
  const { width, height } = searched.canvas;
  const url = scaled(image, KEPT_SIDE).canvas.toDataURL("image/jpeg", JPEG_QUALITY);
  /** @type {Photo} */
  const photo = { name: String(Date.now()), url, size: [width * scale, height * scale] };
  photos.push(photo);
  keep("sessionStorage", "photo", photo);
  const points = findCells(searched.getImageData(0, 0, width, height)).map((at) => /** @type {Point} */ (at.map((own) => Math.round(own * scale))));
  replace("trace", { trace: { ...BLANK, ...withCells(BLANK, points, 0), photo: photo.name } }, { view: "bring" });
  set({ zoom: roundCells() });
  if (points.length === 0) return say("No cells could be made out. Press each one in the picture.");
  const onward = button("Join straight rows", () => byId("straight").click());
  say(`${points.length} cells were found. Press any that is missing or is no cell, and then join them.`, onward);
}

onPress("zoom", () => set({ zoom: state.zoom ? "" : roundCells() }));
changes.addEventListener("change", () => {
  fill("zoom", state.zoom ? "Whole picture" : "Zoom to the cells");
  enable("zoom", state.zoom !== "" || roundCells() !== "");
});
