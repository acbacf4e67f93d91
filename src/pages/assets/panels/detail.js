// The selected request, beside its reply.

/** @import { Child } from "../core/dom.js" */
/** @import { Clause, Finding, Recorded } from "../core/types.js" */
import { Refusal, control } from "../core/control.js";
import { byId, fill, h, icon } from "../core/dom.js";
import { duration } from "../core/format.js";
import { serverUrl } from "../core/place.js";
import { copy } from "../core/prompts.js";
import { code } from "../render/code.js";
import { curl } from "../render/curl.js";
import { findingCard } from "../render/finding.js";
import { replyPane } from "../render/reply.js";
import { faultBadge, outcomeBadge, titleOf } from "../render/request.js";

export class Detail {
  #element = byId("detail");
  #clauses;
  /** @type {number | undefined} */
  #id;
  /** @type {Recorded | null | undefined} Null when the journal does not hold it. */
  #request;

  /** @param {Clause[]} clauses */
  constructor(clauses) {
    this.#clauses = clauses;
    this.select(undefined);
  }

  /** @param {number | undefined} id */
  select(id) {
    if (id && id === this.#id) return;
    [this.#id, this.#request] = [id, undefined];
    const keys = [h("kbd", {}, "j"), " and ", h("kbd", {}, "k"), " move through the list."];
    if (!id) fill(this.#element, h("p", { class: "hint" }, "Select a request to see it beside its reply.", h("br"), keys));
  }

  /** Reads the selected request, unless its final state is on show. */
  async update() {
    const [id, shown] = [this.#id, this.#request];
    if (!id || (shown !== undefined && shown?.outcome !== "pending")) return;
    const request = await read(id);
    const { findings = [] } = request?.notes.length ? await control("verdict") : {};
    if (id !== this.#id || (shown && request?.outcome === "pending")) return;
    this.#request = request;
    const gone = h("p", { class: "hint" }, `The journal does not hold request ${id}.`);
    const back = h("a", { id: "back", href: "#traffic" }, "← All requests");
    fill(this.#element, back, request ? this.#view(request, findings) : gone);
    this.#element.scrollTop = 0;
  }

  copyAsCurl() {
    const request = this.#request;
    if (request) copy(curl(serverUrl + request.path.replace(/^\/?/, "/"), request));
  }

  /**
   * @param {Recorded} request
   * @param {Finding[]} findings
   * @returns {Child[]}
   */
  #view(request, findings) {
    const { id, time, account, method, skill, durationMs, notes, reply, status } = request;
    const facts = [`#${id}`, skill && method, account, time, durationMs !== undefined && duration(durationMs)];
    const copyButton = h("button", { click: () => this.copyAsCurl() }, icon("copy"), "Copy as curl");
    const header = h(
      "header",
      {},
      h("div", { class: "spread" }, h("h1", {}, titleOf(request), " ", outcomeBadge(request), " ", faultBadge(request)), copyButton),
      h("p", { class: "facts" }, facts.map((fact) => fact && h("span", {}, fact))),
    );
    const help = notes.map(({ code, text }) => {
      const finding = findings.find((finding) => finding.code === code);
      if (finding) return findingCard({ ...finding, message: text }, this.#clauses);
      return h("p", { class: "callout accent" }, h("b", {}, "Hint: "), text);
    });
    const answer = status ? replyPane(reply ?? "", `HTTP ${status}`) : noReply(request);
    return [header, ...help, h("div", { class: "exchange" }, requestPane(request), answer)];
  }
}

/**
 * @param {number} id
 * @returns {Promise<Recorded | null>}
 */
async function read(id) {
  try {
    return await control(`requests/${id}`);
  } catch (error) {
    if (error instanceof Refusal) return null;
    throw error;
  }
}

/** @param {Recorded} request */
function requestPane({ verb, path, headers = {}, body }) {
  const entries = Object.entries(headers);
  const list = h("dl", { class: "mono" }, entries.flatMap(([name, value]) => [h("dt", {}, name), h("dd", {}, value)]));
  return h(
    "section",
    { class: "card pane" },
    h("header", { class: "spread" }, h("h2", {}, "Request")),
    h(
      "div",
      { class: "stack" },
      h("p", { class: "mono" }, h("b", {}, verb), ` ${path}`),
      h("details", { open: !body }, h("summary", {}, `Headers (${entries.length})`), list),
      body && code(body),
    ),
  );
}

/** @param {Recorded} request */
function noReply({ outcome }) {
  const reasons = new Map([
    ["pending", "The reply has not been sent yet."],
    ["client left", "The client left before the reply was sent."],
  ]);
  return h("p", { class: "callout" }, reasons.get(outcome) ?? "No reply was sent.");
}
