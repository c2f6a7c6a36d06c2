// Opens the pages of a site in Chromium, as files. tests/integration/tests/site/browser.rs writes
// the sites, and names their folders in the environment.

import assert from "node:assert/strict";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

/** @param {string} name */
export const variable = (name) => process.env[name] ?? assert.fail(`${name} is not set`);

export const PHONE = { viewport: { width: 375, height: 667 }, hasTouch: true, isMobile: true };

const browser = await chromium.launch({ executablePath: variable("CHROMIUM") });
after(() => browser.close());

/**
 * Opens `address` in a new profile. The test fails if a script throws or a page uses the network.
 * @param {import("node:test").TestContext} test
 * @param {string} address
 * @param {import("playwright-core").BrowserContextOptions} [options]
 */
export async function open(test, address, options) {
  const permissions = ["clipboard-read", "clipboard-write"];
  const context = await browser.newContext({ permissions, offline: true, ...options });
  const page = await context.newPage();
  /** @type {string[]} */
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => request.url().startsWith("file:") || faults.push(request.url()));
  test.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(`${pathToFileURL(variable("SITE"))}/${address}`);
  return page;
}

/**
 * Whether a reader sees the middle of `element`: it is in the window, and nothing covers it.
 * @param {import("playwright-core").Locator} element
 */
export const isSeen = (element) =>
  element.evaluate((node) => {
    const { x, y, width, height } = node.getBoundingClientRect();
    return node.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  });

/**
 * Presses Tab until `element` has the focus.
 * @param {import("playwright-core").Locator} element
 */
export async function tabTo(element) {
  for (let presses = 0; presses < 100; presses++) {
    await element.page().keyboard.press("Tab");
    if (await element.evaluate((node) => node === document.activeElement)) return;
  }
  assert.fail(`Tab does not reach ${element}`);
}
