// The keyboard, a narrow window and the dark theme.

import assert from "node:assert/strict";
import { button, copied, hasFocus, inBrowser, lists, row, select, shows } from "./support/harness.js";

inBrowser("the keyboard moves through requests, filters and views", {}, async ({ page, mock }) => {
  for (const text of ["faith", "hope", "charity"]) await mock.send("document_search", text);
  await lists(page, [3, 2, 1]);
  for (const [key, id] of [["j", 3], ["j", 2], ["ArrowDown", 1], ["j", 1], ["k", 2], ["ArrowUp", 3]]) {
    await page.keyboard.press(key);
    await shows(page.locator("#detail .facts"), `#${id}`);
    await hasFocus(row(page, id));
  }
  await mock.send("document_search", "justice");
  await lists(page, [4, 3, 2, 1]);
  await hasFocus(row(page, 3));
  assert.match(await copied(page, () => page.keyboard.press("c")), /^curl[^]*charity/);
  await page.keyboard.press("Tab");
  await hasFocus(button(page, "Copy as curl"));

  await page.keyboard.type("/justice");
  await lists(page, [4]);
  await page.keyboard.press("Escape");
  for (const [key, view] of [["2", "findings"], ["3", "try"], ["4", "faults"], ["1", "traffic"]]) {
    await page.keyboard.press(key);
    await page.locator(`#${view}-view`).waitFor();
  }
  await page.keyboard.press("p");
  await button(page, "Resume").waitFor();
  await page.keyboard.press("?");
  await shows(page.getByRole("dialog"), "j Next request");
  await page.keyboard.press("Escape");
  await page.getByRole("dialog").waitFor({ state: "hidden" });
});

inBrowser("a narrow window fits every view", { viewport: { width: 360, height: 700 } }, async ({ page, mock }) => {
  const fits = async () => {
    const overflowing = await page.locator("html, main > section, #detail, #rows").evaluateAll((all) =>
      all.filter((box) => box.scrollWidth > box.clientWidth).map((box) => box.id || box.tagName),
    );
    assert.deepEqual(overflowing, []);
  };
  await page.locator("#welcome").waitFor();
  await fits();
  await mock.send("x".repeat(300), "y".repeat(300), { token: `mock-pro-${"z".repeat(60)}` });
  await row(page, 1).waitFor();
  await fits();
  await select(page, 1);
  await fits();
  await page.getByRole("link", { name: "All requests" }).click();
  await row(page, 1).waitFor();
  const views = { Findings: "#finding-list .finding", Try: "#skills", Faults: "#fault-list" };
  for (const [name, content] of Object.entries(views)) {
    await page.getByRole("navigation").getByRole("link", { name }).click();
    await page.locator(content).waitFor();
    assert.equal(await page.locator("main > section:visible").evaluate((view) => view.scrollTop), 0);
    await fits();
  }
  await button(page, "Controls").click();
  await button(page, "+1 hour").click();
  await shows(page.locator("#clock"), "10:00:00");
});

inBrowser("the theme follows the system's", {}, async ({ page }) => {
  for (const [colorScheme, isLight] of [["light", true], ["dark", false]]) {
    await page.emulateMedia({ colorScheme });
    const [text, background] = await page.evaluate(() => {
      const { color, backgroundColor } = getComputedStyle(document.body);
      return [color, backgroundColor].map((rgb) => Number(rgb.match(/\d+/g)[1]));
    });
    assert.deepEqual([text < 64, background > 192], [isLight, isLight]);
  }
});
