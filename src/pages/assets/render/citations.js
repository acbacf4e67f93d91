// An answer's citations, and the footnote marks that lead to them.

import { h, link } from "../core/dom.js";
import { dotted } from "../core/format.js";

/** Keeps a mark on the line of the word before it. */
const WORD_JOINER = "\u2060";

/** @param {Record<string, unknown>[]} cited As sent, so any field may be absent or of any type. */
export function citations(cited) {
  const entries = cited.map(entry);
  return {
    list: h("ol", { class: "citations" }, entries.map((details) => h("li", {}, details))),

    /** @param {number} number `[^N]` points at citation N−1. */
    footnote(number) {
      const details = entries[number - 1];
      if (!details) return undefined;
      const click = () => {
        details.open = true;
        details.querySelector("summary")?.focus();
        details.scrollIntoView({ block: "nearest" });
      };
      const title = dotted(cited[number - 1]?.document_title, cited[number - 1]?.document_reference);
      const mark = h("button", { class: "footnote", "aria-label": `Citation ${number}`, title, click }, `${number}`);
      return h("span", { class: "unbroken" }, WORD_JOINER, mark);
    },
  };
}

/**
 * @param {Record<string, unknown>} citation
 * @param {number} index
 */
function entry(citation, index) {
  const { document_author: author, document_year: year, document_reference: reference } = citation;
  const url = dotted(citation.source_url);
  return h(
    "details",
    {},
    h(
      "summary",
      {},
      h("span", { class: "citation-number" }, `${index + 1}`),
      h("b", {}, dotted(citation.document_title) || "Untitled"),
      h("span", { class: "hint" }, dotted(author, year, /^\d/.test(`${reference}`) ? `§ ${reference}` : reference, citation.cited_text_heading)),
    ),
    h("div", { class: "stack" }, h("p", {}, dotted(citation.cited_text)), link(url, url)),
  );
}
