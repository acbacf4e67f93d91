import assert from "node:assert/strict";
import { button, hasFocus, inBrowser, shows } from "./support/harness.js";

const view = "try";
const result = (page) => page.locator("#try-result");
const pick = (page, skill) => page.locator(`#skills [value=${skill}]`).check();
const lastSent = async (mock) => (await mock.requests("method=message/send&limit=1"))[0];
const lastParts = async (mock) => JSON.parse((await lastSent(mock)).reply).result.artifacts[0].parts;

async function sendBy(page, act) {
  await Promise.all([page.waitForResponse("**/api/v1/a2a"), act()]);
  await shows(result(page), /^Reply HTTP/);
}

async function send(page, text) {
  await page.getByLabel("Message").fill(text);
  await sendBy(page, () => button(page, "Send").click());
}

inBrowser("every example of every skill is one click away", { view }, async ({ page, mock }) => {
  const signs = {
    catholic_qa: "Citations",
    document_search: /Results \([1-9]/,
    document_fetch: "Lumen Gentium",
    liturgical_readings: "Gospel",
    saints_of_the_day: /2026-\d\d-\d\d/,
  };
  const { skills } = await (await fetch(`${mock.url}/.well-known/agent.json`)).json();
  assert.deepEqual(skills.map(({ id }) => id), Object.keys(signs));
  for (const { id, examples } of skills) {
    await pick(page, id);
    for (const example of examples) {
      await sendBy(page, () => button(page.locator("#examples"), example).click());
      await shows(result(page), signs[id]);
      const { skill, input, outcome } = await lastSent(mock);
      assert.deepEqual([skill, input, outcome], [id, example, "completed"]);
    }
  }
  assert.deepEqual((await mock.control("verdict")).findings, []);
});

inBrowser("a footnote opens its citation, and a related question is asked", { view }, async ({ page, mock }) => {
  await send(page, "What does the Church teach about the Real Presence?");
  const [{ text }, { data: cited }, { data: related }] = await lastParts(mock);
  const marks = [...text.matchAll(/\[\^(\d+)\]/g)].map(([, number]) => number);
  assert.deepEqual(await page.locator(".footnote").allInnerTexts(), marks);

  await button(page, "Citation 2").first().click();
  const { document_title, cited_text, source_url } = cited.citations[1];
  const opened = page.locator(".citations details[open]");
  await shows(opened, document_title, cited_text);
  assert.equal(await opened.getByRole("link").getAttribute("href"), source_url);

  const [question] = related.related_questions;
  await sendBy(page, () => button(result(page), question).click());
  assert.equal((await lastSent(mock)).input, question);
});

inBrowser("Markdown is rendered, and a mark with no citation stays text", { view }, async ({ page, mock }) => {
  const text = "## Head\n\n**bold** *slanted* `code` [^4]\n\n- one\n- two\n\n3. three\n\n> quoted\n\n```\n*as is*\n```";
  await mock.control("overrides", { then: { parts: [{ kind: "text", text }] } });
  await send(page, "Anything");
  assert.equal(
    await page.locator(".prose").innerHTML(),
    "<h3>Head</h3><p><strong>bold</strong> <em>slanted</em> <code>code</code> [^4]</p>" +
      '<ul><li>one</li><li>two</li></ul><ol start="3"><li>three</li></ol>' +
      "<blockquote>quoted\n</blockquote><pre>*as is*\n</pre>",
  );
});

inBrowser("a search hit can be fetched", { view }, async ({ page, mock }) => {
  await pick(page, "document_search");
  await send(page, "the dignity of work");
  const [{ data }] = await lastParts(mock);
  const hit = page.locator(".hits > li").nth(1);
  await button(hit, "Fetch").click();
  const { result: task } = await mock.send("document_fetch", data.results[1].id);
  await shows(hit, data.results[1].title, task.artifacts[0].parts[0].text);
});

inBrowser("any account can send, and a refusal is shown", { view, expectedErrors: /40[13]/ }, async ({ page, mock }) => {
  const account = page.locator("#try-form [name=plan]");
  await account.selectOption("mock-pro");
  await page.getByLabel("Name").fill("alice");
  await send(page, "mock:failed-task");
  await shows(result(page), "Task state: failed");
  assert.equal((await lastSent(mock)).account, "mock-pro-alice");

  await account.selectOption("mock-free");
  await send(page, "What is grace?");
  await shows(result(page), "HTTP 403", "Error -32005");
  await account.selectOption("mock-expired");
  await send(page, "What is grace?");
  await shows(result(page), "HTTP 401", "Error -32004");
});

inBrowser("a data part is sent once it is JSON", { view }, async ({ page, mock }) => {
  await pick(page, "saints_of_the_day");
  await page.getByLabel("Send as").selectOption("data");
  await button(page, "Send").click();
  await shows(page.getByRole("status"), "A data part is JSON");
  assert.equal(await lastSent(mock), undefined);
  await send(page, '{"date": "2026-10-04"}');
  await shows(result(page), "2026-10-04", "Francis");
});

inBrowser("Enter sends, and a call that hangs can be given up", { view }, async ({ page }) => {
  await page.getByLabel("Message").fill("mock:hang");
  await page.keyboard.press("Enter");
  await hasFocus(page.getByLabel("Message"));
  await button(page, "Stop waiting").click();
  await shows(result(page), "No reply: you stopped waiting");
});

inBrowser("a card that fails can be read again", { expectedErrors: /502/ }, async ({ page, mock }) => {
  await mock.control("overrides", { when: { endpoint: "card" }, then: { fault: "bad-gateway" }, times: 1 });
  await page.getByRole("link", { name: "Try", exact: true }).click();
  await shows(result(page), "could not be read: HTTP 502");
  await button(page, "Try again").click();
  await shows(page.locator("#skills"), "Catholic Q&A");
});
