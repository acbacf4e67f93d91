// What a row and the detail both say of a request.

/** @import { Recorded } from "../core/types.js" */
import { h, icon } from "../core/dom.js";
import { dotted } from "../core/format.js";

const GOOD_OUTCOMES = ["completed", "ok"];
const BAD_OUTCOMES = ["refused", "failed", "rejected", "no reply", "bad reply", "client left"];

/** @param {Recorded} request */
export const isProblem = ({ outcome, notes }) =>
  BAD_OUTCOMES.includes(outcome) || notes.some((note) => note.code);

/** @param {Recorded} request */
export const titleOf = ({ skill, method, verb, path }) =>
  skill ?? method ?? `${verb} ${path.replace(/^\/sandbox\/\w+|\?.*/g, "")}`;

/** @param {Recorded} request */
export function outcomeBadge({ outcome, status = 0, errorCode }) {
  const tone = GOOD_OUTCOMES.includes(outcome) ? "good" : BAD_OUTCOMES.includes(outcome) ? "bad" : "";
  const cause = outcome === "refused" && (status >= 400 ? status : errorCode);
  return h("span", { class: `badge ${tone}` }, dotted(outcome, cause));
}

/** @param {Recorded} request */
export function faultBadge({ fault, overrideId }) {
  const label = fault ?? (overrideId === undefined ? "" : `override ${overrideId}`);
  return label && h("span", { class: "badge accent" }, icon("bolt"), label);
}
