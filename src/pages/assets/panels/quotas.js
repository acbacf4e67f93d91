// The two quotas of each account that has used one, as gauges.

/** @import { Pool, Usage } from "../core/types.js" */
import { control } from "../core/control.js";
import { byId, h, liveList } from "../core/dom.js";
import { counted, duration } from "../core/format.js";
import { poll } from "../core/poll.js";

const MOST_ACCOUNTS = 20;

export function startQuotas() {
  const show = liveList(byId("quotas"), account);
  poll(1000, async () => {
    /** @type {{quotas: Usage[]}} */
    const { quotas } = await control("quotas");
    const hidden = quotas.length - MOST_ACCOUNTS;
    if (hidden > 0) quotas.sort((a, b) => fullness(b) - fullness(a));
    show(quotas.slice(0, MOST_ACCOUNTS));
    const idle = quotas.length ? "" : "None in use. An account with limits shows here once it sends a message.";
    byId("quotas-note").textContent = hidden > 0 ? `And ${counted(hidden, "account")} no fuller.` : idle;
  });
}

/** @param {Usage} usage */
const fullness = (usage) => Math.max(...[usage.default, usage.catholicQa].map((pool) => pool.used / pool.limit));

/** @param {Usage} usage */
function account({ account, catholicQa, default: others }) {
  const name = h("b", { class: "clipped", title: account }, account);
  return h("li", { class: "card" }, name, gauge("catholic_qa", catholicQa), gauge("other skills", others));
}

/**
 * @param {string} name
 * @param {Pool} pool
 */
function gauge(name, { used, limit, retryAfter, recoversAfter }) {
  const wait = retryAfter
    ? `retry in ${duration(retryAfter * 1000)}`
    : used > 0 && `clear in ${duration(recoversAfter * 1000)}`;
  const bar = h("div", {
    class: "gauge",
    role: "meter",
    "aria-label": name,
    "aria-valuenow": used,
    "aria-valuemax": limit,
  });
  bar.style.setProperty("--filled", `${(100 * used) / limit}%`);
  const label = h("div", { class: "spread" }, h("span", {}, `${name} ${used}/${limit}`), h("span", { class: "hint" }, wait));
  return h("div", { class: retryAfter ? "bad" : "accent" }, label, bar);
}
