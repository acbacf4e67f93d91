// The inspector as an A2A client.

import { a2aUrl } from "./place.js";

/** It has no quota, so the inspector's own calls take nothing from a client's. */
export const SPARE_ACCOUNT = "mock-unlimited";

/** @typedef {{text: string} | {data: unknown}} Part */
/** @typedef {{headers: Record<string, string>, body: string}} A2aRequest */

/**
 * @param {string} token
 * @param {string} skillId
 * @param {Part} part
 * @param {string} [version] All but 1.0 share a form that both profiles take.
 * @returns {A2aRequest}
 */
export function sendRequest(token, skillId, part, version) {
  const isNewer = version === "1.0";
  // Not `crypto.randomUUID`, which a page over plain HTTP lacks.
  const messageId = `inspector-${crypto.getRandomValues(new BigUint64Array(1))}`;
  const content = isNewer
    ? { role: "ROLE_USER", parts: [part] }
    : { kind: "message", role: "user", parts: [{ kind: "text" in part ? "text" : "data", ...part }] };
  const params = { message: { messageId, ...content, metadata: { skillId } } };
  const headers = { authorization: `Bearer ${token}`, "content-type": "application/json" };
  return {
    headers: isNewer ? { ...headers, "a2a-version": version } : headers,
    body: JSON.stringify({ jsonrpc: "2.0", id: 1, method: isNewer ? "SendMessage" : "message/send", params }),
  };
}

/**
 * @param {A2aRequest} request
 * @param {AbortSignal} [signal]
 */
export async function send(request, signal) {
  const started = performance.now();
  const response = await fetch(a2aUrl, { method: "POST", ...request, signal });
  const text = await response.text();
  return { status: response.status, text, durationMs: performance.now() - started };
}
