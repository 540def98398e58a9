// Playing, at the sizes of a laptop and of a phone.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { IS_FIREFOX, LOSHU, PHONE, SIZES, link, pageTests } from "./browser.js";

const onPage = await pageTests();
/** Its one solution is the Lo Shu: 2 7 6, 9 5 1, 4 3 8. */
const SQUARE = { figure: "square:3", puzzle_given: "r1c1=2,r1c2=7" };
const hintText = (page) => page.locator(".hint p").textContent();

for (const [size, options] of SIZES) {
  const on = (name, hash, body) => onPage(`${name}, on a ${size}`, hash, body, options);

  on("a link opens with all that play needs in sight, and each answer comes there", link(SQUARE), async (page, { press, puts, touch, cell, holds, sees, inSight, counts }) => {
    const all = ["#instruction", "#board", "#tray", "#hint"];
    await inSight(...all);
    assert.equal(await page.locator(".badge").first().textContent(), "6");
    await puts("r1c3", "6");
    await page.locator(".badge.right").waitFor();
    await press("1");
    await holds("[2] [7] 1 _ _ _ _ _ _");
    await sees("✗");
    await inSight(...all, "#verdict");
    await press("Erase");
    await touch(cell("r1c1"));
    await press("9");
    await sees("The 2 is given, so it stays.");
    await holds("[2] [7] _ _ _ _ _ _ _");
    await press("Hint");
    await page.locator(".badge.hinted").waitFor();
    await inSight(...all, ".hint");
    await press("Fill it in");
    await holds("[2] [7] 6 _ _ _ _ _ _");
    await counts();
    await inSight(...all, "table");
    await press("Solve");
    await holds("[2] [7] 6 9 5 1 4 3 8");
    await inSight(...all, "#stepper");
    await press("Hide solution");
    await holds("[2] [7] 6 _ _ _ _ _ _");
    await press("Solve");
    await sees("The only solution");
    await press("Clear");
    await holds("[2] [7] 6 _ _ _ _ _ _");
    for (const [name, value] of Object.entries({ r2c1: "9", r2c2: "5", r2c3: "1", r3c1: "4", r3c2: "3", r3c3: "8" })) await puts(name, value);
    await sees("Solved");
  });

  on("the pencil marks, rubs out and fits all the values, and is no step", "#hexagram", async (page, { press, puts, cell, holds, shows, touch }) => {
    const marks = (name) => () => page.locator(`.cell[data-name=${name}] small`).textContent();
    await touch(cell("A"));
    await press("Pencil");
    assert.equal(await page.locator("#undo").getAttribute("aria-disabled"), "true");
    await page.keyboard.type("7312");
    await shows(marks("A"), "3 7 12");
    await holds("_ _ _ _ _ _ _ _ _ _ _ _");
    await press("Pencil");
    await puts("B", "7");
    await press("Pencil");
    await puts("A", "7");
    await shows(marks("A"), "3 12");
    await touch(cell("B"));
    await press("Erase");
    await holds("_ _ _ _ _ _ _ _ _ _ _ _");
    for (let value = 1; value <= 12; value++) await press(String(value));
    await shows(marks("B"), "1 2 3 4 5 6 7 8 9 10 11 12");
    const fits = await page.locator(".cell[data-name=B] small").evaluate((own) => {
      const range = new Range();
      range.selectNodeContents(own);
      const [text, room] = [range.getBoundingClientRect(), own.parentElement.getBoundingClientRect()];
      return text.top >= room.top && text.bottom <= room.bottom && text.left >= room.left && text.right <= room.right;
    });
    assert.ok(fits);
    await press("Erase");
    await press("Pencil");
    await press("Undo");
    await shows(marks("B"), "1 2 3 4 5 6 7 8 9 10 11 12");
  });

  on("a wide figure stands upright and in sight, and the arrow keys reach every cell", "#hexagram", async (page, { cell, opens, inSight }) => {
    await cell("A").focus();
    const reached = new Set();
    for (let presses = 0; presses < 12; presses++) {
      reached.add(await page.evaluate(() => document.activeElement.ariaLabel));
      await page.keyboard.press("ArrowRight");
    }
    assert.equal(reached.size, 12);
    for (const [figure, left, right] of [["pyramid:6", "P", "U"], ["rings:5", "A", "I"], ["rectangle:3x9", "r1c1", "r1c9"]]) {
      await opens(`#${figure}`);
      const [first, last] = [await cell(left).boundingBox(), await cell(right).boundingBox()];
      assert.ok(Math.abs(first.y - last.y) < 1 && last.x - first.x > 200 && first.width >= 24, figure);
      await inSight("#instruction", "#board", "#hint");
    }
  });
}

onPage("a value is dragged with the mouse, or tapped before its cell", link(SQUARE), async (page, { press, cell, holds, touch, sees }) => {
  await press("9");
  await holds("[2] [7] _ _ _ _ _ _ _");
  await touch(cell("r2c1"));
  await page.getByRole("button", { name: "1", exact: true }).dragTo(cell("r3c1"));
  await holds("[2] [7] _ 9 _ _ 1 _ _");
  await press("9");
  await sees("The 9 is on the board already.");
  await page.keyboard.type("9");
  await sees("9 stands in r2c1, r3c1");
  assert.equal(await cell("r3c1").getAttribute("aria-invalid"), "true");
});

onPage("a long pool is typed by its digits", link({ figure: "pyramid:3", puzzle_given: "A=47" }), async (page, { press, puts, holds, sees }) => {
  await puts("B", "2");
  await press("0");
  await puts("C", "9");
  await puts("A", "1");
  await sees("The 47 is given");
  await puts("C", "2");
  await press("7");
  await holds("[47] 20 27 _ _ _");
  await press("Make");
  await puts("D", "1");
  await press("2");
  await holds("[47] _ _ [12] _ _");
}, PHONE);

// Only Chromium's driver can move a finger.
if (!IS_FIREFOX) {
  onPage("a swipe up from the tray scrolls, and fills no cell", link({ ...SQUARE, entries: "r3c2=3" }), async (page, { holds, touch, cell }) => {
    await touch(cell("r3c2"));
    const [{ x, y }, driver] = [await page.getByRole("button", { name: "5", exact: true }).boundingBox(), await page.context().newCDPSession(page)];
    for (let up = 0; up <= 200; up += 20) await driver.send("Input.dispatchTouchEvent", { type: up ? "touchMove" : "touchStart", touchPoints: [{ x: x + 20, y: y + 20 - up }] });
    await driver.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await page.waitForFunction(() => scrollY > 50);
    await holds("[2] [7] _ _ _ _ _ 3 _");
  }, PHONE);
}

/** Presses Hint and nothing else until the puzzle is solved, and gives what each press said. */
async function followHints(page, { press }, onEach = () => {}) {
  const said = [];
  for (await press("Hint"); ; await press("Hint")) {
    await page.locator(".hint, #verdict .right").first().waitFor();
    if (await page.locator("#verdict .right").isVisible()) return said;
    assert.notEqual(await hintText(page), said.at(-1));
    said.push(await hintText(page));
    await onEach();
  }
}

onPage("Hint moves on with each press, and shows on the board what it has ruled out", "#hexagram", async (page, controls) => {
  const { puzzles: [{ given, solution }] } = JSON.parse(execFileSync(LOSHU, "generate hexagram --seed 7 --difficulty hard --format json".split(" ")));
  await controls.opens(link({ figure: "hexagram", puzzle_given: Object.entries(given).map((pair) => pair.join("=")).join() }));
  let strikes = 0;
  const said = await followHints(page, controls, async () => {
    const marked = await page.locator(".narrowed").evaluateAll((cells) =>
      cells.map((own) => ({ name: own.dataset.name, all: own.textContent.split(" "), struck: [...own.querySelectorAll("s")].map((mark) => mark.textContent) })),
    );
    for (const { name, all, struck } of marked) {
      const right = String(solution["ABCDEFGHIJKL".indexOf(name)]);
      assert.ok(all.includes(right) && !struck.includes(right));
      strikes += struck.length;
    }
  });
  assert.ok(strikes > 0 && !said.join().includes("search"));
  assert.equal((await controls.board()).replace(/[[\]]/g, ""), solution.join(" "));
});

onPage("Hint offers a choice where one is needed, and so fills the empty hexagram", "#hexagram", async (page, controls) => {
  assert.match((await followHints(page, controls))[0], /a choice is needed/);
});

onPage("Hint finishes a new medium pyramid by reasoning", "#v=3&figure=pyramid:4&seed=1", async (page, controls) => {
  await controls.press("New puzzle");
  await controls.sees("exactly one solution");
  assert.doesNotMatch((await followHints(page, controls)).join(), /search|choice/);
});

onPage("Hint names the wrong number, and no other", link({ ...SQUARE, entries: "r1c3=6,r2c2=5,r3c1=9" }), async (page, { press, holds, opens, sees }) => {
  await press("Hint");
  assert.equal(await hintText(page), "The 9 in r3c1 is wrong.");
  assert.deepEqual(await page.locator(".found").evaluateAll((cells) => cells.map((own) => own.dataset.name)), ["r3c1"]);
  await press("Take it out");
  await holds("[2] [7] 6 _ 5 _ _ _ _");
  await opens(link({ figure: "square:3", entries: "r1c1=2,r2c2=4" }));
  await press("Hint");
  await sees("Without the 4 in r2c2, they can.");
  await opens("#star:5");
  await press("Hint");
  await sees("This puzzle has no solution");
});
