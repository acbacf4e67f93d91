import assert from "node:assert/strict";
import { button, inBrowser, otherSite, row, select, shows } from "./support/harness.js";
import { sendBody } from "./support/mock.js";

const MARKUP = `"'><img id=planted src=x onerror=alert(1)>`;
const nothingPlanted = async (page) => assert.equal(await page.locator("#planted, [onerror]").count(), 0);

inBrowser("a client's markup stays text in every view", {}, async ({ page, mock }) => {
  await mock.send("catholic_qa", MARKUP, { headers: { "x-note": MARKUP } });
  await mock.send(MARKUP, "x");
  await mock.call(MARKUP, {});
  await mock.call("tasks/get", { id: MARKUP });
  await mock.post(MARKUP);
  for (const id of [1, 2, 3, 4, 5]) {
    if (id < 5) await shows(row(page, id), MARKUP);
    const detail = await select(page, id);
    await detail.getByText("Headers").click();
    await shows(detail, MARKUP);
    await nothingPlanted(page);
  }

  await mock.sandbox({ name: MARKUP });
  await mock.control("overrides", { when: { textContains: MARKUP }, then: { fault: "hang" } });
  await shows(page.getByLabel("Sandbox"), MARKUP);
  await page.getByRole("link", { name: "Findings" }).click();
  await shows(page.locator("#finding-list"), "<img id=planted");
  await page.getByRole("link", { name: "Faults" }).click();
  await shows(page.locator("#overrides"), MARKUP);
  await nothingPlanted(page);
});

inBrowser("a canned reply makes neither markup nor a script link", {}, async ({ page, mock }) => {
  const citation = { document_title: MARKUP, cited_text: MARKUP, source_url: "javascript:alert(1)" };
  const data = [{ citations: [citation] }, { related_questions: [MARKUP] }, { results: [{ id: MARKUP, title: MARKUP }] }];
  const text = `# ${MARKUP}\n\n[click](javascript:alert) ![picture](x) **${MARKUP}**[^1]`;
  const parts = [{ kind: "text", text }, ...data.map((data) => ({ kind: "data", data }))];
  await mock.control("overrides", { then: { parts } });
  await mock.send("catholic_qa", "x");
  const reply = (await select(page, 1)).locator(".pane").last();
  await button(reply, "Citation 1").click();
  for (const place of [".prose", ".citations .stack", ".chips", ".hits"]) await shows(reply.locator(place), MARKUP);
  assert.equal(await reply.locator("a, img").count(), 0);
});

inBrowser("a reply of any shape can be read", {}, async ({ page, mock }) => {
  const shapes = [{ citations: "odd" }, { citations: [null, "odd"] }, { related_questions: "odd" }, { results: ["odd"] }];
  for (const [index, data] of shapes.entries()) {
    await mock.control("overrides", { then: { parts: [{ kind: "data", data }] }, times: 1 });
    await mock.send("catholic_qa", "x");
    await shows(await select(page, index + 1), '"odd"');
  }
  await mock.send("catholic_qa", "mock:bad-gateway").catch(() => {});
  await shows(await select(page, shapes.length + 1), "HTTP 502", "<html");
});

const violations = /Content Security Policy|Trusted/;
inBrowser("the policy lets no string become markup or style", { expectedErrors: violations }, async ({ page }) => {
  await assert.rejects(page.evaluate(() => (document.body.innerHTML = "<b>")), /TrustedHTML/);
  const directive = await page.evaluate(() => {
    document.head.append(Object.assign(document.createElement("style"), { textContent: "b {}" }));
    return new Promise((resolve) => {
      document.onsecuritypolicyviolation = (event) => event.blockedURI === "inline" && resolve(event.effectiveDirective);
    });
  });
  assert.equal(directive, "style-src-elem");
});

const elsewhere = { view: null, expectedErrors: /CORS|net::ERR_|40[13]/ };
inBrowser("another origin can call the endpoint, but not /_mock", elsewhere, async ({ page, mock, t }) => {
  await page.goto(await otherSite(t));
  const read = (url, init) => page.evaluate(async ([url, init]) => (await fetch(url, init)).json(), [url, init]);
  const { url } = await read(`${mock.url}/.well-known/agent.json`);
  const send = (token) => {
    const headers = { authorization: `Bearer ${token}`, "content-type": "application/json" };
    return read(url, { method: "POST", headers, body: sendBody("document_fetch", "12345") });
  };
  assert.equal((await send("mock-pro")).result.status.state, "completed");
  assert.equal((await send("mock-expired")).error.code, -32004);

  await assert.rejects(read(`${mock.inspectorUrl}requests`), /Failed to fetch/);
  // This needs no preflight, so only the server can stop it.
  const reset = `${mock.inspectorUrl}reset`;
  const [refusal] = await Promise.all([
    page.waitForResponse(reset),
    page.evaluate((url) => void fetch(url, { method: "POST", mode: "no-cors" }).catch(() => {}), reset),
  ]);
  assert.equal(refusal.status(), 403);
  assert.equal((await mock.requests("method=message/send")).length, 2);

  await page.evaluate((url) => location.assign(url), `${mock.url}/_mock`);
  await shows(page.locator("#rows"), "document_fetch");
});
