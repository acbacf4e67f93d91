// Asks Magisterium AI, or its mock, with @a2a-js/sdk 1.x. Usage: node ask.js [TEXT [SKILL]]

import { setTimeout as sleep } from "node:timers/promises";
import { SendMessageRequest, TaskState } from "@a2a-js/sdk";
import { ClientFactory, DefaultAgentCardResolver, JsonRpcTransportFactory } from "@a2a-js/sdk/client";
import { isJsonRpcError } from "@a2a-js/sdk/errors";

/** @import { Task } from "@a2a-js/sdk" */
/** @import { Client } from "@a2a-js/sdk/client" */

const BASE_URL = process.env.MAGISTERIUM_BASE_URL ?? "http://127.0.0.1:8080";
const TOKEN = process.env.MAGISTERIUM_TOKEN ?? "mock-pro";
const QUESTION = "What does the Church teach about the Real Presence?";
const RATE_LIMITED = -32003;

/** @returns {Promise<Client>} */
async function connect() {
  const options = { legacyCompat: { enabled: true } };
  // The SDK looks for agent-card.json, cuts BASE_URL's path, and refuses a card that says 0.2.6.
  const resolver = new DefaultAgentCardResolver(options);
  const card = await resolver.resolve(BASE_URL, `${BASE_URL}/.well-known/agent.json`);
  card.supportedInterfaces[0].protocolVersion = "0.3";
  const transports = [new JsonRpcTransportFactory(options)];
  return new ClientFactory({ transports }).createFromAgentCard(card);
}

/**
 * @param {Client} client
 * @param {string} text
 * @param {string} skillId
 * @returns {Promise<Task>}
 */
async function ask(client, text, skillId, retries = 2) {
  const request = SendMessageRequest.fromJSON({
    message: { messageId: crypto.randomUUID(), role: "ROLE_USER", parts: [{ text }], metadata: { skillId } },
  });
  try {
    const task = await client.sendMessage(request, {
      serviceParameters: { Authorization: `Bearer ${TOKEN}` },
      signal: AbortSignal.timeout(120_000), // An answer can take over a minute.
    });
    return /** @type {Task} */ (task);
  } catch (error) {
    // The service gives A2A's error codes other meanings, so the class misleads: a 429 is a
    // PushNotificationNotSupportedError. Go by the code and the message.
    if (!(isJsonRpcError(error) && error.envelopeCode === RATE_LIMITED && retries)) throw error;
    const { retryAfter } = /** @type {{ retryAfter: number }} */ (error.data);
    console.error(`Rate limited: waiting ${retryAfter} s`);
    await sleep(retryAfter * 1000);
    return ask(client, text, skillId, retries - 1);
  }
}

try {
  const [text = QUESTION, skillId = "catholic_qa"] = process.argv.slice(2);
  const { status, artifacts } = await ask(await connect(), text, skillId);

  // A failed task throws nothing.
  if (status?.state !== TaskState.TASK_STATE_COMPLETED) {
    throw new Error(`The task failed: ${status?.message?.parts[0]?.content?.value}`);
  }
  for (const { content } of artifacts.flatMap((artifact) => artifact.parts)) {
    if (content?.$case === "text") console.log(content.value);
    if (content?.$case === "data") console.log(JSON.stringify(content.value, null, 2));
  }
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
}
