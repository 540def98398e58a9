// Opens the built page from disk in Chromium, or with BROWSER=firefox in Firefox: the one on the path, or the one that
// $CHROMIUM or $FIREFOX names.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium, firefox } from "playwright-core";
import { controls } from "./controls.js";

export const PAGE = new URL("../../../target/web/loshu.html", import.meta.url).href;
export const LOSHU = process.env.LOSHU ?? fileURLToPath(new URL("../../../target/debug/loshu", import.meta.url));
export const IS_FIREFOX = process.env.BROWSER === "firefox";
export const LAPTOP = { viewport: { width: 1366, height: 650 } };
// Firefox's driver has no touch, so there a phone is used with the mouse.
export const PHONE = { viewport: { width: 360, height: 660 }, colorScheme: "dark", hasTouch: !IS_FIREFOX };
export const SIZES = Object.entries({ laptop: LAPTOP, phone: PHONE });

export const link = (keys) => `#${new URLSearchParams({ v: "4", ...keys })}`;

const onPath = (name) => execFileSync("which", [name], { encoding: "utf8" }).trim();

// Playwright is held at 1.62, since later ones ask Firefox ESR for a command that it lacks.
export function launch() {
  if (IS_FIREFOX) return firefox.launch({ channel: "moz-firefox", executablePath: process.env.FIREFOX ?? onPath("firefox") });
  return chromium.launch({ executablePath: process.env.CHROMIUM ?? onPath("chromium"), args: ["--disable-gpu", "--disable-quic"] });
}

/** Starts a browser, and gives a way to test on a fresh page. Such a test fails too if the page reports an error or asks the network for anything. */
export async function pageTests() {
  const browser = await launch();
  after(() => browser.close());
  return (name, hash, body, options = LAPTOP) =>
    test(name, async () => {
      const [context, faults] = [await browser.newContext(options), []];
      const page = await context.newPage();
      page.setDefaultTimeout(20_000);
      page.on("pageerror", (error) => faults.push(error));
      page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
      page.on("request", (request) => /^(file|data|blob):/.test(request.url()) || faults.push(request.url()));
      await page.goto(PAGE + hash);
      await page.locator("body[aria-busy=false]").waitFor();
      await body(page, controls(page, options)).finally(() => context.close());
      assert.deepEqual(faults, []);
    });
}
