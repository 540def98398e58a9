// The page as a whole: its file, its links, its questions, and its fit. Counts are those of the command line's corpus,
// which names their sources.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { statSync } from "node:fs";
import { test } from "node:test";
import { IS_FIREFOX, LOSHU, PAGE, SIZES, launch, link, pageTests } from "./browser.js";

const onPage = await pageTests();

test("the file is under 5 MB", () => assert.ok(statSync(new URL(PAGE)).size < 5e6));

onPage("Solve steps through the classes in the command line's order", "#pinwheel", async (page, { press, sees, holds, unfolds }) => {
  const listed = JSON.parse(execFileSync(LOSHU, "solve pinwheel --all --up-to rotations --format json".split(" ")));
  await unfolds("Which solutions count as one");
  await page.getByLabel("Symmetry").selectOption("rotations");
  for (const [index, solution] of listed.solutions.entries()) {
    await press(index ? "Next" : "Solve");
    await sees(`Solution ${index + 1} of 12 up to rotation`);
    await holds(solution.values.join(" "));
  }
});

onPage("a large figure is solved, and with any numbers the board and the solver agree", "#square:12", async (page, { press, sees, opens }) => {
  await press("Solve");
  await page.locator("#lines .right", { hasText: "870 ✓" }).first().waitFor({ state: "attached" });
  for (const [repeats, rule, answer] of [["", "none twice", "leaves them out"], ["1", "as often as you like", "Solution 1"]]) {
    await opens(link({ figure: "square:3", values: "any", repeats, entries: "r1c1=5,r1c2=5" }));
    await sees(rule);
    assert.equal(await page.locator(".clash").count(), repeats ? 0 : 2);
    await press("Solve");
    await sees(answer);
  }
});

onPage("a long count shows true progress, and stops with a lower bound", "#star:15", async (page, { press, sees, counts, opens }) => {
  await press("Count");
  await page.waitForFunction(() => document.querySelector("progress").position > 0.002);
  assert.ok((await page.locator("progress").evaluate((bar) => bar.position)) < 0.5);
  await press("Stop");
  await sees(/at least [\d,]+ solutions/);
  await opens("#hexagram");
  assert.deepEqual(await counts(), ["960", "160", "80", "20"]);
});

onPage("a count is shared among the workers", "#star:13", async (page, { counts }) => {
  page.setDefaultTimeout(120_000);
  assert.equal((await counts())[2], "2,434,692", "OEIS A200720");
  assert.ok(IS_FIREFOX || page.workers().length > Math.min(await page.evaluate(() => navigator.hardwareConcurrency), 8));
});

// These links were made in format version 1. They must never be changed.
const LINKS = {
  "#v=1&figure=square%3A3&puzzle_given=r1c1%3D2&puzzle_sum=15&entries=_7": "1",
  "#v=1&source=paste&text=A+%2B+B+%3D+C+%2B+D&values=1..3&repeats=1": "19",
  "#v=1&source=draw&cells=1.11.12.13.23&lines=1.12.23-11.12.13": "24",
};
onPage("stored links open, and bad ones get a message", "#star:9", async (page, { counts, opens, press, sees }) => {
  assert.equal((await counts())[2], "3,014");
  for (const [stored, count] of Object.entries(LINKS)) {
    await opens(stored);
    assert.equal((await counts())[0], count);
  }
  for (const [bad, message] of [["#v=9&figure=x", "format version"], ["#%3Cb%3E%E0", "no built-in figure `<b>"], ["#hexagam", "id you mean `hexagram`"]]) {
    await opens(bad);
    await sees(message);
  }
  await press("Mend it, or bring another");
  await page.getByLabel("Figure, or another size").fill("hexagram");
  await sees("Magic hexagram");
});

for (const [size, options] of SIZES) {
  onPage(`an explanation wraps, beside the board, on a ${size}`, "#star:5", async (page, { press, sees, inSight }) => {
    await press("Solve");
    await sees("There is no solution.");
    await press("Explain why");
    await sees("Why there is no solution");
    const overflows = (own) => own.scrollWidth > own.clientWidth || own.getBoundingClientRect().right > innerWidth;
    for (const part of ["#answer pre", "#voice"]) assert.ok(!(await page.locator(part).evaluate(overflows)));
    await inSight("#voice", "#stage");
  }, options);

  const drawing = link({ source: "draw", cells: "A 1 1;B 2 1;C 3 1;D 3 3", lines: "A B C = 6;(A B)", rules: "A < B", entries: "A=3,B=3", marks: "C=1 2" });
  onPage(`every view is accessible and fits, on a ${size}`, drawing, async (page, { press, chooses, sees, isAccessible }) => {
    await press("Hint");
    await page.locator(".hint").waitFor();
    await isAccessible();
    await press("Make");
    await sees("Several solutions");
    await isAccessible();
    await press("Bring");
    await isAccessible();
    for (const tab of ["Paste", "Trace", "Pick"]) {
      await chooses(tab);
      await isAccessible();
    }
  }, options);
}

const LACKS = {
  "a browser whose WebAssembly has no SIMD": () => {
    // Every SIMD instruction begins with this byte.
    const [prefix, validate] = [0xfd, WebAssembly.validate];
    WebAssembly.validate = (bytes) => !bytes.includes(prefix) && validate(bytes);
  },
  "a browser without WebAssembly": () => delete window.WebAssembly,
};
for (const [name, takeAway] of Object.entries(LACKS)) {
  test(`${name} is told the cause`, async (context) => {
    const browser = await launch();
    context.after(() => browser.close());
    const page = await browser.newPage();
    await page.addInitScript(takeAway);
    await page.goto(PAGE);
    assert.match(await page.getByRole("alert").textContent(), /this browser lacks WebAssembly SIMD\./);
    assert.equal(await page.getByText("Loading…").count(), 0);
  });
}
