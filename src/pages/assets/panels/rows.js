// One page of requests, newest first.

/** @import { Finding, Recorded } from "../core/types.js" */
import { byId, h, icon, liveList } from "../core/dom.js";
import { dotted, timeOfDay } from "../core/format.js";
import { toneOfSeverity } from "../render/finding.js";
import { faultBadge, outcomeBadge, titleOf } from "../render/request.js";

/** @typedef {{request: Recorded, flags: {code: string, tone: string}[]}} Row */

export class Rows {
  #list = byId("rows");
  #show = liveList(this.#list, row);

  constructor() {
    this.#list.addEventListener("keydown", (event) => {
      const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
      if (!step) return;
      event.preventDefault();
      this.move(step);
    });
  }

  /**
   * @param {Recorded[]} requests
   * @param {Finding[]} findings They know how severe each code is.
   * @param {number | undefined} selected
   */
  show(requests, findings, selected) {
    const flag = (/** @type {string} */ code) => ({
      code,
      tone: toneOfSeverity(findings.find((finding) => finding.code === code)?.severity),
    });
    this.#show(
      requests.map((request) => ({ request, flags: request.notes.flatMap((note) => note.code ?? []).map(flag) })),
    );
    // The list is one stop for the Tab key; arrows move within it.
    const current = requests.findIndex((request) => request.id === selected);
    this.#links().forEach((link, index) => {
      link.ariaCurrent = index === current ? "true" : null;
      link.tabIndex = index === Math.max(current, 0) ? 0 : -1;
    });
  }

  /** @param {number} step Selects the row that is this far down from the selected one. */
  move(step) {
    const links = this.#links();
    const current = links.findIndex((link) => link.hash === location.hash);
    const next = links[current < 0 ? 0 : current + step];
    next?.focus();
    if (next) location.replace(next.hash);
  }

  scrollToTop() {
    this.#list.scrollTop = 0;
  }

  #links() {
    return [...this.#list.querySelectorAll("a")];
  }
}

/** @param {Row} row */
function row({ request, flags }) {
  const { id, time, account, input, refusal } = request;
  const gist = input ?? refusal;
  const badges = [faultBadge(request), ...flags.map(({ code, tone }) => h("span", { class: `badge ${tone}` }, icon("flag"), code))];
  const link = h(
    "a",
    { href: `#traffic/${id}` },
    h("div", { class: "spread" }, h("b", { class: "clipped" }, titleOf(request)), outcomeBadge(request)),
    gist && h("div", { class: "clipped" }, gist),
    h(
      "div",
      { class: "spread hint" },
      h("span", { class: "clipped" }, dotted(`#${id}`, account)),
      h("time", { datetime: time }, timeOfDay(time)),
    ),
    badges.some(Boolean) && h("div", { class: "chips" }, badges),
  );
  return h("li", {}, link);
}
