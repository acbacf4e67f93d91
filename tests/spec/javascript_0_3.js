// @a2a-js/sdk 0.3, with nothing but a token.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import { ClientFactory, TaskNotCancelableError, TaskNotFoundError } from "sdk-0.3/client";

const client = await new ClientFactory().createFromUrl(process.env.MAGISTERIUM_BASE_URL);
const auth = { serviceParameters: { Authorization: `Bearer ${process.env.MAGISTERIUM_TOKEN}` } };

let task;
for (const { skill, text, expected } of JSON.parse(readFileSync(new URL("calls.json", import.meta.url)))) {
  const parts = [{ kind: "text", text }];
  const message = { kind: "message", messageId: crypto.randomUUID(), role: "user", parts, metadata: { skillId: skill } };
  task = await client.sendMessage({ message }, auth);
  assert.equal(task.status.state, "completed");
  assert.ok(JSON.stringify(task.artifacts).includes(expected));
  assert.deepEqual(await client.getTask({ id: task.id }, auth), task);
}

await assert.rejects(client.getTask({ id: "none" }, auth), TaskNotFoundError);
await assert.rejects(client.cancelTask({ id: task.id }, auth), TaskNotCancelableError);
