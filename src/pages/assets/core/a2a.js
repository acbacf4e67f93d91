// The inspector as an A2A client.

import { a2aUrl } from "./place.js";

/** It has no quota, so the inspector's own calls take nothing from a client's. */
export const SPARE_ACCOUNT = "mock-unlimited";

/** @typedef {{kind: "text", text: string} | {kind: "data", data: unknown}} Part */

/**
 * @param {string} skillId
 * @param {Part} part
 * @param {string} messageId
 */
export function sendBody(skillId, part, messageId) {
  const message = { kind: "message", role: "user", messageId, parts: [part], metadata: { skillId } };
  return JSON.stringify({ jsonrpc: "2.0", id: 1, method: "message/send", params: { message } });
}

/** @param {string} token */
export const sendHeaders = (token) => ({
  authorization: `Bearer ${token}`,
  "content-type": "application/json",
});

// Not `crypto.randomUUID`, which a page over plain HTTP lacks.
export const newMessageId = () => `inspector-${crypto.getRandomValues(new BigUint64Array(1))}`;

/**
 * @param {string} token
 * @param {string} skillId
 * @param {Part} part
 * @param {AbortSignal} [signal]
 */
export async function send(token, skillId, part, signal) {
  const started = performance.now();
  const body = sendBody(skillId, part, newMessageId());
  const response = await fetch(a2aUrl, { method: "POST", headers: sendHeaders(token), body, signal });
  const text = await response.text();
  return { status: response.status, text, durationMs: performance.now() - started };
}
