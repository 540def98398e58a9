// Work is kept through harmless edits, reloads and links; and what replaces it says so, and can be undone.

import assert from "node:assert/strict";
import { PAGE, SIZES, link, pageTests } from "./browser.js";

const onPage = await pageTests();
const TRIANGLE = { figure: "triangle:4", puzzle_given: "A=3,C=1,D=5,G=6", puzzle_sum: "19", grade: "medium" };
const [UNPLAYED, PLAYED] = ["[3] _ [1] [5] _ _ [6] _ _", "[3] 9 [1] [5] _ _ [6] _ _"];

for (const [size, options] of SIZES) {
  onPage(`harmless edits change nothing, on a ${size}`, link({ ...TRIANGLE, entries: "B=9" }), async (page, { press, field, holds, unfolds, sees, calm }) => {
    await press("Bring");
    await press("triangle");
    await page.getByLabel("Figure, or another size").press("End");
    await page.keyboard.press("Backspace");
    await sees("is not of the form");
    await page.keyboard.type("4");
    await calm();
    assert.equal(await page.locator("#undo").getAttribute("aria-disabled"), "true");
    await unfolds("More rules");
    await field("rules").pressSequentially(" A <");
    await page.locator("#slip .error").waitFor();
    assert.ok(await page.locator("#board").isVisible(), "a slip leaves the figure in sight");
    await field("rules").fill(" ");
    await field("sum").pressSequentially("1");
    await sees("adds up to 1.");
    assert.equal(await page.locator("#title small").count(), 0, "another puzzle has no grade");
    await field("sum").pressSequentially("9");
    await press("Play");
    await holds(PLAYED);
    await sees("adds up to 19");
    assert.equal(await page.locator("#title small").textContent(), "medium");
  }, options);

  onPage(`what replaces work says so and is undone on the spot, on a ${size}`, link({ ...TRIANGLE, entries: "B=9" }), async (page, { press, holds, sees, undoesOnTheSpot, inSight, opens }) => {
    const ways = [
      [["Clear"], "Your numbers and marks are cleared."],
      [["New puzzle"], "A new puzzle took the place"],
      [["Make", "Remove givens"], "The givens are taken away."],
      [["Bring", "hexagram"], "The last puzzle is put away"],
    ];
    for (const [presses, notice] of ways) {
      for (const name of presses) await press(name);
      await sees(notice);
      await inSight("#notice button", "#board");
      await undoesOnTheSpot();
      await press("Play");
      await holds(PLAYED);
    }
    await opens("#pinwheel");
    await undoesOnTheSpot();
    await holds(PLAYED);
  }, options);
}

onPage("a link brings back the work on it, in another tab too, and a reload keeps Undo", link(TRIANGLE), async (page, { puts, holds, press, opens, sees, copiedLink, undoesOnTheSpot }) => {
  await puts("B", "9");
  const copied = await copiedLink();
  assert.doesNotMatch(copied, /entries/);
  await page.reload();
  await press("Undo");
  await holds(UNPLAYED);
  await page.reload();
  await press("Redo");
  await opens("#hexagram");
  await opens(copied);
  await holds(PLAYED);
  await sees("Your numbers from last time are back.");
  const other = await page.context().newPage();
  await other.goto(PAGE + link(TRIANGLE));
  await other.getByText("Your numbers from last time are back.").waitFor();
  assert.equal(await other.getByRole("textbox", { name: "Cell B" }).inputValue(), "9");
  await other.close();
  await opens("#hexagram");
  await opens(link({ ...TRIANGLE, entries: "B=2" }));
  await holds("[3] 2 [1] [5] _ _ [6] _ _");
  await sees("The numbers in the link took the place of your own.");
  await undoesOnTheSpot();
  await holds(PLAYED);
  await opens("#hexagram");
  await opens(link({ ...TRIANGLE, entries: "B=2" }));
  await holds(PLAYED);
});

onPage("a first visit has a puzzle to play, and the next goes on with it", "", async (page, { counts, puts, board, holds }) => {
  assert.equal((await counts())[0], "1");
  await puts("A", "10");
  const left = await board();
  await page.goto("about:blank");
  await page.goto(PAGE);
  await holds(left);
});

onPage("a sum or values that are typed take the place of a new puzzle's own", "#v=3&figure=pyramid:4&seed=5", async (page, { press, field, sees, board, holds, opens }) => {
  await press("New puzzle");
  await sees("exactly one solution");
  assert.equal(await field("seed").inputValue(), "", "the next one will be another");
  await press("Bring");
  const givens = await board();
  assert.match(await field("values").getAttribute("placeholder"), /^now \d/);
  await field("values").fill("1..99");
  await sees("1 to 99");
  await holds(givens);
  await opens(link(TRIANGLE));
  await press("Bring");
  await field("sum").fill("20");
  await sees("adds up to 20");
  await field("sum").fill("");
  await sees("adds up to 19");
});

onPage("what the last release stored for a tab still opens, with its Undo", "#hexagram", async (page, { holds, press }) => {
  const state = { source: "pick", ...TRIANGLE, entries: "_9" };
  const other = await page.context().newPage();
  await other.addInitScript((kept) => sessionStorage.setItem("loshu 3", kept), JSON.stringify({ hash: "#square:3", state, lists: { past: [{ ...state, entries: "" }], future: [] } }));
  await other.goto(`${PAGE}#square:3`);
  await other.waitForFunction(() => document.querySelector("[data-name=B] input")?.value === "9");
  await other.getByRole("button", { name: "Undo" }).click();
  await other.waitForFunction(() => document.querySelector("[data-name=B] input")?.value === "");
  await other.close();
  // What is stored may also be damaged.
  await page.addInitScript(() => [sessionStorage, localStorage].forEach((store) => ["4", "3", "shelf", "photo"].forEach((key) => store.setItem(`loshu ${key}`, '{"a":1}'))));
  await page.reload();
  await holds("_ _ _ _ _ _ _ _ _ _ _ _");
  await press("Bring");
  await page.getByRole("button", { name: "pinwheel" }).click();
  await holds("_ _ _ _ _ _ _ _");
});

onPage("a text field keeps its own undo, and many quick edits leave the address right", link({ source: "paste" }), async (page, { field }) => {
  await page.locator("#text").pressSequentially("A + B = 3");
  const undo = (own) => own.dispatchEvent(new KeyboardEvent("keydown", { key: "z", ctrlKey: true, bubbles: true, cancelable: true }));
  assert.ok(await page.locator("#text").evaluate(undo));
  assert.equal(await page.locator("#text").inputValue(), "A + B = 3");
  await field("sum").evaluate((own) => {
    for (let edit = 1; edit <= 300; edit++) Object.assign(own, { value: edit }).dispatchEvent(new Event("input"));
  });
  await page.waitForFunction(() => location.hash.endsWith("sum=300"));
});

onPage("a tab that was left open does not undo the play in another", link(TRIANGLE), async (page, { puts, holds, opens }) => {
  await puts("B", "9");
  const other = await page.context().newPage();
  await other.goto(PAGE + link(TRIANGLE));
  await other.getByRole("textbox", { name: "Cell E" }).fill("7");
  await holds("[3] 9 [1] [5] 7 _ [6] _ _");
  await other.close();
  await opens("#hexagram");
  await opens(link(TRIANGLE));
  await holds("[3] 9 [1] [5] 7 _ [6] _ _");
});

onPage("play comes back to an older link, after a harmless edit, and with the storage full", "#v=2&source=paste&text=_+_+_%0A_+5+_%0A_+_+_", async (page, { puts, holds, opens, press }) => {
  await press("Bring");
  await page.locator("#text").press("Control+End");
  await page.keyboard.press("Enter");
  await press("Play");
  await puts("r1c1", "8");
  await opens(link(TRIANGLE));
  await page.evaluate(() => (Storage.prototype.setItem = () => { throw new DOMException("", "QuotaExceededError"); }));
  await puts("B", "9");
  await opens("#v=2&source=paste&text=_+_+_%0A_+5+_%0A_+_+_");
  await holds("8 _ _ _ [5] _ _ _ _");
});

onPage("a space parts pencil marks, and erases nothing", link({ ...TRIANGLE, entries: "B=9" }), async (page, { press, cell, holds }) => {
  await press("Pencil");
  await cell("B").press("Space");
  await cell("E").pressSequentially("2 7 8", { delay: 100 });
  await page.waitForFunction(() => new URLSearchParams(location.hash).get("marks") === "E=2 7 8");
  await holds(PLAYED);
});

onPage("a chosen total stays with its line, whatever becomes of the others", "#hexagram", async (page, { press, sees, field, shows }) => {
  await press("Make");
  await press("Survo");
  await press("New puzzle");
  await sees("exactly one solution");
  const totals = () => page.locator(".backdrop text").allTextContents();
  const before = await totals();
  assert.equal(before.length, 7);
  await press("Bring");
  await field("families").fill("columns = ?; rows = ?");
  await shows(totals, [...before.slice(3), ...before.slice(0, 3)]);
  await field("families").fill("columns = ?");
  await shows(totals, before.slice(3));
});

onPage("the tool of one drawing is not that of the next", link({ source: "trace", cells: "A 100 100;B 200 100" }), async (page, { press, chooses }) => {
  await press("Bring");
  await chooses("Type givens");
  await chooses("Draw");
  await press("Empty, row 1, column 1");
  await page.getByRole("button", { name: "Cell A, row 1, column 1" }).waitFor();
});
