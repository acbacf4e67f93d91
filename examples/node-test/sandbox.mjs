import assert from "node:assert/strict";

/**
 * @typedef {object} Sandbox
 * @property {string} url The base URL to give a client.
 * @property {string} a2aUrl
 * @property {string} cardUrl
 * @property {string} token
 * @property {(method: string, path: string, body?: object) => Promise<any>} control
 */

/**
 * Calls the control API of a server or a sandbox.
 * @param {string} base
 * @param {string} method
 * @param {string} path
 * @param {object} [body]
 * @returns {Promise<any>}
 */
async function control(base, method, path, body) {
  const response = await fetch(`${base}/_mock/${path}`, { method, body: JSON.stringify(body) });
  const text = await response.text();
  assert.ok(response.ok, `${method} ${path}: ${text}`);
  return text && JSON.parse(text);
}

/**
 * Wraps a test's body: it gets a sandbox of its own, and fails on an error finding.
 * @param {(sandbox: Sandbox) => Promise<void>} body
 * @param {object} [settings] Such as `now`, `freeze` and `seed`.
 * @returns {(test: { name: string }) => Promise<void>}
 */
export function inSandbox(body, settings = {}) {
  return async ({ name }) => {
    const server = process.env.MAGISTERIUM_BASE_URL;
    assert.ok(server, "set MAGISTERIUM_BASE_URL, or use `magisterium-mock run -- node --test`");
    const sandbox = await control(server, "POST", "sandboxes", { name, ...settings });
    try {
      await body({ ...sandbox, control: control.bind(null, sandbox.url) });
      const { ok, findings } = await control(sandbox.url, "GET", "verdict");
      assert.ok(ok, JSON.stringify(findings, null, 2));
    } finally {
      await control(server, "DELETE", `sandboxes/${sandbox.id}`);
    }
  };
}
