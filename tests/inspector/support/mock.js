// A running mock, as a client and as a test see it.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { createInterface } from "node:readline";

export class Mock {
  constructor(url, stop) {
    Object.assign(this, { url, stop, a2aUrl: `${url}/api/v1/a2a`, inspectorUrl: `${url}/_mock/` });
  }

  static async start(flags = [], port = 0) {
    const server = spawn("magisterium-mock", ["serve", "--port", port, "--quiet", ...flags]);
    const closed = new Promise((resolve) => server.on("close", resolve));
    let log = "";
    server.stderr.on("data", (text) => (log += text));
    for await (const line of createInterface(server.stdout)) {
      return new Mock(line.replace("listening on ", ""), () => (server.kill(), closed));
    }
    await closed;
    throw new Error(`the mock did not start: ${log}`);
  }

  /** A GET, or a POST if there is a body. */
  async control(path, body, method = body ? "POST" : "GET") {
    const response = await fetch(this.inspectorUrl + path, { method, body: JSON.stringify(body) });
    const text = await response.text();
    assert.ok(response.ok, text);
    return text && JSON.parse(text);
  }

  async sandbox(settings) {
    const { id, url } = await this.control("sandboxes", settings);
    return Object.assign(new Mock(url, () => this.control(`sandboxes/${id}`, undefined, "DELETE")), { id });
  }

  async requests(query = "") {
    return (await this.control(`requests?${query}`)).requests;
  }

  async post(body, { token = "mock-unlimited", headers, signal } = {}) {
    headers = { authorization: `Bearer ${token}`, "content-type": "application/json", ...headers };
    const response = await fetch(this.a2aUrl, { method: "POST", headers, body, signal });
    return response.json();
  }

  call(method, params, options) {
    return this.post(JSON.stringify({ jsonrpc: "2.0", id: 1, method, params }), options);
  }

  send(skillId, text, options) {
    return this.post(sendBody(skillId, text), options);
  }
}

export function sendBody(skillId, text) {
  const parts = [{ kind: "text", text }];
  const message = { kind: "message", role: "user", messageId: randomUUID(), parts, metadata: { skillId } };
  return JSON.stringify({ jsonrpc: "2.0", id: 1, method: "message/send", params: { message } });
}
