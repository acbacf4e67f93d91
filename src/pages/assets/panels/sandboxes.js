// The sandbox switcher, and reset.

/** @import { Profile, Sandbox } from "../core/types.js" */
import { control } from "../core/control.js";
import { byId, find, h, liveList } from "../core/dom.js";
import { dotted } from "../core/format.js";
import { inspectorUrl, sandboxId } from "../core/place.js";
import { change, poll } from "../core/poll.js";
import { ask } from "../core/prompts.js";

const MOST_SANDBOXES = 200;

/** @param {Profile} profile */
export function startSandboxes(profile) {
  byId("profile").textContent = profile;
  const select = find("#sandbox", HTMLSelectElement);
  const show = liveList(select, option);
  poll(2000, async () => {
    /** @type {{sandboxes: Sandbox[]}} */
    const { sandboxes } = await control("sandboxes");
    const listed = sandboxes.reverse().filter(({ id }, age) => age < MOST_SANDBOXES || id === sandboxId);
    show([{ id: "", name: "Default" }, ...listed]);
    // The server may have been restarted with another profile.
    if ((await control("health")).profile !== profile) location.reload();
  });

  select.addEventListener("change", () => {
    const url = inspectorUrl(select.value);
    // The browser's Back button restores this page as it was left.
    select.value = sandboxId;
    location.assign(url);
  });
  byId("reset").addEventListener("click", async () => {
    if (await ask("reset")) change("reset", "POST");
  });
}

/** @param {Sandbox} sandbox */
function option({ id, name, profile }) {
  return h("option", { value: id, selected: id === sandboxId }, dotted(name ?? id, profile === "spec" && profile));
}
