// Numbers, times and errors as people read them.

/** @param {number} number */
export const grouped = (number) => number.toLocaleString("en");

/**
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun) => `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;

/** @param {string} timestamp In RFC 3339, UTC. */
export const timeOfDay = (timestamp) => timestamp.slice(11, 19);

/** @param {number} milliseconds */
export function duration(milliseconds) {
  if (milliseconds < 10) return `${Number(milliseconds.toFixed(2))} ms`;
  if (milliseconds < 1000) return `${Math.round(milliseconds)} ms`;
  if (milliseconds < 120_000) return `${Number((milliseconds / 1000).toFixed(1))} s`;
  return `${Math.ceil(milliseconds / 60_000)} min`;
}

/** @param {unknown[]} facts Those that are absent or empty are left out. */
export const dotted = (...facts) => facts.filter(Boolean).join(" · ");

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));
