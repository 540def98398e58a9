// For the docs: saves a picture of the page in the file named.

import { PAGE, launch } from "./browser.js";

const browser = await launch();
const page = await browser.newPage({ viewport: { width: 1100, height: 620 } });
await page.goto(`${PAGE}#v=3&seed=7`);
await page.getByRole("button", { name: "New puzzle" }).click();
await page.getByText("Its seed is 7").waitFor();
await page.getByRole("button", { name: "Hint" }).click();
await page.getByText(/Fill it in|Next step/).waitFor();
await page.screenshot({ path: process.argv[2] });
await browser.close();
