import assert from "node:assert/strict";
import { createHash, randomBytes } from "node:crypto";
import { button, inBrowser, otherSite, shows } from "./support/harness.js";

const view = null;

/** Registers a client from its own site, as one in a browser would, and opens the consent page. */
async function signIn({ page, mock, t }, client_name, changes) {
  const site = await otherSite(t);
  await page.goto(site);
  const read = (url, init) => page.evaluate(async ([url, init]) => (await fetch(url, init)).json(), [url, init]);
  const post = (url, type, body) => read(url, { method: "POST", headers: { "content-type": type }, body });
  const server = await read(`${mock.url}/.well-known/oauth-authorization-server`);
  const redirect_uri = `${site}/callback`;
  const registration = JSON.stringify({ client_name, redirect_uris: [redirect_uri] });
  const { client_id } = await post(server.registration_endpoint, "application/json", registration);

  const code_verifier = randomBytes(32).toString("base64url");
  const code_challenge = createHash("sha256").update(code_verifier).digest("base64url");
  const query = { response_type: "code", client_id, redirect_uri, code_challenge, code_challenge_method: "S256" };
  await page.goto(`${server.authorization_endpoint}?${new URLSearchParams({ ...query, state: "s", ...changes })}`);
  return {
    async answer() {
      await page.waitForURL(`${redirect_uri}?*`);
      return Object.fromEntries(new URL(page.url()).searchParams);
    },
    redeem(code) {
      const form = new URLSearchParams({ grant_type: "authorization_code", client_id, redirect_uri, code, code_verifier });
      return post(server.token_endpoint, "application/x-www-form-urlencoded", `${form}`);
    },
  };
}

inBrowser("consent gives a token for the chosen account", { view }, async (given) => {
  const { page, mock } = given;
  const client = await signIn(given, "Parish app");
  await shows(page.getByRole("main"), "Parish app asks for");
  await page.getByLabel("mock-enterprise").check();
  await page.getByLabel("Name").fill("alice");
  await page.keyboard.press("Enter");
  const { code, state } = await client.answer();
  assert.equal(state, "s");

  const { access_token: token } = await client.redeem(code);
  assert.ok((await mock.send("document_fetch", "12345", { token })).result);
  assert.equal((await mock.requests("limit=1"))[0].account, "mock-enterprise-alice");
  assert.deepEqual((await mock.control("verdict")).findings, []);
});

inBrowser("a client's name stays text, and Deny tells the client", { view }, async (given) => {
  const name = "<img src=x onerror=alert(1)>";
  const client = await signIn(given, name);
  await shows(given.page.getByRole("main"), name);
  await button(given.page, "Deny").click();
  const { error, code } = await client.answer();
  assert.deepEqual([error, code], ["access_denied", undefined]);
});

inBrowser("an unregistered redirect URI gets an error page", { view, expectedErrors: /400/ }, async (given) => {
  await signIn(given, "Parish app", { redirect_uri: `${given.mock.url}/elsewhere` });
  await shows(given.page.getByRole("main"), "Sign-in refused", "redirect_uri");
});
