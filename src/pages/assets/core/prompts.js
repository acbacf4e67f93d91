// Dialogs, toasts and the clipboard.

import { byId, find } from "./dom.js";

const TOAST_MS = 4000;
let toastTimer = 0;

/**
 * @param {string} message
 * @param {"" | "bad"} [tone]
 */
export function toast(message, tone = "") {
  const element = Object.assign(byId("toast"), { textContent: message, className: tone });
  clearTimeout(toastTimer);
  toastTimer = window.setTimeout(() => element.replaceChildren(), TOAST_MS);
}

/**
 * Shows one of the page's dialogs, and says whether it was accepted.
 * @param {string} name
 * @returns {Promise<boolean>}
 */
export function ask(name) {
  const dialog = find(`#${name}-dialog`, HTMLDialogElement);
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"), { once: true });
  });
}

/** @param {string} text */
export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    toast("Copied");
  } catch {
    // Over plain HTTP, only localhost has a clipboard.
    const area = Object.assign(find("#copy-text", HTMLTextAreaElement), { value: text });
    ask("copy");
    area.select();
  }
}
