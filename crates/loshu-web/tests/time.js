// For the benchmark: prints the seconds from pressing Count to its answer, and the answer, for each of a few presses.

import { PAGE, launch } from "./browser.js";

const browser = await launch();
const page = await browser.newPage();
await page.goto(`${PAGE}#${process.argv[2]}`);
await page.locator(".cell").first().waitFor();
await page.waitForTimeout(1500);
for (let press = 0; press < 5; press++) {
  const timed = await page.evaluate(async () => {
    const [answer, start] = [document.getElementById("answer"), performance.now()];
    const shown = new Promise((resolve) => {
      new MutationObserver(() => answer.querySelector("td") && resolve()).observe(answer, { childList: true });
    });
    document.getElementById("count").click();
    await shown;
    return `${(performance.now() - start) / 1000} ${answer.querySelector("td").textContent}`;
  });
  console.log(timed);
  await page.waitForTimeout(300);
}
await browser.close();
