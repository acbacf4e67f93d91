// The page's copy of the journal, without headers and bodies.

/** @import { Recorded } from "./types.js" */
import { control } from "./control.js";

/** Under load, a read that need not be whole skips all but this many of the new requests. */
const NEWEST = 200;

export class Journal {
  /** @type {Recorded[]} Oldest first. */
  rows = [];
  received = 0;
  dropped = 0;
  /** @type {number | undefined} While paused, the newest id to take. No row is then dropped. */
  pausedAt;

  /**
   * Catches up with the server.
   * @param {boolean} whole Skip nothing that the server holds.
   * @returns {Promise<boolean>} Whether the journal was reset meanwhile.
   */
  async read(whole) {
    const hasGaps = this.rows.length < this.received - this.dropped;
    // One known row is read again, to notice a reset after which as many requests have come.
    const known = this.rows.find((row) => row.outcome === "pending") ?? this.rows.at(-1);
    const after = known && !(whole && hasGaps) ? known.id - 1 : 0;
    /** @type {{requests: Recorded[], received: number, dropped: number}} */
    const { requests, received, dropped } = await control(
      `requests?brief=true&after=${after}${whole ? "" : `&limit=${NEWEST}`}`,
    );

    const again = requests.find((row) => row.id === known?.id);
    if (received < this.received || (known && again && !isSame(known, again))) {
      Object.assign(this, new Journal());
      await this.read(whole);
      return true;
    }
    const { pausedAt } = this;
    const firstRead = requests[0]?.id ?? Infinity;
    // A pending row that this read skipped is out of date. A whole read brings it back.
    const isCurrent = (/** @type {Recorded} */ row) => row.id > dropped && row.outcome !== "pending";
    const kept = this.rows.filter((row) => row.id < firstRead && (pausedAt || isCurrent(row)));
    this.rows = kept.concat(requests.filter((row) => row.id <= (pausedAt ?? Infinity)));
    Object.assign(this, { received, dropped });
    return false;
  }
}

/**
 * @param {Recorded} before
 * @param {Recorded} now
 */
function isSame(before, now) {
  const lasted = before.outcome === "pending" || before.durationMs === now.durationMs;
  return lasted && before.time === now.time && before.input === now.input;
}
