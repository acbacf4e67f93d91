// The verdict: its view, and the counts beside the links to Traffic and Findings.

/** @import { Clause, Finding, Verdict } from "../core/types.js" */
import { control } from "../core/control.js";
import { byId, h, icon, liveList } from "../core/dom.js";
import { counted, grouped } from "../core/format.js";
import { poll } from "../core/poll.js";
import { findingCard } from "../render/finding.js";

/**
 * @param {Clause[]} clauses
 * @param {(verdict: Verdict) => void} onVerdict
 */
export function startFindings(clauses, onVerdict) {
  const show = liveList(byId("finding-list"), (/** @type {Finding | null} */ finding) =>
    finding ? findingCard(finding, clauses, examples(finding)) : allClear(),
  );
  poll(1000, async () => {
    /** @type {Verdict} */
    const verdict = await control("verdict");
    const { ok, requests, findings } = verdict;
    show(findings.length ? findings : [null]);
    setBadge("verdict", ok ? "verdict passes" : "verdict fails", ok ? "good" : "bad");
    setBadge("findings-count", findings.length ? `${findings.length}` : "", ok ? "warn" : "bad");
    setBadge("traffic-count", requests ? grouped(requests) : "", "");
    onVerdict(verdict);
  });
}

/**
 * @param {string} id
 * @param {string} textContent
 * @param {string} tone
 */
function setBadge(id, textContent, tone) {
  Object.assign(byId(id), { textContent, className: `badge ${tone}` });
}

/** @param {Finding} finding */
function examples({ count, requests }) {
  const links = requests.map((id) => h("a", { href: `#traffic/${id}` }, `#${id}`));
  return h("p", { class: "chips hint" }, `In ${counted(count, "request")}:`, links, count > requests.length && "…");
}

function allClear() {
  const hint = h("p", { class: "hint" }, "A client's mistakes will be listed here, each with its fix.");
  return h("div", { class: "card all-clear" }, icon("check"), h("h2", {}, "No findings"), hint);
}
