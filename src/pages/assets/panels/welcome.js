// What to do first, shown until a request has come.

/** @import { Profile } from "../core/types.js" */
import { sendRequest } from "../core/a2a.js";
import { byId, fill, h, icon } from "../core/dom.js";
import { a2aUrl, baseUrl, cardUrl, sandboxId } from "../core/place.js";
import { copy } from "../core/prompts.js";
import { curl } from "../render/curl.js";

/** @param {Profile} profile */
export function fillWelcome(profile) {
  const token = sandboxId ? `mock-pro.${sandboxId}` : "mock-pro";
  const addresses = { "Base URL": baseUrl, "Agent card": cardUrl(profile), Endpoint: a2aUrl, "Bearer token": token };
  const entries = Object.entries(addresses).flatMap(([name, value]) => [
    h("dt", {}, name),
    h("dd", { class: "spread" }, h("span", { class: "mono" }, value), copyButton(name, value)),
  ]);
  fill(byId("addresses"), entries);

  const command = curl(a2aUrl, { verb: "POST", ...sendRequest(token, "catholic_qa", { text: "What is purgatory?" }) });
  const title = h("h2", {}, "Or send one from a terminal");
  fill(byId("first-call"), h("header", { class: "spread" }, title, copyButton("command", command)), h("pre", {}, command));
}

/**
 * @param {string} name
 * @param {string} text
 */
function copyButton(name, text) {
  return h("button", { class: "small", "aria-label": `Copy ${name}`, click: () => copy(text) }, icon("copy"), "Copy");
}
