// Pictures of puzzles as a camera might take them: tilted, in uneven light, with grain, and with words round them.

/** Runs in the page. Gives the picture as base 64, and where the centres of its cells came to lie. */
function photograph({ cells, lines = [], shape, fill, tilt }) {
  const [width, height, step] = [1200, 1600, 150];
  const pen = Object.assign(document.createElement("canvas"), { width, height }).getContext("2d");
  pen.fillStyle = "#eee8da";
  pen.fillRect(0, 0, width, height);
  pen.setTransform(new DOMMatrix().translate(width / 2, height / 2).rotate(tilt).skewX(tilt / 2));
  Object.assign(pen, { fillStyle: "#222", strokeStyle: "#222", lineWidth: 4, textAlign: "center", textBaseline: "middle", font: "bold 64px serif" });
  pen.fillText("Good Book of 808 Problems", 0, -640);
  pen.font = "34px serif";
  for (const y of [-560, 560, 610]) pen.fillText("Put one good number in each box, so 80 or 90 people adore you.", 0, y);
  const middle = [0, 1].map((axis) => Math.max(...cells.map((cell) => cell[axis])) / 2);
  const points = cells.map(([x, y]) => [(x - middle[0]) * step, (y - middle[1]) * step]);
  for (const [from, to] of lines) pen.stroke(new Path2D(`M${points[from]}L${points[to]}`));
  pen.font = "bold 56px sans-serif";
  points.forEach(([x, y], cell) => {
    const outline = new Path2D();
    if (shape === "round") outline.arc(x, y, 0.33 * step, 0, 2 * Math.PI);
    else outline.rect(x - step / 2, y - step / 2, step, step);
    pen.fillStyle = cells[cell][2] === "" ? "#444" : (fill ?? "#eee8da");
    pen.fill(outline);
    if (!fill) pen.stroke(outline);
    pen.fillStyle = fill ? "#fff" : "#222";
    pen.fillText(cells[cell][2] ?? "", x, y);
  });
  const centres = points.filter((_, cell) => cells[cell][2] !== "").map(([x, y]) => pen.getTransform().transformPoint({ x, y })).map(({ x, y }) => [x / width, y / height]);
  pen.resetTransform();
  const image = pen.getImageData(0, 0, width, height);
  for (let at = 0, grain = 1; at < width * height; at++) {
    grain = (grain * 48_271) % 2_147_483_647;
    const light = 1 - (0.35 * (at % width)) / width - (0.15 * at) / width / height;
    for (let channel = 0; channel < 3; channel++) image.data[4 * at + channel] = image.data[4 * at + channel] * light + (grain % 17) - 8;
  }
  pen.putImageData(image, 0, 0);
  return { data: pen.canvas.toDataURL("image/jpeg", 0.7).split(",")[1], centres };
}

const RISE = Math.sqrt(3) / 2;
const STAR = [[1.5, 0, 8], [0, 1, 1], [1, 1, 2], [2, 1, 11], [3, 1], [0.5, 2], [2.5, 2], [0, 3, 7], [1, 3], [2, 3], [3, 3], [1.5, 4]];
const STAR_LINES = [[0, 7], [0, 10], [7, 10], [1, 4], [1, 11], [4, 11]];
const hexagram = { cells: STAR.map(([x, y, given]) => [1.4 * x, 1.4 * RISE * y, given]), lines: STAR_LINES, shape: "round" };

export const SUBJECTS = {
  hexagram: { ...hexagram, tilt: 4 },
  coloured: { ...hexagram, fill: "#2a62b0", tilt: -3 },
  square: { cells: Array.from({ length: 9 }, (_, cell) => [cell % 3, Math.floor(cell / 3), { 0: 2, 1: 7, 8: 8 }[cell]]), shape: "square", tilt: -7 },
  // An empty text is a blocked square.
  blocked: { cells: Array.from({ length: 12 }, (_, cell) => [cell % 4, Math.floor(cell / 4), cell % 5 ? undefined : ""]), shape: "square", tilt: 3 },
  words: { cells: [], tilt: 2 },
};

export async function photoOf(page, subject) {
  const { data, centres } = await page.evaluate(photograph, SUBJECTS[subject]);
  return { file: { name: "photo.jpg", mimeType: "image/jpeg", buffer: Buffer.from(data, "base64") }, centres };
}
