// The search, on the site of all of MLIR's passes.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { isSeen, open, PHONE, variable } from "./site.js";

/** @typedef {import("playwright-core").Page} Page */

const folder = `${variable("SITE")}/passes`;
const flags = readdirSync(folder).map((file) => file.replace(".html", ""));

/**
 * The code of each language's tab on the page of `flag`.
 * @param {string} flag
 */
function callsOf(flag) {
  const page = readFileSync(`${folder}/${flag}.html`, "utf8");
  return [...page.matchAll(/class="panel">\s*<pre><code[^>]*>([^<]*)/g)].map(([, code]) => code);
}

/**
 * The address of the first result of each query.
 * @param {Page} page
 * @param {string[]} queries
 */
async function firstResults(page, queries) {
  await page.getByLabel("Search", { exact: true }).fill("cse");
  await page.locator("#result-0").waitFor();
  return page.evaluate(async (queries) => {
    const field = /** @type {HTMLInputElement} */ (document.activeElement);
    const found = [];
    for (const query of queries) {
      field.value = query;
      field.dispatchEvent(new Event("input"));
      await new Promise((resolve) => setTimeout(resolve));
      found.push(document.querySelector("#result-0")?.getAttribute("href") ?? "nothing");
    }
    return found;
  }, queries);
}

test("every flag ranks its page first", async (t) => {
  assert.equal(flags.length, 290);
  const found = await firstResults(await open(t, "index.html"), flags);
  assert.deepEqual(
    found,
    flags.map((flag) => `passes/${flag}.html`),
  );
});

test("every create function, options type and setter ranks its page first", async (t) => {
  /** @type {Map<string, Set<string>>} */
  const pagesOf = new Map();
  for (const flag of flags) {
    const calls = callsOf(flag).join("\n");
    assert.ok((calls.match(/\b(create_|create[A-Z]|mlirCreate)/g) ?? []).length >= 2, flag);
    for (const name of calls.match(/\b[A-Za-z]\w*[A-Z_]\w*/g) ?? []) {
      pagesOf.set(name, (pagesOf.get(name) ?? new Set()).add(flag));
    }
  }
  const names = [...pagesOf.keys()].filter((name) => /create|Options/i.test(name));
  assert.ok(names.length > 3 * flags.length);
  const found = await firstResults(await open(t, "index.html"), names);
  const missed = names.filter(
    (name, at) => !pagesOf.get(name)?.has(found[at].replace(/^passes\/|\.html.*/g, "")),
  );
  assert.deepEqual(missed, []);
});

test("a pasted spelling leads to what it names", async (t) => {
  const anyBitwidth = /#option-index-bitwidth$/;
  const expected = Object.entries({
    index_bitwidth: anyBitwidth,
    indexBitwidth: anyBitwidth,
    "index-bitwidth=32": anyBitwidth,
    "options.indexBitwidth = 32;": anyBitwidth,
    "convert-gpu-to-rocdl{index-bitwidth=32}": /gpu-to-rocdl.html#option-index-bitwidth$/,
    "convert-gpu-to-rocdl chipset": /gpu-to-rocdl.html#option-chipset$/,
    "convert-gpu-to-rocdl chi": /gpu-to-rocdl.html#option-chipset$/,
    "linalg inline scalar operands": /linalg-inline-scalar-operands.html$/,
    "gpu.barrier": /gpu-eliminate-barriers.html$/,
    "CanonicalizerOptions::maxIterations": /canonicalize.html#option-max-iterations$/,
    "mlir::createCanonicalizerPass()": /\/canonicalize.html$/,
    "pm.addPass(mlir::createCSEPass());": /\/cse.html$/,
    "builtin.module(func.func(cse))": /\/cse.html$/,
    "--convert-scf-to-cf": /\/convert-scf-to-cf.html$/,
    "-inline": /\/inline.html$/,
    " convert scf to cf ": /\/convert-scf-to-cf.html$/,
    mlirRegisterTransformsCSE: /\/cse.html$/,
    registerLinalgPasses: /groups\/Linalg.html$/,
    "common sub-expressions": /\/cse.html$/,
    createCanonical: /\/canonicalize.html$/,
    "?!": /nothing/,
  });
  const found = await firstResults(
    await open(t, "index.html"),
    expected.map(([query]) => query),
  );
  for (const [at, [query, address]] of expected.entries()) assert.match(found[at], address, query);
});

test("text that arrives without a key is searched, and Enter opens its result", async (t) => {
  const page = await open(t, "index.html");
  await page.keyboard.type("/cse");
  await page.locator("#result-0", { hasText: "cse" }).waitFor();
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.insertText("gpu-to-llvm");
  await page.locator("#result-0", { hasText: "gpu-to-llvm" }).waitFor();
  await page.keyboard.press("Enter");
  await page.waitForURL(/passes\/gpu-to-llvm.html$/);
});

test("Enter waits for the index", async (t) => {
  const page = await open(t, "passes/cse.html");
  // All of this happens in one task, within which no script can load.
  const indexWhenSubmitted = await page.evaluate(() => {
    const field = /** @type {HTMLInputElement} */ (document.getElementById("search-field"));
    field.focus();
    document.execCommand("insertText", false, "sccp");
    field.form?.requestSubmit();
    return typeof searchIndex;
  });
  assert.equal(indexWhenSubmitted, "undefined");
  await page.waitForURL(/passes\/sccp.html$/);
});

test("teasers are prose, and the selected result stays in view", async (t) => {
  const page = await open(t, "index.html?search=convert");
  await page.locator("#result-49").waitFor();
  assert.doesNotMatch(
    await page.locator("#search-results").innerText(),
    /`|\*\*|&\w+;|manager|\]\(/,
  );
  for (let presses = 0; presses < 30; presses++) await page.keyboard.press("ArrowDown");
  const selected = page.locator("[aria-selected]");
  assert.equal(await selected.getAttribute("id"), "result-30");
  assert.ok(await isSeen(selected));
  const address = await selected.getAttribute("href");
  await page.keyboard.press("Enter");
  await page.waitForURL((url) => url.href.endsWith(`/${address}`));
});

test("on a phone, an option that is reached by search shows with its pass", async (t) => {
  const page = await open(t, "index.html", PHONE);
  await page.locator("#search-field").fill("one-shot-bufferize{print-conflicts}");
  await page.locator("#result-0", { hasText: "An option of one-shot-bufferize" }).tap();
  await page.waitForURL(/#option-print-conflicts$/);
  assert.ok(await isSeen(page.locator("#option-print-conflicts")));
  assert.ok(await isSeen(page.locator("header").getByText("one-shot-bufferize")));
});

test("the side bar shows the current page of a long group", async (t) => {
  const page = await open(t, "passes/tosa-to-tensor.html");
  assert.ok(await isSeen(page.locator("nav .active")));
});

test("groups are in the order of the alphabet, and each card says what is in it", async (t) => {
  const page = await open(t, "index.html");
  const names = await page.locator(".groups a").allInnerTexts();
  assert.deepEqual(names, [...names].sort(new Intl.Collator("en").compare));
  const inSidebar = page.locator(".chapter > li > span > a[href*=groups]");
  assert.deepEqual(await inSidebar.allInnerTexts(), names);
  assert.match(await page.locator(".groups li", { hasText: "Tosa" }).last().innerText(), /tosa-/);
});
