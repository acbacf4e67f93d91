// Takes pictures of every view, to look at and for the docs: node screenshots.js FOLDER

import { join } from "node:path";
import { launch } from "./support/browser.js";
import { Mock } from "./support/mock.js";

const [folder = "."] = process.argv.slice(2);
const LOOKS = {
  light: { viewport: { width: 1360, height: 850 } },
  dark: { viewport: { width: 1360, height: 850 }, colorScheme: "dark" },
  narrow: { viewport: { width: 390, height: 800 } },
};

async function play(mock) {
  const [alice, bob] = [{ token: "mock-pro-alice" }, { token: "mock-enterprise-bob" }];
  const steps = [
    () => fetch(`${mock.url}/.well-known/agent.json`),
    () => mock.send("document_search", "the dignity of work", bob),
    () => mock.send("liturgical_readings", "next Sunday", bob),
    () => mock.send("saints_of_the_day", "mock:failed-task today", bob),
    () => mock.send("catholic_qa", "What does the Church teach about the Real Presence?", alice),
    () => mock.send("catholic_qa", "What is purgatory?", alice),
    () => mock.send("catholic_qa", "What is grace?", alice),
    () => mock.send("catholic_qa", "What is grace?", alice),
  ];
  for (const step of steps) {
    await mock.control("clock", { advanceSeconds: 3 });
    await step();
  }
  await mock.control("overrides", { when: { skill: "document_fetch" }, then: { delayMs: 3000 }, times: 2 });
}

async function consentUrl(mock) {
  const redirect_uri = `${mock.url}/callback`;
  const body = JSON.stringify({ client_name: "Parish app", redirect_uris: [redirect_uri] });
  const init = { method: "POST", headers: { "content-type": "application/json" }, body };
  const { client_id } = await (await fetch(`${mock.url}/auth/oauth/register`, init)).json();
  const query = { response_type: "code", client_id, redirect_uri, code_challenge_method: "S256" };
  return `${mock.url}/auth/oauth/authorize?${new URLSearchParams(query)}&code_challenge=${"a".repeat(43)}`;
}

const browser = await launch();
for (const [look, options] of Object.entries(LOOKS)) {
  const mock = await Mock.start(["--now", "2026-03-19T09:00:00Z", "--freeze", "--seed", "1"]);
  const page = await browser.newPage(options);
  const shoot = async (name, url) => {
    await page.goto(new URL(url, mock.inspectorUrl).href);
    await page.waitForTimeout(1200);
    await page.screenshot({ path: join(folder, `${look}-${name}.png`) });
  };
  try {
    await shoot("empty", "");
    await play(mock);
    const views = { list: "#traffic", answer: "#traffic/6", search: "#traffic/2", finding: "#traffic/8" };
    for (const [name, url] of Object.entries(views)) await shoot(name, url);
    for (const name of ["findings", "faults", "try"]) await shoot(name, `#${name}`);
    await shoot("consent", await consentUrl(mock));
  } finally {
    await page.close();
    await mock.stop();
  }
}
await browser.close();
