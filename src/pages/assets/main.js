// Starts the panels, and shows the view that the URL's fragment names, such as #traffic/12.

/** @import { Clause, Profile } from "./core/types.js" */
import { control } from "./core/control.js";
import { byId, find } from "./core/dom.js";
import { poll } from "./core/poll.js";
import { startClock } from "./panels/clock.js";
import { startFaults } from "./panels/faults.js";
import { startFindings } from "./panels/findings.js";
import { startQuotas } from "./panels/quotas.js";
import { startSandboxes } from "./panels/sandboxes.js";
import { startShortcuts } from "./panels/shortcuts.js";
import { Traffic } from "./panels/traffic.js";
import { TryPanel } from "./panels/try.js";
import { fillWelcome } from "./panels/welcome.js";
import { ASK_EVENT } from "./render/parts.js";

const VIEWS = ["traffic", "findings", "try", "faults"];

// A poll, so that a page that loads as the server goes down still starts once it is back.
let hasStarted = false;
poll(1000, async () => {
  if (hasStarted) return;
  const { profile } = await control("health");
  // The clauses are the vendor's, and some say the opposite of the specification.
  const { clauses } = profile === "spec" ? { clauses: [] } : await control("contract");
  const { components } = await control("openapi.json");
  hasStarted = true;
  startClock();
  startQuotas();
  startSandboxes(profile);
  fillWelcome(profile);
  startFaults(components.schemas);
  startViews(clauses, profile);
});

/**
 * @param {Clause[]} clauses
 * @param {Profile} profile
 */
function startViews(clauses, profile) {
  const traffic = new Traffic(clauses);
  const tryPanel = new TryPanel(profile);
  startFindings(clauses, ({ findings }) => traffic.setFindings(findings));

  const route = () => {
    const [name, id] = location.hash.slice(1).split("/");
    const current = VIEWS.includes(name) ? name : "traffic";
    for (const view of VIEWS) {
      byId(`${view}-view`).hidden = view !== current;
      find(`nav [href="#${view}"]`, HTMLElement).ariaCurrent = view === current ? "page" : null;
    }
    traffic.select(Number(id) || undefined);
    if (current === "try") tryPanel.open();
  };
  const go = (/** @type {string} */ view) => {
    location.hash = view;
    route();
  };
  window.addEventListener("hashchange", route);
  route();

  document.addEventListener(ASK_EVENT, (event) => {
    go("try");
    tryPanel.ask(/** @type {CustomEvent<string>} */ (event).detail);
  });
  const focusFilter = () => {
    if (!byId("filters").checkVisibility()) go("traffic");
    find("#filters [name=words]", HTMLElement).focus();
  };
  startShortcuts([
    ["j", "Next request", () => traffic.rows.move(1)],
    ["k", "Previous request", () => traffic.rows.move(-1)],
    ["c", "Copy the request as curl", () => traffic.detail.copyAsCurl()],
    ["p", "Pause or resume the list", () => traffic.togglePause()],
    ["/", "Filter requests", focusFilter],
    ["1", "Traffic", () => go("traffic")],
    ["2", "Findings", () => go("findings")],
    ["3", "Try", () => go("try")],
    ["4", "Faults", () => go("faults")],
  ]);
}
