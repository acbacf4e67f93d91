// The parts of an artifact: an answer and its citations, related questions, search hits.

/** @import { Child } from "../core/dom.js" */
import { fill, h } from "../core/dom.js";
import { dotted, messageOf } from "../core/format.js";
import { citations } from "./citations.js";
import { code } from "./code.js";
import { markdown } from "./markdown.js";

/** @typedef {(id: unknown) => Promise<Node>} FetchHit */

/** Sent to the document, with the question as its detail, when a related question is picked. */
export const ASK_EVENT = "ask-question";
const MOST_ITEMS = 100;

/**
 * A canned reply can hold any number of parts, citations or hits. Too many are not rendered at all.
 * @param {unknown} list
 * @returns {any[]}
 */
export function few(list) {
  const items = list ?? [];
  if (Array.isArray(items) && items.length <= MOST_ITEMS) return items;
  throw new RangeError(`not a list of at most ${MOST_ITEMS}`);
}

/**
 * Parts are told apart by their fields, since those of A2A 1.0 have no `kind`.
 * @param {unknown} parts
 * @param {FetchHit} fetchHit
 * @returns {Child[]}
 */
export function partViews(parts, fetchHit) {
  const cited = few(parts).find((part) => part.data?.citations);
  const { list, footnote } = citations(few(cited?.data.citations));
  return few(parts).flatMap((part) => {
    if (typeof part.text === "string") return [markdown(part.text, footnote)];
    if (part === cited) return titled("Citations", list);
    const { results, related_questions: questions } = part.data ?? {};
    if (questions) return titled("Related questions", related(few(questions)));
    if (results && few(results).every((hit) => hit?.id)) {
      const hits = few(results).map((hit) => searchHit(hit, fetchHit));
      return titled(`Results (${hits.length})`, h("ol", { class: "hits" }, hits));
    }
    return titled(part.data ? "Data" : "File", code(JSON.stringify(part.data ?? part)));
  });
}

/**
 * @param {string} title
 * @param {Node} content
 */
const titled = (title, content) => [h("h3", { class: "part-title" }, title), content];

/** @param {unknown[]} questions */
function related(questions) {
  const buttons = questions.map(String).map((detail) => {
    const click = () => document.dispatchEvent(new CustomEvent(ASK_EVENT, { detail }));
    return h("button", { class: "small", click }, detail);
  });
  return h("div", { class: "chips" }, buttons);
}

/**
 * @param {{id: unknown, title?: unknown}} hit
 * @param {FetchHit} fetchHit
 */
function searchHit({ id, title }, fetchHit) {
  const fetched = h("div", { class: "card", hidden: true });
  const click = async () => {
    fetched.hidden = !fetched.hidden;
    button.textContent = fetched.hidden ? "Fetch" : "Hide";
    if (fetched.hidden) return;
    fill(fetched, h("p", { class: "hint" }, "Fetching…"));
    fill(fetched, await fetchHit(id).catch((error) => `No reply: ${messageOf(error)}`));
  };
  const button = h("button", { class: "small", click }, "Fetch");
  const about = h("div", {}, h("b", {}, dotted(title)), h("p", { class: "hint mono" }, `${id}`));
  return h("li", {}, h("div", { class: "spread" }, about, button), fetched);
}
