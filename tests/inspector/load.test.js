// What keeps the page responsive is that its work is bounded, so these tests count and do not time.

import assert from "node:assert/strict";
import { button, inBrowser, lists, select, shows } from "./support/harness.js";

const MOST_ELEMENTS = 3000;
const countdown = (from, length) => Array.from({ length }, (_, index) => from - index);

async function assertBounded(page) {
  const elements = await page.evaluate(() => document.querySelectorAll("*").length);
  assert.ok(elements < MOST_ELEMENTS, `the page has ${elements} elements`);
}

inBrowser("a full journal is followed, searched and paged in a bounded page", {}, async ({ page, mock }) => {
  let sent = 0;
  const client = async () => {
    for (let turn = 0; turn < 50; turn++) {
      await mock.send("saints_of_the_day", `today (${++sent})`, { token: `mock-enterprise-${sent % 500}` });
    }
  };
  while ((await mock.control("requests?limit=0")).dropped === 0) {
    await Promise.all(Array.from({ length: 8 }, client));
    await assertBounded(page);
  }
  const { received, requests } = await mock.control("requests?brief=true");
  assert.ok(requests.length > MOST_ELEMENTS);
  await lists(page, countdown(received, 100));
  await shows(page.locator("#range"), `1–100 of ${requests.length.toLocaleString("en")}`, " dropped");

  const nextRead = await page.waitForResponse(/requests\?/);
  assert.ok((await nextRead.json()).requests.length <= 1, "an idle page reads the journal again");

  await button(page, "Older").click();
  await lists(page, countdown(received - 100, 100));
  await button(page, "Resume").click();
  const [oldest] = requests;
  await page.getByLabel("Filter requests").fill(`${oldest.account} ${oldest.input}`);
  await shows(await select(page, oldest.id), oldest.input);
  await assertBounded(page);
});

inBrowser("huge and dense bodies make few elements", {}, async ({ page, mock }) => {
  const bodies = [JSON.stringify({ text: "long ".repeat(200_000) }), JSON.stringify(Array(25_000).fill(0))];
  for (const [index, body] of bodies.entries()) {
    await mock.post(body);
    await select(page, index + 1);
    await assertBounded(page);
  }
  await select(page, 1);
  await page.getByRole("button", { name: "Show all 1,000,011 characters" }).click();
  assert.equal(await page.locator("#detail pre").first().textContent(), bodies[0]);

  const parts = Array(10).fill({ kind: "text", text: "*a* ".repeat(10_000) });
  await mock.control("overrides", { then: { parts } });
  await mock.send("catholic_qa", "x");
  await select(page, 3);
  await assertBounded(page);
});
