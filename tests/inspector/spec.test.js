// The inspector under --profile spec.

import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { button, copied, inBrowser, row, select, shows } from "./support/harness.js";
import { Mock } from "./support/mock.js";

const flags = ["--profile", "spec"];
const call = (mock, method, params) => mock.call(method, params, { headers: { "a2a-version": "1.0" } });

function send(mock, skillId, text) {
  const message = { messageId: randomUUID(), role: "ROLE_USER", parts: [{ text }], metadata: { skillId } };
  return call(mock, "SendMessage", { message });
}

const replyTo = async (page, id) => (await select(page, id)).locator(".pane").last();

inBrowser("1.0 tasks are rendered as 0.3 ones are", { flags }, async ({ page, mock }) => {
  await mock.send("catholic_qa", "What is purgatory?");
  const { task } = (await send(mock, "catholic_qa", "What is purgatory?")).result;
  await call(mock, "GetTask", { id: task.id });
  await shows(row(page, 2), "catholic_qa", "What is purgatory?", "completed");
  await shows(row(page, 3), "GetTask", task.id, "completed");
  const older = await (await replyTo(page, 1)).innerHTML();
  assert.match(older, /Citation 1/);
  for (const id of [2, 3]) assert.equal(await (await replyTo(page, id)).innerHTML(), older);
  assert.match(await copied(page, () => button(page, "Copy as curl").click()), /-H 'a2a-version: 1.0'/);

  await send(mock, "document_search", "Lumen Gentium");
  const hit = (await replyTo(page, 4)).locator(".hits > li").first();
  await button(hit, "Fetch").click();
  await shows(hit, '"author"');
});

inBrowser("1.0 states, errors and lists are readable", { flags }, async ({ page, mock }) => {
  await send(mock, "catholic_qa", "mock:failed-task");
  await shows(await replyTo(page, 1), "Task state: failed");
  const { id } = await mock.control("tasks", { account: "mock-unlimited", state: "working" });
  await call(mock, "CancelTask", { id });
  await shows(await replyTo(page, 2), "Task state: canceled");
  await call(mock, "CancelTask", { id });
  await shows(await replyTo(page, 3), "Error -32002", "google.rpc.ErrorInfo");

  await mock.control("clock", { advanceSeconds: 1 });
  const { task } = (await send(mock, "document_fetch", "12345")).result;
  await call(mock, "ListTasks", { pageSize: 2, includeArtifacts: true });
  const list = await replyTo(page, 5);
  await shows(list, "2 of 3 tasks · more on the next page", `${task.id} completed`);
  await list.getByText(task.id).click();
  await shows(list, "Lumen Gentium");
});

inBrowser("Try speaks either version, and earns no finding", { flags, view: "try" }, async ({ page, mock }) => {
  for (const [version, method] of [["0.3", "message/send"], ["1.0", "SendMessage"]]) {
    await page.getByLabel("A2A version").selectOption(version);
    await Promise.all([page.waitForResponse(mock.a2aUrl), button(page, "Send").click()]);
    await shows(page.locator("#try-result"), "Citations");
    assert.equal((await mock.requests("limit=1"))[0].method, method);
  }
  assert.deepEqual((await mock.control("verdict")).findings, []);
});

inBrowser("a finding cites none of the vendor's clauses", { flags, view: "findings" }, async ({ page, mock }) => {
  await mock.call("SendMessage", {});
  await shows(page.locator("#finding-list"), "unsupported-a2a-version", "Fix: Send A2A-Version: 1.0");
  assert.doesNotMatch(await page.locator("#finding-list").innerText(), /Clause/);
});

inBrowser("the page follows the sandbox's profile", { view: "try" }, async ({ page, mock }) => {
  await shows(page.locator("#profile"), "magisterium");
  await page.locator("#try-form").waitFor();
  assert.equal(await page.getByLabel("A2A version").isVisible(), false);
  const sandbox = await mock.sandbox({ name: "reference", profile: "spec" });
  await page.getByLabel("Sandbox").selectOption({ label: "reference · spec" });
  await shows(page.locator("#profile"), "spec");
  await shows(page.locator("#welcome"), `${sandbox.url}/.well-known/agent-card.json`);
});

inBrowser("the page follows a restart into another profile", { expectedErrors: /net::ERR_/ }, async ({ page, mock, t }) => {
  await shows(page.locator("#profile"), "magisterium");
  await mock.stop();
  t.after((await Mock.start(flags, new URL(mock.url).port)).stop);
  await shows(page.locator("#profile"), "spec");
});
