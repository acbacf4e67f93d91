// Keeps the page up to date, and says so when it cannot.

import { Refusal, control } from "./control.js";
import { byId, fill, h } from "./dom.js";
import { messageOf } from "./format.js";
import { inspectorUrl } from "./place.js";
import { toast } from "./prompts.js";

/** @type {Set<() => void>} Each cuts one poll's pause short. */
const wakers = new Set();
/** @type {Map<unknown, unknown>} The error of each poll that is failing. */
const failures = new Map();

export function refresh() {
  for (const wake of wakers) wake();
}

document.addEventListener("visibilitychange", refresh);

/**
 * Runs `update` for as long as the page lives, though not while it is hidden. The pause starts
 * when a run ends, so runs never overlap and a busy server is asked less often.
 * @param {number} pauseMs
 * @param {() => Promise<void>} update
 */
export async function poll(pauseMs, update) {
  for (;;) {
    let wake = () => {};
    const woken = new Promise((resolve) => (wake = () => resolve(undefined)));
    wakers.add(wake);
    try {
      await update();
      if (failures.delete(update)) showFailure();
    } catch (error) {
      const isNews = failures.size === 0;
      failures.set(update, error);
      if (isNews) showFailure();
    }
    const timer = document.hidden ? undefined : setTimeout(wake, pauseMs);
    await woken;
    clearTimeout(timer);
    wakers.delete(wake);
  }
}

function showFailure() {
  const [error] = failures.values();
  const banner = Object.assign(byId("offline"), { hidden: !error });
  if (error instanceof Refusal && error.field === "sandbox") {
    fill(banner, "This sandbox is gone. ", h("a", { href: inspectorUrl("") }, "Open the default one"));
  } else if (error) {
    fill(banner, `Cannot reach the mock (${messageOf(error)}). Trying again…`);
  }
}

/**
 * Changes something through the control API, and says whether that worked.
 * @param {Parameters<typeof control>} call
 */
export async function change(...call) {
  try {
    await control(...call);
    refresh();
    return true;
  } catch (error) {
    toast(messageOf(error), "bad");
    return false;
  }
}
