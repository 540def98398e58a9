// Drawing a puzzle, and tracing a photo of one.

import assert from "node:assert/strict";
import { IS_FIREFOX, PHONE, SIZES, link, pageTests } from "./browser.js";
import { photoOf } from "./photos.js";

const onPage = await pageTests();
const DRAW = link({ source: "draw" });
// Of the 24 solutions of this cross half have B < E, since the two lines may change places.
const CROSS = { source: "draw", cells: "A 3 1;B 2 2;C 3 2;D 4 2;E 3 3", lines: "A C E;B C D" };
const grid = (side) => Array.from({ length: side * side }, (_, cell) => `${"ABCDEFGHIJKLMNOP"[cell]} ${cell % side} ${Math.floor(cell / side)}`).join(";");

const dot = (page, column, row) => page.getByRole("button", { name: new RegExp(`row ${row + 1}, column ${column + 1}\\b`) });
const spot = (page, name) => page.locator(`#canvas [data-name="${name}"]`);
const lines = (page) => () => page.locator("#drawn-lines span").allTextContents();
const middleOf = ({ x, y, width, height }) => ({ x: x + width / 2, y: y + height / 2 });

for (const [size, options] of SIZES) {
  const on = (name, hash, body) => onPage(`${name}, on a ${size}`, hash, body, options);

  on("lines and groups are drawn with their own totals, and what is unfinished is pointed out", DRAW, async (page, { touch, press, chooses, sees, counts, cell, holds, inSight }) => {
    for (const [column, row] of [[1, 1], [3, 1], [2, 3]]) await touch(dot(page, column, row));
    await press("Join straight rows");
    await sees("No three cells stand in a straight row.");
    await touch(dot(page, 5, 1));
    await chooses("Join into lines");
    for (const name of "AB") await touch(spot(page, name));
    await sees("The line A B is not finished");
    await touch(spot(page, "D"));
    await press("Finish line");
    await sees("C is on no line yet.");
    await inSight("#canvas", "#warnings");
    await chooses("Make groups");
    for (const name of "ACA") await touch(spot(page, name));
    await page.getByLabel("Total of line A B D").fill("x");
    await sees("The total of the line A B D is “x”.");
    await page.getByLabel("Total of line A B D").fill("7");
    await page.getByLabel("Total of group A C").fill("5");
    // Of 1 to 4, C is 3 and A is 2.
    assert.equal((await counts())[0], "2");
    await chooses("Type givens");
    await cell("B").fill("4");
    await press("Solve");
    await sees("The only solution");
    assert.equal(await cell("D").inputValue(), "1");
    await press("Play it");
    await holds("_ [4] _ _");
    assert.equal(await page.locator("#board .group").count(), 1);
    assert.deepEqual((await page.locator("#board text").allTextContents()).sort(), ["5", "7"]);
  });

  on("a photo is traced and solved, and stays out of the link", link({ source: "trace" }), async (page, { press, sees, cell, shows, copiedLink, inSight, isAccessible, opens, counts }) => {
    await page.locator("#picture").setInputFiles((await photoOf(page, "hexagram")).file);
    await sees("12 cells were found.");
    await press("Join straight rows");
    await press("Type givens");
    for (const [name, value] of Object.entries({ A: "8", B: "1", C: "2", D: "11", H: "7" })) await cell(name).fill(value);
    await press("Solve");
    await sees("The only solution");
    await shows(() => page.locator("#canvas input").evaluateAll((fields) => fields.map((field) => field.value).join(" ")), "8 1 2 11 12 9 3 7 10 5 4 6");
    await inSight("#canvas", "#stepper");
    await isAccessible();
    await page.reload();
    await page.getByAltText("Your picture").waitFor();
    const copied = await copiedLink();
    assert.ok(copied.length < 500 && !/photo/.test(copied + page.url()));
    await opens("#hexagram");
    await opens(copied.replace(/&puzzle_given=[^&]*/, ""));
    assert.deepEqual(await counts(), ["960", "160", "80", "20"]);
  });
}

onPage("cells are found in tilted, shaded and coloured photos, and none in words alone", link({ source: "trace" }), async (page, { press, sees, counts, shows }) => {
  for (const subject of ["coloured", "blocked", "square"]) {
    const { file, centres } = await photoOf(page, subject);
    await page.locator("#picture").setInputFiles(file);
    await shows(() => page.locator("#picture").inputValue(), "");
    await sees(`${centres.length} cells were found.`);
    await press("Whole picture");
    const [frame, found] = [await page.locator("#canvas").boundingBox(), await page.locator("#canvas .drawn").evaluateAll((cells) => cells.map((own) => own.getBoundingClientRect().toJSON()))];
    const isOn = ([across, down]) => found.map(middleOf).some(({ x, y }) => Math.hypot((x - frame.x) / frame.width - across, (y - frame.y) / frame.height - down) < 0.01);
    assert.ok(centres.every(isOn), subject);
  }
  await press("Join straight rows");
  assert.deepEqual((await counts()).slice(0, 3), ["8", "2", "1"]);
  // A picture may be pasted too, and its cells placed by hand.
  const { file } = await photoOf(page, "words");
  await page.evaluate((bytes) => {
    const data = new DataTransfer();
    data.items.add(new File([Uint8Array.from(atob(bytes), (own) => own.charCodeAt(0))], "image.jpg", { type: "image/jpeg" }));
    document.body.dispatchEvent(Object.defineProperty(new Event("paste", { bubbles: true }), "clipboardData", { value: data }));
  }, file.buffer.toString("base64"));
  await sees("No cells could be made out.");
  for (const [x, y] of [[180, 120], [102, 201], [181, 198], [259, 203], [178, 281]]) await page.locator("#canvas").click({ position: { x, y } });
  await press("Join straight rows");
  await shows(lines(page), ["line A C E", "line B C D"]);
  await page.locator("#picture").setInputFiles({ ...file, buffer: Buffer.from("no picture") });
  await sees("This browser cannot read that picture.");
  assert.equal((await counts())[0], "24");
});

onPage("a cell keeps its name, given, number, marks and rules through every edit", link({ ...CROSS, rules: "D < E", puzzle_given: "C=3", entries: "D=1", marks: "E=2 4" }), async (page, { press, touch, holds, sees, shows, counts, undoesOnTheSpot, field }) => {
  const playsAs = async (cells) => {
    await press("Play");
    await holds(cells);
    await press("Bring");
  };
  await press("Bring");
  await touch(dot(page, 0, 0));
  await playsAs("_ _ _ [3] 1 _");
  await touch(dot(page, 0, 0));
  await touch(spot(page, "C"));
  await touch(dot(page, 3, 2));
  await playsAs("_ _ [3] 1 _");
  await touch(spot(page, "E"));
  await sees("A rule names E, which you took away.");
  await touch(dot(page, 8, 8));
  assert.equal(await dot(page, 8, 8).getAttribute("data-name"), "F");
  await touch(dot(page, 8, 8));
  await touch(dot(page, 3, 3));
  await spot(page, "D").dragTo(dot(page, 0, 0));
  await playsAs("1 _ _ [3] _");
  await shows(lines(page), ["line A C E", "line B C D"]);
  assert.equal((await counts())[0], "4");
  await press("Start again");
  assert.equal(await field("rules").inputValue(), "");
  await undoesOnTheSpot();
  await page.reload();
  await press("Play");
  assert.equal(await page.locator(".cell[data-name=E] small").textContent(), "2 4");
});

onPage("straight rows are joined once, at their full length", link({ source: "draw", cells: grid(4) }), async (page, { press, touch, counts, shows, opens }) => {
  await press("Bring");
  await press("Join straight rows");
  assert.equal((await counts())[2], "880", "OEIS A006052");
  const all = await lines(page)();
  for (let presses = 0; presses < 2; presses++) await touch(dot(page, 0, 0));
  await press("Join straight rows");
  await shows(lines(page), all);
  await opens(link({ source: "draw", cells: "A 0 0;B 1 0;C 2 0;D 3 0", lines: "A B C = 10" }));
  await press("Bring");
  await press("Join straight rows");
  await shows(lines(page), ["line A B C D"]);
  assert.equal(await page.getByLabel("Total of line").inputValue(), "10");
});

onPage("a family is a click: Sujiko is drawn and solved, and made from its template", link({ source: "draw", cells: grid(3), puzzle_given: "B=3,G=2" }), async (page, { press, holds, sees, counts }) => {
  await press("Bring");
  await press("Pyramid");
  await sees("No cell stands on two others.");
  await press("2×2 blocks");
  const totals = page.getByLabel("Total of group");
  for (const [index, total] of ["17", "19", "21", "25"].entries()) await totals.nth(index).fill(total);
  await press("Play");
  await press("Solve");
  await holds("1 [3] 5 9 4 7 [2] 6 8");
  await press("Bring");
  for (const field of await totals.all()) await field.fill("?");
  await press("Make");
  await sees("Each ? is a total");
  await press("New puzzle");
  await sees("One solution · medium");
  assert.equal((await counts())[0], "1");
});

onPage("a pyramid gets its rules by a click", link({ source: "trace", cells: "A 400 100;B 330 195;C 478 205;D 248 290;E 399 301;F 552 308", puzzle_given: "A=20,D=3,F=7" }), async (page, { press, holds }) => {
  await press("Bring");
  await press("Pyramid");
  await press("Play it");
  await press("Solve");
  await holds("[20] 8 12 [3] 5 [7]");
});

// Only Chromium's driver can move a finger, so Firefox drags with the mouse.
onPage("a line is dragged along its cells, and a stroke avoids the cells that are not in it", link({ source: "draw", cells: grid(4) }), async (page, { press, chooses, shows, touch }) => {
  await press("Bring");
  await chooses("Join into lines");
  const [from, to] = [middleOf(await spot(page, "A").boundingBox()), middleOf(await spot(page, "P").boundingBox())];
  if (IS_FIREFOX) await spot(page, "A").dragTo(spot(page, "P"));
  else {
    const driver = await page.context().newCDPSession(page);
    for (const [type, touchPoints] of [["touchStart", [from]], ["touchMove", [to]], ["touchEnd", []]]) await driver.send("Input.dispatchTouchEvent", { type, touchPoints });
  }
  await shows(lines(page), ["line A F K P"]);
  for (const name of "ADMA") await touch(spot(page, name));
  await shows(lines(page), ["line A F K P", "line A D M"]);
  const crosses = (path) => [[1, 0], [2, 0], [2, 1], [1, 2]].some(([x, y]) => path.isPointInStroke(new DOMPoint(x, y)));
  assert.ok(!(await page.locator("#canvas path").last().evaluate(crosses)));
}, PHONE);

onPage("a figure is drawn by keyboard alone", DRAW, async (page, { counts, shows }) => {
  const keys = async (names) => {
    for (const name of names.split(" ")) await page.keyboard.press(name.replace(/\b[LRUD]$/, (key) => `Arrow${{ L: "Left", R: "Right", U: "Up", D: "Down" }[key]}`));
  };
  await dot(page, 0, 0).focus();
  await keys("R Space D Space L Space R R R Space Shift+L L D Space");
  await page.getByRole("radio", { name: "Place cells" }).press("ArrowRight");
  await spot(page, "E").focus();
  await keys("Space U Space U Space D D Space");
  await shows(lines(page), ["line E B A"]);
  await page.locator("#straight").press("Enter");
  await shows(lines(page), ["line E B A", "line C B D"]);
  assert.deepEqual(await counts(), ["24", "6", "3", "3"]);
});
