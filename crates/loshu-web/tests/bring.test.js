// Picking, pasting and opening a puzzle. Each is read afresh.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { LOSHU, PHONE, SIZES, link, pageTests } from "./browser.js";

const onPage = await pageTests();
const PASTE = link({ source: "paste" });
const [GRID, BOARD] = ["2 7 _\n_ 5 _\n_ _ _", "[2] [7] _ _ [5] _ _ _ _"];
const csv = (buffer) => ({ name: "a.csv", buffer, mimeType: "text/csv" });

/** Pastes with no field in focus. Excel also offers a picture of the cells. */
const pastes = (page, text, withPicture) =>
  page.evaluate((own) => {
    const data = new DataTransfer();
    data.setData("text/plain", own.text);
    data.setData("text/html", "<table></table>");
    if (own.withPicture) data.items.add(new File(["cells"], "image.png", { type: "image/png" }));
    document.body.dispatchEvent(Object.defineProperty(new Event("paste", { bubbles: true, cancelable: true }), "clipboardData", { value: data }));
  }, { text, withPicture });

/** Pastes by way of the clipboard itself, over all that is in the field of text. */
async function pastesOver(page, text) {
  await page.evaluate((own) => addEventListener("copy", (event) => {
    event.clipboardData.setData("text/plain", own);
    event.preventDefault();
  }, { once: true }), text);
  for (const key of "acv") await page.locator("#text").press(`ControlOrMeta+${key}`);
}

for (const [size, options] of SIZES) {
  onPage(`cells from Excel and Google Sheets are pasted and solved in sight, on a ${size}`, "#hexagram", async (page, { holds, press, inSight, sees }) => {
    // Excel ends every row with a carriage return and a line feed; Sheets parts its rows by line feeds alone.
    await pastes(page, "2\t7\t\r\n\t5\t\r\n\t\t\r\n", true);
    await holds(BOARD);
    await pastes(page, "\t\t\n\t5\t\n4\t3\t", false);
    await holds("_ _ _ _ [5] _ [4] [3] _");
    await sees("Read as a square");
    await press("Solve");
    await holds("2 7 6 9 [5] 1 [4] [3] 8");
    await inSight("#board", "#stepper");
    await pastesOver(page, "8\t\t\r\n\t\t7\r\n\t\t\r\n");
    await holds("[8] _ _ _ _ [7] _ _ _");
  }, options);

  onPage(`another puzzle is read afresh, and an edit keeps all, on a ${size}`, link({ source: "paste", text: GRID, puzzle_given: "r3c3=8", entries: "r1c3=6" }), async (page, { press, field, holds, counts, chooses, unfolds, shows }) => {
    await press("Bring");
    await page.locator("#text").press("Control+End");
    await page.keyboard.press("Enter");
    await press("Play");
    await holds("[2] [7] 6 _ [5] _ _ _ [8]");
    await press("Bring");
    const settings = () => Promise.all([field("sum").inputValue(), field("rules").inputValue(), field("from").inputValue(), field("margins").isChecked()]);
    const others = [() => pastesOver(page, "_ 9 4\n_ 5 _\n_ _ _"), () => page.locator("#file").setInputFiles(csv(Buffer.from("8,1,\n,5,\n,,\n")))];
    for (const bring of others) {
      for (const summary of ["How it is read", "More rules"]) await unfolds(summary);
      await field("sum").fill("99");
      await field("rules").fill("r1c1 > 50");
      await field("from").selectOption("equations");
      await field("margins").check();
      await bring();
      await shows(settings, ["", "", "", false]);
      assert.equal((await counts())[0], "1");
    }
    await chooses("Pick");
    await field("sum").fill("99");
    await press("circle");
    assert.equal((await counts())[2], "2", "OEIS A051252");
    await page.getByLabel("Figure, or another size").fill("square:3");
    assert.equal((await counts())[0], "8");
  }, options);
}

onPage("a paste is read as on the command line, and stays text", PASTE, async (page, { sees, counts, press }) => {
  const text = page.locator("#text");
  await text.fill("Put 1 to 6 on a triangle so that each side adds up to 9.");
  await sees("Read as a triangle");
  assert.equal((await counts())[0], "6");
  await text.fill("x + y = 5, x + z = 6, y + z = 7");
  await sees("so the usual 1..3 is assumed");
  await press("Solve");
  await sees(/solution with values 2\.\.4/);
  const markup = "<img src=x onerror=alert(1)>";
  await text.fill(`title = "${markup}"\nlines = ["A B", "C D"]`);
  await page.getByRole("heading", { name: markup }).waitFor();
  const bad = `lines = ["A B"]\n"${markup}" = 3`;
  await text.fill(bad);
  await sees("Unknown key");
  const quoted = spawnSync(LOSHU, ["count", "-"], { input: bad, encoding: "utf8" }).stderr.match(/^.*\|.*\n/gm).join("");
  assert.equal(await page.locator("#error .fixed").textContent(), quoted);
  assert.equal(await page.locator("img[src=x]").count(), 0);
});

onPage("rules, families and givens are set on a picked figure, and each tab keeps its own", "#grid:3x3", async (page, { press, unfolds, counts, chooses, field, cell, sees, holds }) => {
  await press("Bring");
  await unfolds("More rules");
  for (const family of ["rows", "columns", "diagonals"]) await press(family);
  assert.equal((await counts())[0], "8");
  await press("diagonals");
  assert.equal((await counts())[0], "72");
  await field("rules").fill("r1c1 = 1\nr1c2 < r1c3");
  await cell("r2c1").fill("5");
  assert.equal((await counts())[0], "1");
  await chooses("Paste");
  await sees("Paste a puzzle");
  assert.equal(await field("rules").inputValue(), "");
  await press("Play");
  await holds("_ _ _ [5] _ _ _ _ _");
  await press("Bring");
  await field("operation").selectOption("product");
  await sees("multiplies");
});

onPage("a workbook and UTF-16 are opened, and what was left out stays in view until the text changes", PASTE, async (page, { holds, sees, shows }) => {
  const file = page.locator("#file");
  await file.setInputFiles({ ...csv(readFileSync(new URL("../../loshu-cli/tests/corpus/saved/at-B2.xlsx", import.meta.url))), name: "a.xlsx" });
  await holds("[2] [7] _ _ [5] _ _ _ [8]");
  await file.setInputFiles(csv(Buffer.from("\ufeff1,(4),\n,0,\n,,(1)\n", "utf16le")));
  await holds("[1] [-4] _ _ [0] _ _ _ [-1]");
  await shows(() => file.inputValue(), "");
  await file.setInputFiles(fileURLToPath(new URL("../../loshu/tests/workbooks/shown.xlsx", import.meta.url)));
  await sees("left out");
  await page.reload();
  await page.locator("#file-notes", { hasText: "left out" }).waitFor();
  await page.locator("#text").fill("A + B = 3");
  assert.equal(await page.locator("#file-notes").textContent(), "");
});

onPage("unread words and a doubtful size stop the puzzle until they are settled", PASTE, async (page, { sees, holds, copiedLink, isAccessible }) => {
  const words = "No two corners may differ by less than a third of the centre.";
  await page.locator("#text").fill(`${words}\n${GRID}`);
  await sees("What was understood");
  assert.match(await page.locator("#error").textContent(), /^(?!.*--[a-z]).*\^\^.*“Skip text”/s);
  assert.ok(await page.locator("#board").isHidden());
  assert.equal(await page.locator("#error .fixed", { hasText: words }).evaluate((own) => getComputedStyle(own).whiteSpace), "pre");
  await isAccessible();
  await page.getByLabel("Skip text").check();
  await holds(BOARD);
  assert.match(await copiedLink(), /skip_text=1/);
  await page.locator("#text").fill("2,7\n,5");
  await sees("under “Size”");
  await page.getByLabel("Size", { exact: true }).fill("3x3");
  await holds(BOARD);
}, PHONE);
