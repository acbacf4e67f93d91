// Copied commands are run by real shells, and the journal shows what they sent.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { button, copied, inBrowser, select, shows } from "./support/harness.js";
import { sendBody } from "./support/mock.js";

const SHELL_TEXT = `'; touch a; ' "$(touch b)" \`touch c\` $HOME !! \\ \\n %s [redacted] > d`;

function run(shell, input, variables) {
  const cwd = mkdtempSync(join(tmpdir(), "inspector-"));
  try {
    const env = { PATH: process.env.PATH, ...variables };
    const output = execFileSync(shell, { input, cwd, env, stdio: "pipe", encoding: "utf8", maxBuffer: Infinity });
    assert.deepEqual(readdirSync(cwd), [], "the client's text ran as a command");
    return output;
  } finally {
    rmSync(cwd, { recursive: true });
  }
}

async function curlOf(page, id) {
  await select(page, id);
  return copied(page, () => button(page, "Copy as curl").click());
}

/** All of a request but the headers that belong to the connection. */
function gist({ verb, path, body, headers }) {
  const kept = Object.entries(headers).filter(([name]) => !/^(connection|content-length|accept-encoding|sec-)/.test(name));
  return { verb, path, body, headers: Object.fromEntries(kept) };
}

inBrowser("the empty state's command gets an answer", {}, async ({ page }) => {
  const command = await copied(page, () => button(page, "Copy command").click());
  assert.equal(JSON.parse(run("sh", command)).result.status.state, "completed");
});

inBrowser("a copied command repeats the request exactly", {}, async ({ page, mock }) => {
  const headers = { "x-note": SHELL_TEXT, "x-empty": "", "x-`a`$b'": "1" };
  const requests = [
    () => mock.send("catholic_qa", `${SHELL_TEXT} é 🕊`, { headers }),
    () => mock.post(`@file\n${SHELL_TEXT}\n`),
    () => mock.post(`-\0\x1b[201~\x03\r\n\t1\u0085${SHELL_TEXT}\\c`),
    () => mock.post(sendBody("document_fetch", "é'".repeat(70_000))),
    () => fetch(mock.a2aUrl, { method: "POST", body: new TextEncoder().encode("no type") }),
    () => fetch(mock.a2aUrl, { method: "POST" }),
    () => fetch(`${mock.url}/it's/$(touch%20e)?a=[1-3]&b={c,d}`, { method: "`ID`" }),
    () => fetch(`${mock.url}/.well-known/agent.json`, { method: "HEAD" }),
  ];
  for (const send of requests) {
    await send();
    const [original] = await mock.requests("limit=1");
    const command = await curlOf(page, original.id);
    assert.doesNotMatch(command, /[^\P{Cc}\n]/u, "a terminal would act on a control character");
    for (const shell of ["sh", "bash"]) run(shell, command);
    const repeats = await mock.requests(`after=${original.id}`);
    assert.deepEqual(repeats.map(gist), [original, original].map(gist));
  }
});

inBrowser("a foreign token is not shown, and the command reads $TOKEN", {}, async ({ page, mock }) => {
  await mock.send("document_fetch", "12345", { token: "someones-own-token-0123456789" });
  const command = await curlOf(page, 1);
  assert.doesNotMatch(command + (await page.content()), /someones-own/);
  assert.equal(JSON.parse(run("sh", command, { TOKEN: "mock-pro" })).result.status.state, "completed");
});

inBrowser("a command copied in a sandbox goes to that sandbox", { view: null }, async ({ page, mock }) => {
  const sandbox = await mock.sandbox({});
  await sandbox.send("document_fetch", "12345");
  await mock.send("document_fetch", "12345", { token: `mock-pro.${sandbox.id}` });
  await page.goto(sandbox.inspectorUrl);
  for (const id of [1, 2]) run("sh", await curlOf(page, id));
  assert.deepEqual([(await sandbox.requests()).length, (await mock.requests()).length], [4, 0]);
});

inBrowser("with no clipboard, the command is offered to copy by hand", {}, async ({ page }) => {
  await page.evaluate(() => delete Navigator.prototype.clipboard);
  await button(page, "Copy command").click();
  await shows(page.getByRole("dialog"), "Copy this by hand");
  assert.match(run("sh", await page.locator("#copy-text").inputValue()), /"completed"/);
});
