// Making, setting and printing. What the page says and prints is true of the puzzle that it uses.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { IS_FIREFOX, LOSHU, SIZES, link, pageTests } from "./browser.js";

const onPage = await pageTests();
const loshu = (words, ...more) => JSON.parse(execFileSync(LOSHU, [...words.split(" "), ...more, "--format", "json"]));
const asBoard = ({ cells, puzzles: [{ given }] }) => cells.map((cell) => (cell in given ? `[${given[cell]}]` : "_")).join(" ");

for (const [size, options] of SIZES) {
  // Of the 8 magic squares of order 3, all have 5 in the middle, two have 2 in a given corner, and one of those has 7 beside it.
  onPage(`after each given the page says none, one or several, on a ${size}`, "#square:3", async (page, { press, puts, sees, holds, touch, cell, inSight, counts }) => {
    await press("Make");
    await sees("Several solutions");
    await puts("r1c1", "1");
    await sees("No solution");
    await puts("r1c1", "2");
    await puts("r2c2", "2");
    await sees("That cannot be a given");
    await inSight(".refusal", "#board");
    await puts("r2c2", "5");
    await holds("[2] _ _ _ [5] _ _ _ _");
    await sees("Several solutions");
    assert.equal(await page.locator(".differs").count(), 6);
    await press("Give r1c2 as 7");
    await sees(`One solution · ${loshu("grade square:3 --given r1c1=2,r1c2=7,r2c2=5").difficulty}`);
    await sees("Needless: r2c2.");
    await inSight("#standing", "#board");
    assert.equal(await page.locator(".needless").getAttribute("data-name"), "r2c2");
    await press("Take r2c2 away");
    await sees("Every given is needed.");
    await holds("[2] [7] _ _ _ _ _ _ _");
    await touch(cell("r1c2"));
    await press("Erase");
    await sees("Several solutions");
    await press("Play");
    assert.equal((await counts())[0], "2");
  }, options);

  onPage(`a shown solution is thinned out to a puzzle of its own, on a ${size}`, "#triangle:4", async (page, { press, sees, board, holds, field, copiedLink }) => {
    await press("Make");
    await field("difficulty").selectOption("easy");
    await press("Solve");
    await press("Next");
    await sees("Solution 2");
    const solution = await board();
    await press("Thin out");
    await sees("One solution · easy");
    const keys = new URLSearchParams(await copiedLink());
    assert.ok(keys.get("puzzle_given").split(",").length < 8);
    const solved = loshu(`solve triangle:4 --all --sum ${keys.get("puzzle_sum")} --given ${keys.get("puzzle_given")}`);
    assert.deepEqual(solved.solutions.map(({ values }) => values.join(" ")), [solution]);
    await press("Solve");
    await press("Give every cell");
    await holds(solution.replace(/\d+/g, "[$&]"));
  }, options);
}

onPage("a given that is no number or clashes is refused, and the board stays", link({ figure: "square:3", entries: "r1c1=x" }), async (page, { press, sees, cell, holds, opens, copiedLink }) => {
  await press("Make");
  await press("Make my numbers givens");
  await sees("That cannot be a given: r1c1 holds “x”, which is not a number.");
  await opens(link({ figure: "square:4", entries: "r1c1=3,r2c2=3" }));
  await press("Make");
  await press("Make my numbers givens");
  await sees("These cannot be givens: 3 stands in r1c1, r2c2");
  await cell("r1c1").pressSequentially("12");
  await cell("r1c2").pressSequentially("1");
  await cell("r1c3").pressSequentially("12");
  await sees("That cannot be a given: 12 stands in r1c1, r1c3");
  await holds(`[12] [1]${" _".repeat(14)}`);
  await opens(link({ figure: "square:3", entries: "r2c2=5" }));
  await press("Make");
  await press("Make my numbers givens");
  await holds("_ _ _ _ [5] _ _ _ _");
  assert.equal(await copiedLink(), link({ source: "pick", figure: "square:3", puzzle_given: "r2c2=5" }));
});

onPage("a given of a pasted grid can be taken away", link({ source: "paste", text: "2 7 _\n_ 5 _\n_ _ _" }), async (page, { press, holds, sees, counts }) => {
  await press("Make");
  await press("Take r2c2 away");
  await holds("[2] [7] _ _ _ _ _ _ _");
  await sees("Every given is needed.");
  assert.equal((await counts())[0], "1");
});

/** The number of ways to fill a pyramid of sums with four rows, from 1..most and with none twice, by trying every base. */
function pyramids(givens, most) {
  let count = 0;
  for (let base = 0; base < most ** 4; base++) {
    const [g, h, i, j] = [0, 1, 2, 3].map((place) => 1 + (Math.floor(base / most ** place) % most));
    const top = g + 3 * h + 3 * i + j;
    if (top > most) continue;
    const cells = [top, g + 2 * h + i, h + 2 * i + j, g + h, h + i, i + j, g, h, i, j];
    if (new Set(cells).size === cells.length && givens.every((given, cell) => !given || Number(given) === cells[cell])) count++;
  }
  return count;
}

const NEW_PUZZLES = [
  ...["1", "22", "28", "36"].map((seed) => ({ figure: "pyramid:4", seed })),
  { figure: "pyramid:3:product", seed: "2" },
  { figure: "square:3", values: "primes", seed: "1" },
  { figure: "triangle:3", values: "1..", repeats: "1", seed: "3" },
  { figure: "circle:8", totals: "primes", difficulty: "easy", seed: "1" },
  { figure: "grid:3x3", families: "blocks 2x2 = ?", seed: "1" },
  // The reader guesses these pools. The first has repeats, and the second would give way to givens that repeat.
  { source: "paste", text: "_\n_ _\n_ 2 _", operation: "product", difficulty: "easy", seed: "1" },
  { source: "paste", text: "_ _ _\n_ _ _\n_ _ _", repeats: "1", families: "rows,columns", seed: "1" },
];
onPage("a new puzzle has one solution on the board, by its link and in its file", "#hexagram", async (page, { press, sees, counts, board, opens, field, copiedLink }) => {
  for (const { seed, difficulty = "medium", ...keys } of NEW_PUZZLES) {
    await opens(link(keys));
    await press("Make");
    await field("seed").fill(seed);
    await field("difficulty").selectOption(difficulty);
    await press("New puzzle");
    await sees("exactly one solution");
    await sees(`One solution · ${difficulty}`);
    const [task, givens] = [await page.locator("#instruction").textContent(), (await board()).split(" ").map((cell) => cell.replace(/\D/g, ""))];
    if (keys.figure === "pyramid:4") assert.equal(pyramids(givens, Number(/1 to (\d+)/.exec(task)?.[1])), 1);
    // Firefox's driver does not tell of a download.
    if (!IS_FIREFOX) {
      const [file] = await Promise.all([page.waitForEvent("download"), press("Save puzzle file")]);
      assert.equal(loshu("count", await file.path()).counts.none, 1);
    }
    const copied = await copiedLink();
    await opens("#hexagram");
    await opens(copied);
    assert.deepEqual([await page.locator("#instruction").textContent(), await page.locator("#title small").textContent()], [task, difficulty]);
    assert.equal((await counts())[0], "1");
  }
});

/** Presses a button and changes a field in one go, so that no answer can come between them. */
const pressThenSet = (page, id, name, value) =>
  page.evaluate((own) => {
    document.getElementById(own.id).click();
    Object.assign(document.querySelector(`main [name=${own.name}]`), { value: own.value }).dispatchEvent(new Event("input"));
  }, { id, name, value });

onPage("a seed gives the command line's puzzle, by the options as they are when it is made", "#hexagram", async (page, { press, sees, holds, field, opens }) => {
  await press("Make");
  await field("seed").fill("7");
  await pressThenSet(page, "generate", "difficulty", "hard");
  await sees("This hard puzzle has exactly one solution. Its seed is 7.");
  await holds(asBoard(loshu("generate hexagram --seed 7 --difficulty hard")));
  await page.getByLabel("Symmetric givens").check();
  await pressThenSet(page, "generate", "seed", "8");
  await holds(asBoard(loshu("generate hexagram --seed 8 --difficulty hard --symmetric")));
  await opens("#v=2&figure=square:3&difficulty=expert&number=7");
  assert.equal(await field("number").inputValue(), "7", "a choice that only a link can make is shown");
  await press("New puzzle");
  assert.match(await page.locator("#answer .error").textContent(), /^(?!.*--[a-z]).*under “Difficulty”/s);
});

/** The pages that `start` prints. */
async function printed(page, start) {
  await page.evaluate(() => {
    document.body.classList.remove("printed");
    window.print = () => document.body.classList.add("printed");
  });
  await start();
  await page.locator("body.printed").waitFor();
  return page.locator("#pages img").evaluateAll((images) => images.map((image) => decodeURIComponent(image.src)));
}

const wordsOf = (svg) => [...svg.matchAll(/>([^<]+)<\/text>/g)].map((match) => match[1]);

onPage("a worksheet is the one that `book` makes, on the chosen paper", "#triangle:3", async (page, { press, field, sees }) => {
  const folder = mkdtempSync(join(tmpdir(), "loshu-"));
  const [plan, title] = [join(folder, "plan.toml"), 'Class "4b" <b>'];
  const section = 'puzzle = "triangle:3"\nnumber = 6\ndifficulty = "easy..medium"\nbank = true';
  writeFileSync(plan, `title = '${title}'\npaper = "letter"\nname_and_date = true\nseed = 5\n[[section]]\n${section}`);
  const [book, drawn] = [loshu("book", plan), execFileSync(LOSHU, ["book", plan, "--format", "svg"], { encoding: "utf8" })];
  rmSync(folder, { recursive: true });
  await press("Make");
  await field("seed").fill("5");
  await field("sheet_title").fill(title);
  await field("difficulty").selectOption("easy..medium");
  await field("number").selectOption("6");
  for (const name of ["name_and_date", "bank"]) await field(name).check();
  const pages = await printed(page, () => pressThenSet(page, "print", "paper", "letter"));
  assert.equal(pages.length, book.pages);
  assert.match(pages[0], /width="612" height="792".*>Name</s);
  assert.ok(wordsOf(pages[0]).includes("Class &quot;4b&quot; &lt;b&gt;"));
  // Each page ends with its number.
  const numbers = (words) => words.filter((word) => /^\d+$/.test(word));
  assert.deepEqual(pages.flatMap((own) => numbers(wordsOf(own)).slice(0, -1)), numbers(wordsOf(drawn)));
  if (!IS_FIREFOX) {
    const pdf = (await page.pdf({ preferCSSPageSize: true })).toString("latin1");
    assert.deepEqual(pdf.match(/MediaBox \[[^\]]*/g), Array(book.pages).fill("MediaBox [0 0 612 792"));
  }
  await field("difficulty").selectOption("expert");
  assert.equal(await page.locator("#pages img").count(), 0);
  await press("Print with key");
  await sees("under “Difficulty”");
});

const KEYS = [
  [{ figure: "square:3", puzzle_given: "r1c1=2" }, "There are others, since the puzzle has 2."],
  [{ figure: "square:3", values: "1.." }, "There are infinitely many others."],
  [{ figure: "square:12" }, "There are others."],
  // That 5 and 3 are the only answer takes number theory, and no search shows it.
  [{ source: "paste", text: 'rules = ["A^2 + 2 = B^3"]', values: "1.." }, "It is not known whether there are others."],
];
onPage("a key says whether it is the only answer, and a puzzle with none is not printed", "#hexagram", async (page, { press, sees, opens }) => {
  page.setDefaultTimeout(120_000);
  const keyOf = async (keys) => {
    await opens(link(keys));
    await press("Make");
    return (await printed(page, () => press("Print with key"))).at(-1);
  };
  for (const [keys, caveat] of KEYS) {
    const key = await keyOf(keys);
    assert.ok(key.includes("one of the answers") && key.includes(caveat), await page.locator("#answer").textContent());
    await sees(caveat);
  }
  assert.match(await keyOf({ figure: "square:3", puzzle_given: "r1c1=2,r1c2=7" }), /^(?!.*(one of the|others)).*answers/s);
  if (!IS_FIREFOX) {
    const [file] = await Promise.all([page.waitForEvent("download"), press("Save SVG")]);
    assert.match(readFileSync(await file.path(), "utf8"), /^<svg.*Magic square/s);
  }
  await opens("#star:5");
  await press("Make");
  await press("Print with key");
  await sees("no solution to print");
  assert.equal(await page.locator("#pages img").count(), 0);
});
