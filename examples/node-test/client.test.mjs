// magisterium-mock run -- node --test examples/node-test/client.test.mjs
import assert from "node:assert/strict";
import { describe, test } from "node:test";

import { inSandbox } from "./sandbox.mjs";

/** Stands in for your client. */
async function send({ a2aUrl, token }, text, skillId = "catholic_qa") {
  const parts = [{ kind: "text", text }];
  const messageId = crypto.randomUUID();
  const message = { kind: "message", role: "user", messageId, parts, metadata: { skillId } };
  const response = await fetch(a2aUrl, {
    method: "POST",
    headers: { Authorization: `Bearer ${token}`, "Content-Type": "application/json" },
    body: JSON.stringify({ jsonrpc: "2.0", id: 1, method: "message/send", params: { message } }),
  });
  return response.json();
}

describe("tests that run at once share nothing", { concurrency: true }, () => {
  test(
    "today follows the sandbox's clock",
    inSandbox(
      async (mock) => {
        const { result } = await send(mock, "today", "liturgical_readings");
        assert.match(result.artifacts[0].parts[0].text, /Easter/);
      },
      { now: "2026-04-05T09:00:00Z" },
    ),
  );

  test(
    "a rate limit passes with the clock",
    inSandbox(async (mock) => {
      const pro = { ...mock, token: "mock-pro" };
      await send(pro, "What is grace?");
      await send(pro, "What is baptism?");
      const { error } = await send(pro, "What is purgatory?");
      assert.equal(error.code, -32003);

      await mock.control("POST", "clock", { advanceSeconds: error.data.retryAfter });
      const { result } = await send(pro, "What is purgatory?");
      assert.equal(result.status.state, "completed");
    }),
  );

  test(
    "a task can fail",
    inSandbox(async (mock) => {
      await mock.control("POST", "overrides", { then: { fault: "failed-task" }, times: 1 });
      const { result } = await send(mock, "What is grace?");
      assert.equal(result.status.state, "failed");
    }),
  );

  test("a request that breaks the contract fails its test", async (t) => {
    const withoutText = inSandbox(async (mock) => {
      await send(mock, undefined);
    });
    await assert.rejects(withoutText(t), /invalid-request/);
  });
});
