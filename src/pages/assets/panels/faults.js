// The fault picker, and the active overrides.

/** @import { Override } from "../core/types.js" */
import { control } from "../core/control.js";
import { byId, fill, find, h, liveList, onSubmit, values } from "../core/dom.js";
import { dotted, duration, grouped } from "../core/format.js";
import { change, poll } from "../core/poll.js";
import { toast } from "../core/prompts.js";

const MOST_OVERRIDES = 100;

/** @type {Record<string, string>} openapi.json names the faults, but has no word on each. */
const ABOUT = {
  "failed-task": "The skill throws, and the task fails",
  "internal-error": "Error -32603",
  "rate-limited": "HTTP 429, with a time to wait",
  unauthorized: "HTTP 401: the token is refused",
  "plan-required": "HTTP 403: a paid plan is needed",
  hang: "No reply until the client gives up",
  reset: "The connection is reset",
  "empty-reply": "The connection closes unanswered",
  truncated: "The body stops halfway",
  "malformed-json": "The body is not JSON",
  "bad-gateway": "A proxy's HTML, with HTTP 502",
  redirect: "HTTP 308, to a URL that works",
  "wrong-id": "The reply has another id",
  "null-fields": "Absent fields come as null",
  "no-citations": "An answer has no citations part",
  "sparse-citations": "Citations have only four fields",
  "dangling-search-id": "The first hit cannot be fetched",
  "": "A slow reply, and no fault",
};

/** @param {{Fault: {enum: string[]}, Endpoint: {enum: string[]}}} schemas From openapi.json. */
export function startFaults({ Fault, Endpoint }) {
  const form = find("#fault-form", HTMLFormElement);
  fill(byId("fault-list"), [...Fault.enum, ""].map(choice));
  fill(find("[name=endpoint]", HTMLSelectElement), Endpoint.enum.map((name) => h("option", {}, name)));
  form.addEventListener("change", () => {
    const { fault } = values(form);
    find("[name=retryAfter]", HTMLInputElement).disabled = fault !== "rate-limited";
    find("[name=delayMs]", HTMLInputElement).required = !fault;
  });
  onSubmit(form, async (fields) => {
    if (await change("overrides", "POST", ruleFrom(fields))) toast("Override added");
  });
  byId("clear-overrides").addEventListener("click", () => change("overrides", "DELETE"));

  const show = liveList(byId("overrides"), row);
  poll(1000, async () => {
    /** @type {{overrides: Override[]}} */
    const { overrides } = await control("overrides");
    show(overrides.slice(0, MOST_OVERRIDES));
    byId("active").hidden = overrides.length === 0;
    byId("faults-count").textContent = overrides.length ? grouped(overrides.length) : "";
  });
}

/**
 * @param {string} fault
 * @param {number} index
 */
function choice(fault, index) {
  const input = h("input", { type: "radio", name: "fault", value: fault, checked: index === 0 });
  return h("label", { class: "choice" }, input, h("b", {}, fault || "delay only"), h("small", {}, ABOUT[fault]));
}

/** @param {Record<string, string>} fields */
function ruleFrom(fields) {
  const filled = Object.fromEntries(Object.entries(fields).filter(([, value]) => value));
  const { fault, delayMs, retryAfter, times, ...when } = filled;
  const number = (/** @type {string | undefined} */ text) => text && Number(text);
  return { when, then: { fault, delayMs: number(delayMs), retryAfter: number(retryAfter) }, times: number(times) };
}

/** @param {Override} override */
function row({ id, when, then, applied, times, after, probability }) {
  const effect = dotted(
    then.fault,
    then.parts && "canned reply",
    then.retryAfter && `retry after ${then.retryAfter} s`,
    then.delayMs && `delay of ${duration(then.delayMs)}`,
  );
  const terms = dotted(
    ...Object.entries(when).map(([name, value]) => value && `${name}: ${value}`),
    after && `lets ${after} through first`,
    typeof probability === "number" && `probability ${probability}`,
    `applied ${applied} of ${times ?? "any number"}`,
  );
  const click = () => change(`overrides/${id}`, "DELETE");
  return h(
    "li",
    { class: "spread" },
    h("div", {}, h("b", {}, effect || "no change"), h("p", { class: "hint" }, terms)),
    h("button", { class: "small", "aria-label": `Remove override ${id}`, click }, "Remove"),
  );
}
