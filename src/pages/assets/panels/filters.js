// The filters over the list of requests.

/** @import { Recorded } from "../core/types.js" */
import { find, h, liveList, onSubmit, values } from "../core/dom.js";
import { isProblem } from "../render/request.js";

const MOST_OPTIONS = 100;

export class Filters {
  #form = find("#filters", HTMLFormElement);
  #menus = [menu("account", "All accounts"), menu("skill", "All skills")];

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#form.addEventListener("input", onChange);
    onSubmit(this.#form, onChange);
  }

  get isActive() {
    return Object.values(values(this.#form)).some(Boolean);
  }

  /**
   * Offers these rows' accounts and skills, and returns the rows that match.
   * @param {Recorded[]} rows
   */
  apply(rows) {
    for (const offer of this.#menus) offer(rows);
    const { words: typed, account, skill, problems } = values(this.#form);
    const words = typed.toLowerCase().match(/\S+/g);
    return rows.filter(
      (row) =>
        (!account || row.account === account) &&
        (!skill || row.skill === skill) &&
        (!problems || isProblem(row)) &&
        (!words || hasWords(row, words)),
    );
  }
}

/**
 * @param {Recorded} row
 * @param {string[]} words
 */
function hasWords(row, words) {
  const { verb, path, account, method, skill, input, outcome, status, errorCode, fault, refusal } = row;
  const said = [verb, path, account, method, skill, input, outcome, status, errorCode, fault, refusal];
  const text = [...said, ...row.notes.map((note) => note.code)].join(" ").toLowerCase();
  return words.every((word) => text.includes(word));
}

/**
 * @param {"account" | "skill"} field
 * @param {string} all
 */
function menu(field, all) {
  const select = find(`#filters [name=${field}]`, HTMLSelectElement);
  const show = liveList(select, (/** @type {string} */ value) => h("option", { value }, value || all));
  return (/** @type {Recorded[]} */ rows) => {
    const newest = [...new Set(rows.map((row) => row[field] ?? "").reverse())].slice(0, MOST_OPTIONS);
    show(["", select.value, ...newest].sort());
  };
}
