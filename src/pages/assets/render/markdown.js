// The Markdown that answers use, as DOM nodes. HTML, and all else that it does not know, is text.

/** @import { Child } from "../core/dom.js" */
import { h, link } from "../core/dom.js";
import { LONGEST_STYLED, code } from "./code.js";

/** @typedef {(number: number) => Child} Footnote Gives nothing for a mark with no citation. */

const BLOCK = new RegExp(
  [
    "^```.*\\n(?<fenced>[^]*?)(?:^```|(?![^]))",
    "^#{1,6} (?<heading>.*)",
    "^(?<rule>---+|\\*\\*\\*+)$",
    "(?<quote>(?:^>.*\\n?)+)",
    "(?<list>(?:^ *(?:[-*+]|\\d+\\.) .*\\n?)+)",
    "(?<paragraph>.+(?:\\n(?!```|#{1,6} |>| *(?:[-*+]|\\d+\\.) ).+)*)",
  ].join("|"),
  "gm",
);

// The spans are bounded, so that unclosed marks cost linear time.
const INLINE = new RegExp(
  [
    "\\\\(?<escaped>[!-/:-@[-`{-~])",
    "`(?<literal>[^`]{1,500})`",
    "\\[\\^(?<mark>\\d{1,3})\\]",
    "\\[(?<label>[^[\\]]{1,500})\\]\\((?<address>[^\\s()]{1,2000})\\)",
    "\\*\\*(?<strong>\\S.{0,1000}?)\\*\\*(?!\\*)",
    "\\*(?<emphasis>[^\\s*][^*]{0,1000})\\*",
  ].join("|"),
  "g",
);

/**
 * @param {string} text
 * @param {Footnote} [footnote]
 */
export function markdown(text, footnote) {
  if (text.length > LONGEST_STYLED) return code(text);
  const blocks = [...text.replaceAll("\r\n", "\n").matchAll(BLOCK)];
  return h("div", { class: "prose" }, blocks.map(({ groups = {} }) => block(groups, footnote)));
}

/**
 * @param {Partial<Record<string, string>>} groups
 * @param {Footnote} [footnote]
 */
function block({ fenced, heading, rule, quote, list, paragraph = "" }, footnote) {
  if (fenced !== undefined) return h("pre", {}, fenced);
  if (heading) return h("h3", {}, inline(heading, footnote));
  if (rule) return h("hr");
  if (quote) return h("blockquote", {}, inline(quote.replace(/^> ?/gm, ""), footnote));
  if (!list) return h("p", {}, inline(paragraph, footnote));
  const start = /^ *(\d+)/.exec(list)?.[1];
  const items = list.trimEnd().split("\n").map((item) => item.replace(/^ *\S+ /, ""));
  return h(start ? "ol" : "ul", { start }, items.map((item) => h("li", {}, inline(item, footnote))));
}

/**
 * @param {string} text
 * @param {Footnote} [footnote]
 * @returns {Child[]}
 */
export function inline(text, footnote) {
  const nodes = [];
  let done = 0;
  for (const { 0: source, index, groups = {} } of text.matchAll(INLINE)) {
    nodes.push(text.slice(done, index), span(groups, footnote) || source);
    done = index + source.length;
  }
  return [...nodes, text.slice(done)];
}

/**
 * @param {Partial<Record<string, string>>} groups
 * @param {Footnote} [footnote]
 */
function span({ escaped, literal, mark, label, address, strong, emphasis }, footnote) {
  if (literal) return h("code", {}, literal);
  if (mark) return footnote?.(Number(mark));
  if (address) return link(address, label);
  if (strong) return h("strong", {}, inline(strong, footnote));
  if (emphasis) return h("em", {}, inline(emphasis, footnote));
  return escaped;
}
