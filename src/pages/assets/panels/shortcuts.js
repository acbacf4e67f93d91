// Single-key shortcuts, and the dialog that lists them.

import { byId, fill, h } from "../core/dom.js";
import { ask } from "../core/prompts.js";

/** @typedef {[key: string, about: string, act: () => void]} Shortcut */

const TAKES_TEXT = "textarea, select, input:not([type=radio], [type=checkbox]), dialog *";

/** @param {Shortcut[]} given */
export function startShortcuts(given) {
  /** @type {Shortcut[]} */
  const shortcuts = [...given, ["?", "This list", () => ask("keys")]];
  fill(byId("keys"), shortcuts.flatMap(([key, about]) => [h("dt", {}, h("kbd", {}, key)), h("dd", {}, about)]));
  byId("show-keys").addEventListener("click", () => ask("keys"));

  document.addEventListener("keydown", (event) => {
    const { target, key } = event;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (target instanceof HTMLElement && target.matches(TAKES_TEXT)) {
      if (key === "Escape") target.blur();
      return;
    }
    const [, , act] = shortcuts.find((shortcut) => shortcut[0] === key) ?? [];
    if (!act) return;
    event.preventDefault();
    act();
  });
}
