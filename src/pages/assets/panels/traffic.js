// The Traffic view: follows the journal, or holds it still and pages back through it.

/** @import { Clause, Finding } from "../core/types.js" */
import { byId, fill, find, icon } from "../core/dom.js";
import { dotted, grouped } from "../core/format.js";
import { Journal } from "../core/journal.js";
import { poll, refresh } from "../core/poll.js";
import { Detail } from "./detail.js";
import { Filters } from "./filters.js";
import { Rows } from "./rows.js";

const PAGE = 100;

export class Traffic {
  rows = new Rows();
  #journal = new Journal();
  #filters = new Filters(() => this.#turnTo(0));
  /** @type {Finding[]} */
  #findings = [];
  /** @type {number | undefined} */
  #selected;
  /** Whether the journal has been read whole since the pause began. */
  #hasSnapshot = false;
  #page = 0;

  /** @param {Clause[]} clauses */
  constructor(clauses) {
    this.detail = new Detail(clauses);
    byId("pause").addEventListener("click", () => this.togglePause());
    byId("newer").addEventListener("click", () => this.#turnTo(this.#page - 1));
    byId("older").addEventListener("click", () => {
      if (!this.#isPaused) this.togglePause();
      this.#turnTo(this.#page + 1);
    });
    this.#drawPause();
    poll(500, () => this.#update());
    poll(500, () => this.detail.update());
  }

  /** @param {number | undefined} id */
  select(id) {
    this.#selected = id;
    byId("traffic-view").classList.toggle("has-selection", id !== undefined);
    this.detail.select(id);
    this.#draw();
    refresh();
  }

  /** @param {Finding[]} findings */
  setFindings(findings) {
    this.#findings = findings;
    this.#draw();
  }

  togglePause() {
    this.#journal.pausedAt = this.#isPaused ? undefined : this.#journal.received;
    this.#hasSnapshot = false;
    this.#turnTo(0);
  }

  get #isPaused() {
    return this.#journal.pausedAt !== undefined;
  }

  /** @param {number} page */
  #turnTo(page) {
    this.#page = page;
    this.#drawPause();
    this.#draw();
    this.rows.scrollToTop();
    refresh();
  }

  async #update() {
    const { pausedAt } = this.#journal;
    // A pause reads the whole journal once, so that it can be paged while the server drops it.
    const wasReset = await this.#journal.read(this.#isPaused ? !this.#hasSnapshot : this.#filters.isActive);
    this.#hasSnapshot = this.#isPaused && pausedAt === this.#journal.pausedAt;
    if (wasReset) {
      this.#turnTo(0);
      if (this.#selected) location.replace("#traffic");
    }
    byId("welcome").hidden = this.#journal.received > 0;
    this.#draw();
  }

  #drawPause() {
    fill(byId("pause"), this.#isPaused ? [icon("play"), "Resume"] : [icon("pause"), "Pause"]);
    byId("pause").classList.toggle("accent", this.#isPaused);
  }

  #draw() {
    const { rows, received, dropped, pausedAt = received } = this.#journal;
    const matches = this.#filters.apply(rows).reverse();
    const isWhole = this.#hasSnapshot || this.#filters.isActive;
    const total = isWhole ? matches.length : Math.max(pausedAt - dropped, matches.length);
    if (isWhole) this.#page = Math.min(this.#page, Math.max(Math.ceil(total / PAGE) - 1, 0));
    const start = this.#page * PAGE;
    const shown = matches.slice(start, start + PAGE);
    this.rows.show(shown, this.#findings, this.#selected);

    const missed = received - pausedAt;
    byId("range").textContent = dotted(
      shown.length && `${grouped(start + 1)}–${grouped(start + shown.length)} of ${grouped(total)}`,
      this.#isPaused ? missed && `${grouped(missed)} new` : dropped && `${grouped(dropped)} dropped`,
    );
    byId("no-rows").hidden = shown.length > 0 || !this.#filters.isActive;
    find("#newer", HTMLButtonElement).disabled = start === 0;
    find("#older", HTMLButtonElement).disabled = start + PAGE >= total;
  }
}
