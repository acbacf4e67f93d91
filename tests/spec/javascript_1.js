// @a2a-js/sdk 1.x, with nothing but a token.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import { ListTasksRequest, SendMessageRequest, TaskState } from "sdk-1";
import { ClientFactory } from "sdk-1/client";
import { TaskNotCancelableError, TaskNotFoundError } from "sdk-1/errors";

const client = await new ClientFactory().createFromUrl(process.env.MAGISTERIUM_BASE_URL);
const auth = { serviceParameters: { Authorization: `Bearer ${process.env.MAGISTERIUM_TOKEN}` } };
const card = await client.getAgentCard();
assert.equal(card.securitySchemes.oauth2.scheme.$case, "oauth2SecurityScheme");

const ids = [];
for (const { skill, text, expected } of JSON.parse(readFileSync(new URL("calls.json", import.meta.url)))) {
  const message = { messageId: crypto.randomUUID(), role: "ROLE_USER", parts: [{ text }], metadata: { skillId: skill } };
  const task = await client.sendMessage(SendMessageRequest.fromJSON({ message }), auth);
  assert.equal(task.status.state, TaskState.TASK_STATE_COMPLETED);
  assert.ok(JSON.stringify(task.artifacts).includes(expected));
  assert.deepEqual(await client.getTask({ id: task.id }, auth), task);
  ids.unshift(task.id);
}

const page = await client.listTasks(ListTasksRequest.fromJSON({}), auth);
assert.deepEqual(page.tasks.map((task) => task.id), ids);
await assert.rejects(client.getTask({ id: "none" }, auth), TaskNotFoundError);
await assert.rejects(client.cancelTask({ id: ids[0] }, auth), TaskNotCancelableError);
