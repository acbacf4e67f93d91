// Where the page is. Every URL derives from its own, so a proxy's prefix is kept.

/** @import { Profile } from "./types.js" */

/** The service on show: the server's own, or a sandbox's. It has no trailing slash. */
export const baseUrl = new URL("..", location.href).href.slice(0, -1);

const inSandbox = /^(.*)\/sandbox\/(sbx_[0-9a-f]+)$/.exec(baseUrl);

export const serverUrl = inSandbox?.[1] ?? baseUrl;
export const sandboxId = inSandbox?.[2] ?? "";
export const a2aUrl = `${baseUrl}/api/v1/a2a`;

/** @param {Profile} profile */
export const cardUrl = (profile) => `${baseUrl}/.well-known/${profile === "spec" ? "agent-card" : "agent"}.json`;

/** @param {string} id A sandbox, or "" for the server's own service. */
export const inspectorUrl = (id) => `${serverUrl}${id && `/sandbox/${id}`}/_mock/`;
