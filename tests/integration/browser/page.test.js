// Examples, calls, keys and copying, on the site of defs/ with its examples run.

import assert from "node:assert/strict";
import { test } from "node:test";
import { isSeen, open, PHONE, tabTo } from "./site.js";

const ATTACH = "passes/rocdl-attach-target.html";

test("an example marks the lines that go and come, with a sign, and no others", async (t) => {
  const page = await open(t, ATTACH);
  const [removed, added] = ["del", "ins"].map((tag) =>
    page.locator(".example").first().locator(tag),
  );
  assert.deepEqual(await removed.allTextContents(), ["  gpu.module @kernels {"]);
  assert.match((await added.allTextContents()).join("\n"), /^ {2}gpu.module @kernels \[#rocdl.*$/);
  const sign = (/** @type {Element} */ line) => getComputedStyle(line, "::before").content;
  assert.deepEqual([await removed.evaluate(sign), await added.evaluate(sign)], ['"− "', '"+ "']);

  const outlining = await open(t, "passes/gpu-kernel-outlining.html");
  const outlined = (await outlining.locator("ins").allTextContents()).join("\n");
  for (const line of ["gpu.launch_func", "gpu.func", "gpu.return"])
    assert.ok(outlined.includes(line));
});

test("a line whose values were only renamed is not marked", async (t) => {
  const page = await open(t, "passes/convert-vector-to-gpu.html");
  const removed = await page.locator("del").allTextContents();
  assert.match(removed.join("\n"), /^ *vector.transfer_write.*$/);
  assert.equal(await page.locator("ins", { hasText: /vector\.\w+ / }).count(), 0);
});

test("no code is clipped, and no button covers any", async (t) => {
  for (const options of [{ viewport: { width: 1000, height: 300 } }, PHONE]) {
    const page = await open(t, "passes/gpu-lower-to-nvvm-pipeline.html", options);
    await page.locator("label[for=call-c]").click();
    const faults = await page.locator("pre:visible").evaluateAll((blocks) =>
      blocks.map(({ children: [code, button] }) => {
        const [text, copy] = [code, button].map((part) => part.getBoundingClientRect());
        const isCovered = copy.left < text.right && copy.bottom > text.top;
        return isCovered || code.scrollHeight > code.clientHeight;
      }),
    );
    assert.ok(faults.length > 3 && !faults.includes(true), String(faults));
  }
});

test("options and values are spelled in the language that was chosen last", async (t) => {
  const page = await open(t, ATTACH);
  await page.locator("label[for=call-python]").click();
  await page.getByRole("navigation").getByText("convert-gpu-to-rocdl").click();
  await page.waitForURL("**/convert-gpu-to-rocdl.html");
  const hip = page.locator(".option li li", { hasText: /^HIP/ }).locator(".spelling:visible");
  assert.equal(await hip.textContent(), "In Python: runtime=Runtime.HIP");
  await page.locator("label[for=call-rust]").click();
  assert.equal(await hip.textContent(), "In Rust: .runtime(Runtime::HIP)");
  await page.goBack();
  await page.locator("#call-rust:checked").waitFor({ state: "attached" });
});

test("steps are numbered, and lead to the options that they name", async (t) => {
  const page = await open(t, "passes/gpu-lower-to-nvvm-pipeline.html");
  const step = page.locator(".steps > ol > li", { hasText: "nvvm-attach-target" });
  const marker = await step.evaluate((item) => getComputedStyle(item, "::before").content);
  assert.match(marker, /counter/);
  await step.getByRole("link", { name: "$cubin-chip" }).click();
  const option = page.locator(".option", { has: page.locator(":target") });
  await option.getByRole("link", { name: "chip", exact: true }).click();
  await page.waitForURL("**/nvvm-attach-target.html#option-chip");
});

test("a pass with no page is found in the pipelines that run it", async (t) => {
  const page = await open(t, "index.html?search=cse");
  await page.locator("#result-1").waitFor();
  assert.deepEqual(await page.locator("#search-results strong").allTextContents(), [
    "gpu-lower-to-nvvm-pipeline",
    "gpu-lower-to-xevm-pipeline",
  ]);
});

test("a search that is given up leaves the reader where they were", async (t) => {
  const page = await open(t, "passes/gpu-lower-to-nvvm-pipeline.html#option-opt-level");
  const place = () => page.evaluate(() => scrollY);
  const before = await place();
  await page.keyboard.type("/chip");
  await page.locator("#result-0").waitFor();
  for (const key of ["ArrowDown", "s", "Escape"]) await page.keyboard.press(key);
  assert.ok(before > 500);
  assert.equal(await place(), before);
});

test("the calls set all options of the example", async (t) => {
  const page = await open(t, ATTACH);
  const [inText, ...inCode] = await page.locator(".panel pre > code").allTextContents();
  assert.equal(inText, await page.locator(".example code").first().textContent());
  const values = [...inText.matchAll(/=([^ }]+)/g)].map(([, value]) => value);
  assert.ok(values.length > 1 && inCode.length >= 3);
  for (const call of inCode) {
    assert.deepEqual(
      values.filter((value) => !call.includes(value)),
      [],
    );
  }
});

test("arrows choose a language, and never leave the page", async (t) => {
  const page = await open(t, ATTACH);
  await tabTo(page.locator("#call-text"));
  await page.keyboard.press("ArrowRight");
  assert.ok(await page.locator(".language-rust .hljs-keyword").first().isVisible());
  await page.keyboard.press("ArrowLeft");
  assert.ok(await page.locator("#call-text").isChecked());
  await page.locator(".ir code").first().click();
  for (const key of ["ArrowRight", "ArrowRight", "ArrowLeft"]) await page.keyboard.press(key);
  assert.ok((await page.evaluate(() => location.href)).endsWith(ATTACH));
});

test("the keyboard reaches a skip link and the side bar's button", async (t) => {
  const page = await open(t, ATTACH);
  await page.keyboard.press("Tab");
  assert.ok(await isSeen(page.getByText("Skip to the content")));
  await page.keyboard.press("Enter");
  await page.keyboard.press("Tab");
  assert.equal(await page.locator("main :focus").count(), 1);

  await tabTo(page.getByRole("button", { name: "Side bar" }));
  for (const isShown of [false, true]) {
    await page.keyboard.press("Enter");
    assert.equal(await page.getByRole("navigation").isVisible(), isShown);
  }
});

test("IR is copied line for line, by keyboard and as a selection", async (t) => {
  const page = await open(t, ATTACH);
  const clipboard = () => page.evaluate(() => navigator.clipboard.readText());
  const [before, after] = await page.locator(".ir").all();
  await tabTo(before.getByRole("button"));
  await page.keyboard.press("Enter");
  assert.match(await clipboard(), /^module \{\n {2}gpu.module @kernels \{\n( +\S.*\n)+\}$/);
  assert.equal(await before.locator(":focus").innerText(), "Copied");

  await after.locator("code").selectText();
  await page.keyboard.press("ControlOrMeta+c");
  assert.equal(await clipboard(), (await after.locator(".line").allTextContents()).join("\n"));
});

test("on a phone, the side bar makes way for the option that was tapped", async (t) => {
  const page = await open(t, ATTACH, PHONE);
  await page.getByRole("button", { name: "Side bar" }).tap();
  await page.getByRole("navigation").getByText("chip", { exact: true }).tap();
  assert.ok(await page.getByRole("navigation").isHidden());
  assert.ok(await isSeen(page.locator("#option-chip")));
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 375);
});

test("on a phone, Escape closes the side bar", async (t) => {
  const page = await open(t, ATTACH, PHONE);
  await page.getByRole("button", { name: "Side bar" }).tap();
  assert.ok(await page.getByRole("navigation").isVisible());
  await page.keyboard.press("Escape");
  assert.ok(await page.getByRole("navigation").isHidden());
});

/** @param {string} colour As in `rgb(1, 2, 3)`. */
function luminance(colour) {
  const [red, green, blue] = (colour.match(/\d+/g) ?? [])
    .map((channel) => Number(channel) / 255)
    .map((share) => (share <= 0.04045 ? share / 12.92 : ((share + 0.055) / 1.055) ** 2.4));
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

for (const colorScheme of /** @type {const} */ (["light", "dark"])) {
  test(`all text has a contrast of 4.5 to 1 in ${colorScheme} colours`, async (t) => {
    const page = await open(t, `${ATTACH}?search=chip`, { colorScheme });
    await page.locator("#result-0").waitFor();
    const pairs = await page.locator("body *").evaluateAll((elements) => {
      /** @type {(element: Element) => string} */
      const behind = (element) => {
        const colour = getComputedStyle(element).backgroundColor;
        const isClear = colour.startsWith("rgba");
        return isClear && element.parentElement ? behind(element.parentElement) : colour;
      };
      const texts = elements.filter((element) => element.textContent?.trim());
      return texts.map((element) => [getComputedStyle(element).color, behind(element)]);
    });
    const faint = pairs.filter((pair) => {
      const [darker, lighter] = pair.map(luminance).sort((first, second) => first - second);
      return !((lighter + 0.05) / (darker + 0.05) >= 4.5);
    });
    assert.deepEqual(faint, []);
  });
}

test("a choice of colours holds on the next page, and after Back", async (t) => {
  const page = await open(t, "index.html", { colorScheme: "light" });
  await page.getByLabel("Colours").selectOption("dark");
  await page.getByRole("main").getByText("rocdl-attach-target").click();
  await page.waitForURL(`**/${ATTACH}`);
  assert.ok(luminance(await page.evaluate(() => getComputedStyle(document.body).color)) > 0.5);

  await page.getByLabel("Colours").selectOption("light");
  await page.goBack();
  await page.waitForFunction(() => {
    const menu = /** @type {HTMLSelectElement} */ (document.getElementById("colours"));
    const isLoaded = document.readyState === "complete";
    return (
      isLoaded && menu.value === "light" && document.documentElement.style.colorScheme === "light"
    );
  });
});
