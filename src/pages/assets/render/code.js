// A body as code. JSON is laid out token by token, so that numbers and keys stay as written.

import { h } from "../core/dom.js";
import { grouped } from "../core/format.js";

/** Longer text is shown plain and cut short, since laying it out would stall the page. */
export const LONGEST_STYLED = 60_000;
/** Text that would need more elements than this is shown plain, for the same reason. */
const MOST_ELEMENTS = 2000;
const DEEPEST_INDENT = 12;
const TOKEN = /"(?:[^"\\]|\\.)*"(?:\s*:)?|\{\s*\}|\[\s*\]|[{}[\],]|[^\s{}[\],]+/g;

/**
 * @param {string} text
 * @returns {any} Undefined when the text is not JSON.
 */
export function parseJson(text) {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** @param {string} text */
export function code(text) {
  if (text.length > LONGEST_STYLED) return clipped(text);
  const styled = parseJson(text) !== undefined && h("pre", {}, jsonLines(text));
  return styled && isAffordable(styled) ? styled : h("pre", {}, text);
}

/** @param {Element} element */
export const isAffordable = (element) => element.querySelectorAll("*").length <= MOST_ELEMENTS;

/** @param {string} text */
function clipped(text) {
  const whole = h("div", { class: "stack" }, h("pre", {}, `${text.slice(0, LONGEST_STYLED)}…`));
  const click = () => whole.replaceChildren(h("pre", {}, text));
  whole.prepend(h("button", { class: "small", click }, `Show all ${grouped(text.length)} characters`));
  return whole;
}

/** @param {string} json */
function jsonLines(json) {
  /** @type {HTMLElement[]} */
  const lines = [];
  let depth = 0;
  const newLine = () => {
    const line = h("span", { class: "json-line" });
    line.style.setProperty("--depth", String(Math.min(depth, DEEPEST_INDENT)));
    lines.push(line);
    return line;
  };

  let line = newLine();
  for (const [token] of json.matchAll(TOKEN)) {
    if (token === "}" || token === "]") {
      depth -= 1;
      line = newLine();
    }
    line.append(coloured(token));
    const opens = token === "{" || token === "[";
    if (opens) depth += 1;
    if (opens || token === ",") line = newLine();
  }
  return lines;
}

/** @param {string} token */
function coloured(token) {
  if (/^[{}[\],]/.test(token)) return token;
  if (token.endsWith(":")) return h("span", { class: "json-key" }, `${token} `);
  return h("span", { class: token.startsWith('"') ? "json-string" : "json-literal" }, token);
}
