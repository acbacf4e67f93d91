import assert from "node:assert/strict";
import { button, eventually, inBrowser, lists, row, select, shows } from "./support/harness.js";

const view = "faults";

inBrowser("gauges show both quotas, and recover with the clock", {}, async ({ page, mock }) => {
  const token = "mock-pro-alice";
  await mock.send("catholic_qa", "What is grace?", { token });
  await mock.control("clock", { advanceSeconds: 20 });
  await mock.send("catholic_qa", "What is hope?", { token });
  await mock.send("document_search", "hope", { token });
  const quotas = page.locator("#quotas");
  await shows(quotas, token, "catholic_qa 2/2 retry in 40 s", "other skills 1/15 clear in 60 s");
  const levels = await page.getByRole("meter").evaluateAll((all) => all.map((m) => [m.ariaValueNow, m.ariaValueMax]));
  assert.deepEqual(levels, [["2", "2"], ["1", "15"]]);

  await button(page, "+1 min").click();
  await shows(page.locator("#quotas-note"), "None in use");
  assert.equal(await page.getByRole("meter").count(), 0);
});

inBrowser("the clock is advanced, set and let run", {}, async ({ page, mock }) => {
  const clock = page.locator("#clock");
  await shows(clock, "frozen", "09:00:00 UTC", "19 March 2026");
  for (const step of ["+1 min", "+1 hour", "+1 day"]) await button(page, step).click();
  await shows(clock, "10:01:00 UTC", "20 March 2026");

  await button(page, "Set…").click();
  await page.getByLabel("Time, in UTC").fill("2026-12-25T06:30:15");
  await button(page, "Set").click();
  await shows(clock, "06:30:15 UTC", "25 December 2026");
  assert.equal((await mock.control("clock")).now, "2026-12-25T06:30:15.000Z");

  await button(page, "Unfreeze").click();
  await button(page, "Freeze").waitFor();
  assert.equal((await mock.control("clock")).frozen, false);
});

inBrowser("the picker describes and adds every fault", { view }, async ({ page, mock }) => {
  const faults = (await mock.control("openapi.json")).components.schemas.Fault.enum;
  for (const fault of faults) {
    await shows(page.locator(`#fault-list label:has([value=${fault}]) small`), /\w/);
    await page.locator(`#fault-list [value=${fault}]`).check();
    await Promise.all([
      page.waitForResponse((response) => response.request().method() === "POST"),
      button(page, "Add override").click(),
    ]);
  }
  assert.deepEqual((await mock.control("overrides")).overrides.map(({ then }) => then.fault), faults);
});

inBrowser("a fault from the picker meets the requests that it names", { view }, async ({ page, mock }) => {
  const form = page.locator("#fault-form");
  await form.getByLabel("rate-limited").check();
  const fields = { Skill: "document_search", Account: "mock-pro", "Text contains": "x", Times: "2", retryAfter: "30" };
  for (const [name, value] of Object.entries(fields)) await form.getByLabel(new RegExp(`^${name}`)).fill(value);
  await button(page, "Add override").click();
  await shows(page.locator("#overrides"), "rate-limited · retry after 30 s", "skill: document_search", "0 of 2");

  assert.ok((await mock.send("document_search", "x")).result);
  assert.equal((await mock.send("document_search", "x", { token: "mock-pro" })).error.data.retryAfter, 30);
  await shows(page.locator("#overrides"), "1 of 2");
  await page.getByRole("link", { name: "Traffic" }).click();
  await shows(row(page, 2), "refused · 429", "rate-limited");
});

inBrowser("an override that the server refuses says why", { view, expectedErrors: /400/ }, async ({ page }) => {
  await page.locator("#fault-form").getByLabel("Account").fill("nobody");
  await button(page, "Add override").click();
  await shows(page.getByRole("status"), "when.account");
});

inBrowser("overrides are removed singly or all at once", { view }, async ({ page, mock }) => {
  for (const then of [{ fault: "hang" }, { delayMs: 1500 }, { parts: [{ kind: "text", text: "Yes." }] }]) {
    await mock.control("overrides", { then });
  }
  const left = async () => (await mock.control("overrides")).overrides.map(({ id }) => id);
  await shows(page.locator("#overrides"), "hang", "delay of 1.5 s", "canned reply");
  await button(page, "Remove override 2").click();
  await eventually(async () => assert.deepEqual(await left(), [1, 3]));
  await button(page, "Remove all").click();
  await page.locator("#active").waitFor({ state: "hidden" });
  assert.deepEqual(await left(), []);
});

inBrowser("reset asks first, then empties the page", {}, async ({ page, mock }) => {
  await mock.send("no_such_skill", "x");
  await select(page, 1);
  await button(page, "Reset…").click();
  await button(page, "Cancel").click();
  await mock.send("document_search", "grace", { token: "mock-pro" });
  await lists(page, [2, 1]);

  await button(page, "Reset…").click();
  await button(page, "Reset").click();
  await shows(page.locator("#welcome"), "Waiting for the first request");
  await shows(page.getByRole("navigation"), /^Traffic Findings Try Faults$/);
  await mock.send("document_search", "afresh");
  await shows(await select(page, 1), "afresh");
});

inBrowser("the switcher moves between sandboxes", { expectedErrors: /404/ }, async ({ page, mock }) => {
  const sandbox = await mock.sandbox({ name: "test_easter", now: "2026-04-05T07:00:00Z" });
  await mock.send("document_search", "outside");
  await sandbox.send("document_search", "inside");
  await page.getByLabel("Sandbox").selectOption({ label: "test_easter" });
  await page.waitForURL(sandbox.inspectorUrl);
  await shows(row(page, 1), "inside");
  await button(page, "+1 day").click();
  await shows(page.locator("#clock"), "6 April 2026");
  assert.match((await mock.control("clock")).now, /^2026-03-19/);

  await sandbox.stop();
  await page.getByRole("link", { name: "Open the default one" }).click();
  await shows(row(page, 1), "outside");
});

const guarded = { flags: ["--control-token", "open-sesame"], expectedErrors: /401/ };
inBrowser("--control-token is asked for once, and goes only to /_mock", guarded, async ({ page, mock }) => {
  const carriers = [];
  page.on("request", (request) => {
    if (JSON.stringify([request.url(), request.headers()]).includes("open-sesame")) carriers.push(request.url());
  });
  await mock.send("document_search", "private");
  const unlock = async (token) => {
    await page.getByLabel("Control token", { exact: true }).fill(token);
    await button(page, "Unlock").click();
  };
  await unlock("wrong");
  await shows(page.getByRole("dialog"), "The server refused that token");
  await lists(page, []);
  await unlock("open-sesame");
  await shows(row(page, 1), "private");

  await page.reload();
  await page.getByRole("link", { name: "Try", exact: true }).click();
  await button(page, "Send").click();
  await shows(page.locator("#try-result"), "HTTP 200");
  assert.ok(carriers.length > 0);
  assert.deepEqual(carriers.filter((url) => !url.startsWith(mock.inspectorUrl)), []);
});
