// The sandbox's clock and its buttons.

import { control } from "../core/control.js";
import { byId, find } from "../core/dom.js";
import { timeOfDay } from "../core/format.js";
import { change, poll } from "../core/poll.js";
import { ask } from "../core/prompts.js";

const DATE = new Intl.DateTimeFormat("en-GB", { dateStyle: "full", timeZone: "UTC" });

export function startClock() {
  let clock = { now: "", frozen: false };
  poll(500, async () => {
    clock = await control("clock");
    byId("clock-time").textContent = `${timeOfDay(clock.now)} UTC`;
    byId("clock-date").textContent = DATE.format(new Date(clock.now));
    byId("frozen").textContent = clock.frozen ? "frozen" : "";
    byId("freeze").textContent = clock.frozen ? "Unfreeze" : "Freeze";
  });

  for (const button of byId("clock").querySelectorAll("[data-seconds]")) {
    const advanceSeconds = Number(button.getAttribute("data-seconds"));
    button.addEventListener("click", () => change("clock", "POST", { advanceSeconds }));
  }
  byId("freeze").addEventListener("click", () => change("clock", "POST", { freeze: !clock.frozen }));
  byId("set-clock").addEventListener("click", async () => {
    const input = Object.assign(find("#new-time", HTMLInputElement), { value: clock.now.slice(0, 19) });
    if (await ask("clock")) change("clock", "POST", { now: new Date(input.valueAsNumber) });
  });
}
