// What a person does on the page and sees there. On a phone, a press is a touch.

import assert from "node:assert/strict";
import { isDeepStrictEqual } from "node:util";
import AxeBuilder from "@axe-core/playwright";

const [TRIES, MILLISECONDS_A_TRY] = [400, 50];

/** Runs in the page: whether an element is wholly within the window, and nothing covers its middle. */
function isSeen(element) {
  const { left, top, right, bottom } = element.getBoundingClientRect();
  const above = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
  return left > -1 && top > -1 && right < innerWidth + 1 && bottom < innerHeight + 1 && element.contains(above);
}

export function controls(page, { hasTouch } = {}) {
  /** Waits until the library has looked at the last change. */
  const calm = () => page.locator("body[aria-busy=false]").waitFor();
  const touch = async (target) => {
    // Until the rule is shown, what stands below it may move.
    await calm();
    // Firefox's driver would scroll even to what is in sight, which on a phone moves the board away.
    const box = hasTouch === false && (await target.evaluate(isSeen)) && (await target.boundingBox());
    if (box) await page.mouse.click(box.x + box.width / 2, box.y + box.height / 2);
    else await (hasTouch ? target.tap() : target.click());
    await calm();
  };
  const press = (name, within = page) => touch(within.getByRole("button", { name, exact: true }).first());
  const shows = async (read, expected) => {
    for (let tries = 0; tries < TRIES && !isDeepStrictEqual(await read(), expected); tries++) await page.waitForTimeout(MILLISECONDS_A_TRY);
    assert.deepEqual(await read(), expected);
  };
  const spelled = (fields) => fields.map(({ value, parentElement }) => (parentElement.matches(".given") ? `[${value}]` : value || "_")).join(" ");
  const board = () => page.locator(".cell input").evaluateAll(spelled);
  const cell = (name) => page.getByRole("textbox", { name: `Cell ${name}`, exact: true });
  return {
    calm,
    touch,
    press,
    shows,
    cell,
    /** The cells in order, with the givens in brackets. */
    board,
    holds: (cells) => shows(board, cells),
    field: (name) => page.locator(`main [name=${name}]`),
    chooses: (name) => touch(page.getByRole("radio", { name })),
    unfolds: (summary) => page.locator("details", { hasText: summary }).evaluate((own) => (own.open = true)),
    sees: (text) => page.getByText(text).filter({ visible: true }).first().waitFor(),
    undoesOnTheSpot: () => press("Undo", page.locator("#notice")),
    puts: async (name, value) => {
      await touch(cell(name));
      await press(value, page.locator("#tray"));
    },
    opens: async (hash) => {
      await page.evaluate((own) => new Promise((done) => {
        addEventListener("hashchange", () => done(), { once: true });
        if (location.hash === own) history.replaceState(null, "", "#other");
        location.hash = own;
      }), hash);
      await calm();
    },
    copiedLink: async () => {
      await press("Copy link");
      return new URL(await page.getByLabel("link to the puzzle").inputValue()).hash;
    },
    counts: async () => {
      await page.locator("#answer").evaluate((answer) => answer.replaceChildren());
      await press("Count");
      await page.locator("td").first().waitFor();
      return page.locator("td").allTextContents();
    },
    inSight: async (...selectors) => {
      for (const selector of selectors) assert.ok(await page.locator(selector).evaluate(isSeen), `${selector} is out of sight`);
    },
    isAccessible: async () => {
      const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
      assert.deepEqual(violations.map((fault) => [fault.id, fault.nodes[0].html]), []);
      assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
    },
  };
}
