// A JSON-RPC reply as a person would read it, in the shape of A2A 0.x or 1.0.

/** @import { Child } from "../core/dom.js" */
import { SPARE_ACCOUNT, send, sendRequest } from "../core/a2a.js";
import { fill, h } from "../core/dom.js";
import { counted, dotted } from "../core/format.js";
import { code, isAffordable, parseJson } from "./code.js";
import { few, partViews } from "./parts.js";

/**
 * A card with the reply, readable where it can be, and a switch to its JSON.
 * @param {string} text
 * @param {string} [facts]
 */
export function replyPane(text, facts) {
  const [body, choices] = [h("div", { class: "stack" }), h("div", { class: "switch" })];
  const readable = rendered(text);
  const views = { Rendered: () => readable, JSON: () => code(text) };
  const buttons = Object.entries(views).map(([label, view]) => {
    const click = () => {
      for (const other of buttons) other.ariaPressed = String(other === button);
      fill(body, view());
    };
    const button = h("button", { class: "small", click }, label);
    return button;
  });
  if (readable) {
    fill(choices, buttons);
    buttons[0]?.click();
  } else {
    fill(body, text ? code(text) : h("p", { class: "hint" }, "No body."));
  }
  const title = h("h2", {}, "Reply ", h("span", { class: "badge" }, facts));
  return h("section", { class: "card pane" }, h("header", { class: "spread" }, title, choices), body);
}

/** @param {string} text */
function rendered(text) {
  const { result, error } = parseJson(text) ?? {};
  return attempt(() => {
    if (error) return [refusal(error)];
    return result.tasks ? taskList(result) : taskView(result.task ?? result);
  });
}

/**
 * A reply may hold anything under a familiar key. One that makes no view is left to its JSON.
 * @param {() => Child[]} view
 */
function attempt(view) {
  try {
    const element = h("div", { class: "stack" }, view());
    return isAffordable(element) ? element : undefined;
  } catch {
    return undefined;
  }
}

/** @param {{code: number, message: string, data?: unknown}} error */
function refusal({ code: number, message, data }) {
  const title = h("b", {}, `Error ${number}`);
  const details = data ? code(JSON.stringify(data)) : undefined;
  return h("div", { class: "callout finding bad" }, title, h("p", {}, message.trim()), details);
}

/** @param {{state: string}} status */
const stateOf = ({ state }) => state.replace("TASK_STATE_", "").replaceAll("_", "-").toLowerCase();

/** @param {any} task */
function taskView({ status, artifacts }) {
  const state = stateOf(status);
  const content = few(artifacts).flatMap((artifact) => partViews(artifact.parts, fetchHit));
  if (state === "completed" && content.length > 0) return content;
  const tone = ["failed", "rejected"].includes(state) ? "bad" : "";
  const reason = partViews(status.message?.parts, fetchHit);
  return [h("div", { class: `callout finding ${tone}` }, h("b", {}, `Task state: ${state}`), reason), ...content];
}

/** @param {{tasks: any[], totalSize?: number, nextPageToken?: string}} page */
function taskList({ tasks, totalSize = tasks.length, nextPageToken }) {
  const entries = few(tasks).map((task) => {
    const body = h("div", { class: "card" });
    const toggle = () => fill(body, attempt(() => taskView(task)) ?? code(JSON.stringify(task)));
    const state = h("span", { class: "badge" }, stateOf(task.status));
    const summary = h("summary", {}, h("span", { class: "mono" }, `${task.id}`), " ", state);
    return h("li", {}, h("details", { toggle }, summary, body));
  });
  const title = dotted(`${tasks.length} of ${counted(totalSize, "task")}`, nextPageToken && "more on the next page");
  return [h("h3", { class: "part-title" }, title), h("ol", { class: "hits" }, entries)];
}

/**
 * @param {unknown} id
 * @returns {Promise<Node>}
 */
async function fetchHit(id) {
  const { text } = await send(sendRequest(SPARE_ACCOUNT, "document_fetch", { data: { id } }));
  return rendered(text) ?? code(text);
}
