// One finding: what was wrong, its fix, and the clause behind it.

/** @import { Child } from "../core/dom.js" */
/** @import { Clause, Finding } from "../core/types.js" */
import { h } from "../core/dom.js";
import { inline } from "./markdown.js";

/** @param {Finding["severity"] | undefined} severity */
export const toneOfSeverity = (severity) => (severity === "error" ? "bad" : "warn");

/**
 * @param {Finding} finding
 * @param {Clause[]} clauses
 * @param {Child} [footer]
 */
export function findingCard({ code, severity, message, fix, clause: id }, clauses, footer) {
  const clause = clauses.find((clause) => clause.id === id);
  return h(
    "div",
    { class: `callout finding ${toneOfSeverity(severity)}` },
    h("h2", { class: "chips" }, h("span", { class: "badge" }, severity), " ", code),
    h("p", {}, message),
    h("p", {}, h("b", {}, "Fix: "), inline(fix)),
    clause && h("p", { class: "hint" }, `Clause ${id} (${clause.standing}): `, inline(clause.text)),
    footer,
  );
}
