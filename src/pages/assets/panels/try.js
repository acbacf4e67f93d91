// Sends any skill a message, as any account.

/** @import { Part } from "../core/a2a.js" */
/** @import { Profile, Skill } from "../core/types.js" */
import { send, sendRequest } from "../core/a2a.js";
import { byId, fill, find, h, onSubmit, values } from "../core/dom.js";
import { dotted, duration, messageOf } from "../core/format.js";
import { cardUrl } from "../core/place.js";
import { refresh } from "../core/poll.js";
import { toast } from "../core/prompts.js";
import { parseJson } from "../render/code.js";
import { replyPane } from "../render/reply.js";

export class TryPanel {
  #form = find("#try-form", HTMLFormElement);
  #input = find("#try-form textarea", HTMLTextAreaElement);
  #result = byId("try-result");
  #cardUrl;
  #call = new AbortController();
  /** @type {Promise<void> | undefined} */
  #opened;

  /** @param {Profile} profile */
  constructor(profile) {
    this.#cardUrl = cardUrl(profile);
    byId("version-field").hidden = profile !== "spec";
    onSubmit(this.#form, (fields) => this.#send(fields));
    this.#input.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
      event.preventDefault();
      this.#form.requestSubmit();
    });
  }

  /** Reads the card only now, and once: that request is journaled, and can use up an override. */
  open() {
    return (this.#opened ??= this.#readCard());
  }

  /** @param {string} question */
  async ask(question) {
    await this.open();
    if (this.#form.hidden) return;
    find("#skills [value=catholic_qa]", HTMLInputElement).click();
    this.#sendText(question);
  }

  async #readCard() {
    fill(this.#result, h("p", { class: "hint" }, "Reading the agent card…"));
    try {
      const response = await fetch(this.#cardUrl, { cache: "no-store" });
      if (!response.ok) throw new Error(`HTTP ${response.status}`);
      /** @type {{skills: Skill[]}} */
      const { skills } = await response.json();
      fill(byId("skills"), skills.map((skill) => this.#choice(skill)));
      find("#skills input", HTMLInputElement).click();
      this.#form.hidden = false;
      fill(this.#result);
    } catch (error) {
      this.#opened = undefined;
      const again = h("button", { class: "small", click: () => this.open() }, "Try again");
      fill(this.#result, failure(`The agent card could not be read: ${messageOf(error)}`, again));
    }
  }

  /** @param {Skill} skill */
  #choice({ id, name, description, examples = [] }) {
    const change = () => {
      const buttons = examples.map((text) =>
        h("button", { type: "button", class: "small", click: () => this.#sendText(text) }, text),
      );
      fill(byId("skill-about"), h("code", {}, id), ` ${description}`);
      fill(byId("examples"), buttons.length > 0 && h("span", { class: "hint" }, "Examples:"), buttons);
      this.#setText(examples[0] ?? "");
    };
    return h("label", { class: "choice" }, h("input", { type: "radio", name: "skill", value: id, change }), name);
  }

  /** @param {string} text */
  #setText(text) {
    this.#input.value = text;
    find("#try-form [name=part]", HTMLSelectElement).value = "text";
  }

  /** @param {string} text */
  #sendText(text) {
    this.#setText(text);
    if (this.#form.reportValidity()) this.#send(values(this.#form));
  }

  /** @param {Record<string, string>} fields */
  async #send({ skill, input, plan, user, part: kind, version }) {
    /** @type {Part} */
    const part = kind === "data" ? { data: parseJson(input) } : { text: input };
    if ("data" in part && part.data === undefined) {
      return toast('A data part is JSON, such as {"id": "12345"}', "bad");
    }
    // Calls left hanging would use up the browser's few connections to the server.
    this.#call.abort();
    const call = (this.#call = new AbortController());
    const stop = h("button", { class: "small", click: () => call.abort() }, "Stop waiting");
    fill(this.#result, h("p", { class: "callout spread" }, "Waiting for the reply…", stop));
    try {
      const reply = await send(sendRequest(user ? `${plan}-${user}` : plan, skill, part, version), call.signal);
      fill(this.#result, replyPane(reply.text, dotted(`HTTP ${reply.status}`, duration(reply.durationMs))));
    } catch (error) {
      const cause = call.signal.aborted ? "you stopped waiting" : messageOf(error);
      if (call === this.#call) fill(this.#result, failure(`No reply: ${cause}`));
    }
    refresh();
  }
}

/**
 * @param {string} message
 * @param {Node} [action]
 */
const failure = (message, action) => h("p", { class: "callout spread bad", role: "alert" }, message, action);
