// Gives each test a mock and a page of its own.

import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { launch } from "./browser.js";
import { Mock } from "./mock.js";

const PATIENCE_MS = 30_000;
const FROZEN = ["--now", "2026-03-19T09:00:00Z", "--freeze"];

const browser = await launch();
after(() => browser.close());

/**
 * The page starts on the inspector, or blank if `view` is null. An exception in it fails the test,
 * as does a console error that `expectedErrors` does not match. A CSP violation is such an error.
 */
export function inBrowser(name, { flags = [], view = "", viewport, expectedErrors }, body) {
  test(name, async (t) => {
    const permissions = ["clipboard-read", "clipboard-write"];
    const context = await browser.newContext({ viewport: viewport ?? { width: 1280, height: 800 }, permissions });
    context.setDefaultTimeout(PATIENCE_MS);
    t.after(() => context.close());
    const mock = await Mock.start([...FROZEN, ...flags]);
    t.after(mock.stop);

    const errors = [];
    context.on("weberror", (error) => errors.push(error.error().stack));
    context.on("console", (message) => {
      if (message.type() === "error" && !expectedErrors?.test(message.text())) errors.push(message.text());
    });
    const page = await context.newPage();
    if (view !== null) await page.goto(`${mock.inspectorUrl}#${view}`);
    await body({ page, mock, t });
    assert.deepEqual(errors, []);
  });
}

/** Serves a blank page on another loopback origin, as a client's own site. */
export async function otherSite(t) {
  const server = createServer((_, reply) => reply.setHeader("content-type", "text/html").end("<title>Client</title>"));
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

/** Runs `check` until it passes. */
export async function eventually(check) {
  for (const deadline = Date.now() + PATIENCE_MS; ; await sleep(25)) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

/** Waits until the element is visible and has all these strings and patterns, white space aside. */
export function shows(locator, ...expected) {
  const spaced = (text) => text.replace(/\s+/g, " ").trim();
  return eventually(async () => {
    await locator.waitFor();
    const text = spaced(await locator.innerText());
    for (const wanted of expected) {
      const found = wanted instanceof RegExp ? wanted.test(text) : text.includes(spaced(wanted));
      assert.ok(found, `${wanted} is not in: ${text.slice(0, 2000)}`);
    }
  });
}

/** Waits until the list has just these requests, in this order. */
export function lists(page, ids) {
  const shown = () => page.locator("#rows a").evaluateAll((links) => links.map((link) => link.hash));
  return eventually(async () => assert.deepEqual(await shown(), ids.map((id) => `#traffic/${id}`)));
}

export const row = (page, id) => page.locator(`#rows [href="#traffic/${id}"]`);
export const button = (within, name) => within.getByRole("button", { name, exact: true });
export const hasFocus = (locator) => locator.and(locator.page().locator(":focus")).waitFor();

export async function select(page, id) {
  await row(page, id).click();
  await shows(page.locator("#detail .facts"), new RegExp(`^#${id} `));
  return page.locator("#detail");
}

/** What `act` puts on the clipboard. */
export async function copied(page, act) {
  await page.evaluate(() => navigator.clipboard.writeText(""));
  await act();
  return eventually(async () => {
    const text = await page.evaluate(() => navigator.clipboard.readText());
    assert.ok(text, "nothing was copied");
    return text;
  });
}
