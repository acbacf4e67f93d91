import assert from "node:assert/strict";
import { button, inBrowser, lists, row, select, shows } from "./support/harness.js";
import { Mock } from "./support/mock.js";

inBrowser("requests appear as they come, newest first", {}, async ({ page, mock }) => {
  await shows(page.locator("#welcome"), "Waiting for the first request", mock.a2aUrl, "/agent.json");
  await mock.send("catholic_qa", "What is purgatory?", { token: "mock-pro-alice" });
  await shows(row(page, 1), "catholic_qa", "mock-pro-alice", "What is purgatory?", "completed", "09:00:00");
  await page.locator("#welcome").waitFor({ state: "hidden" });

  await mock.send("document_search", "grace", { token: "mock-free" });
  await fetch(`${mock.url}/.well-known/agent.json`);
  await lists(page, [3, 2, 1]);
  await shows(row(page, 2), "mock-free", "refused · 403");
  await shows(row(page, 3), "GET /.well-known/agent.json", "ok");
  assert.equal((await mock.requests()).length, 3, "watching adds no traffic");
});

inBrowser("filters narrow the list, and apply to new requests", {}, async ({ page, mock }) => {
  await mock.send("catholic_qa", "What is grace?", { token: "mock-pro-alice" });
  await mock.send("document_search", "grace", { token: "mock-pro-bob" });
  await mock.send("document_search", "mock:failed-task work", { token: "mock-pro-alice" });
  const words = page.getByLabel("Filter requests");

  await words.fill("GRACE");
  await lists(page, [2, 1]);
  await words.fill("grace bob");
  await lists(page, [2]);
  await words.fill("nothing like it");
  await shows(page.locator("#no-rows"), "No request matches");
  await words.clear();

  await page.getByLabel("Filter by account").selectOption("mock-pro-alice");
  await lists(page, [3, 1]);
  await page.getByLabel("Problems").check();
  await lists(page, [3]);
  await page.getByLabel("Problems").uncheck();
  await page.getByLabel("Filter by skill").selectOption("catholic_qa");
  await lists(page, [1]);
  await mock.send("catholic_qa", "What is hope?", { token: "mock-pro-bob" });
  await mock.send("catholic_qa", "What is hope?", { token: "mock-pro-alice" });
  await lists(page, [5, 1]);
});

inBrowser("a pause holds the list still and counts what it misses", {}, async ({ page, mock }) => {
  await mock.send("document_fetch", "12345");
  await lists(page, [1]);
  await button(page, "Pause").click();
  await mock.send("document_fetch", "12345");
  await shows(page.locator("#range"), "1 new");
  await lists(page, [1]);
  await button(page, "Resume").click();
  await lists(page, [2, 1]);
});

inBrowser("a request is shown beside its reply, at a URL of its own", {}, async ({ page, mock }) => {
  const reply = await mock.send("document_fetch", "12345", { headers: { "x-trace": "t-1" } });
  await select(page, 1);
  await page.reload();
  const [request, answer] = [0, 1].map((index) => page.locator("#detail .pane").nth(index));
  await request.getByText("Headers").click();
  await shows(request, "POST /api/v1/a2a", "x-trace t-1", '"text": "12345"');
  await shows(answer, "HTTP 200", "Lumen Gentium");
  const [left, right] = [await request.boundingBox(), await answer.boundingBox()];
  assert.ok(left.y === right.y && left.x + left.width <= right.x);

  await button(answer, "JSON").click();
  assert.deepEqual(JSON.parse(await answer.locator("pre").innerText()), reply);
});

inBrowser("a finding comes with its fix, and leads to its requests", {}, async ({ page, mock }) => {
  await mock.call("message/stream", {});
  const [{ code, clause, fix }] = (await mock.control("verdict")).findings;
  const expected = [`error ${code}`, `Fix: ${fix.replaceAll("`", "")}`, `Clause ${clause}`];
  await shows(row(page, 1), "unsupported-capability");

  await page.getByRole("link", { name: "Findings 1" }).click();
  await shows(page.locator("#findings-view"), "verdict fails", ...expected);
  await page.locator("#finding-list").getByRole("link", { name: "#1" }).click();
  await shows(page.locator("#detail"), "Error -32601", ...expected);
});

inBrowser("a pending request is followed to its end", {}, async ({ page, mock }) => {
  const client = new AbortController();
  const call = mock.send("catholic_qa", "mock:hang", client).catch(() => {});
  await shows(await select(page, 1), "pending", "has not been sent yet");
  await mock.send("document_fetch", "12345");
  await lists(page, [2, 1]);
  client.abort();
  await call;
  await shows(row(page, 1), "client left");
  await shows(page.locator("#detail"), "The client left");
});

inBrowser("a request that is gone says so", { view: "traffic/9", expectedErrors: /404/ }, async ({ page, mock }) => {
  await mock.send("document_fetch", "12345");
  await shows(page.locator("#detail"), "does not hold request 9");
});

inBrowser("the page outlives a restart of the server", { expectedErrors: /net::ERR_/ }, async ({ page, mock, t }) => {
  await mock.send("document_search", "before");
  await shows(await select(page, 1), "before");
  await mock.stop();
  await shows(page.getByRole("alert"), "Cannot reach the mock");

  const again = await Mock.start([], new URL(mock.url).port);
  t.after(again.stop);
  await again.send("document_search", "afterwards");
  await shows(row(page, 1), "afterwards");
  await shows(page.locator("#detail"), "Select a request");
  await page.locator("#offline").waitFor({ state: "hidden" });
});
