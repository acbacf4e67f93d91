// Calls the control API, and asks for --control-token when the server wants it.

import { byId, find } from "./dom.js";
import { serverUrl } from "./place.js";
import { ask } from "./prompts.js";

const TOKEN_KEY = `control token of ${serverUrl}`;

/** The control API's answer to a call that it will not carry out. */
export class Refusal extends Error {
  /** @param {{error: string, field: string}} problem */
  constructor({ error, field }) {
    super(error);
    this.field = field;
  }
}

/** @type {Promise<void> | undefined} One question serves all the calls that wait for it. */
let question;

/**
 * @param {string} path Relative to `/_mock/`.
 * @param {"GET" | "POST" | "DELETE"} [method]
 * @param {object} [body]
 * @returns {Promise<any>}
 */
export async function control(path, method = "GET", body = undefined) {
  for (;;) {
    const token = sessionStorage.getItem(TOKEN_KEY);
    const headers = new Headers(body && { "Content-Type": "application/json" });
    if (token) headers.set("Authorization", `Bearer ${token}`);
    const response = await fetch(path, { method, headers, body: JSON.stringify(body) });
    if (response.status === 204) return undefined;
    if (response.ok) return response.json();
    if (response.status !== 401) throw new Refusal(await response.json());
    if (token === sessionStorage.getItem(TOKEN_KEY)) await (question ??= askForToken(token));
  }
}

/** @param {string | null} refused */
async function askForToken(refused) {
  const input = find("#token", HTMLInputElement);
  byId("token-refused").hidden = !refused;
  if (await ask("token")) sessionStorage.setItem(TOKEN_KEY, input.value);
  input.value = "";
  question = undefined;
}
