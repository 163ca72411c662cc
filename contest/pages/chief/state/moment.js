// @ts-check
// The moment that History shows. A time stays a time, so it follows whichever clock is chosen.

import { formatDuration } from "../../shared/countdown.js";
import { parseMinutes } from "../../shared/minutes.js";

/**
 * "#412" is a record. Anything else is a time played, so a bare "3" is three minutes.
 * @param {string} typed
 */
export function momentIn(typed) {
  const [, moment = ""] = typed.trim().match(/^#\s*(\d+)$/) ?? [];
  const seconds = parseMinutes(typed);
  return { moment, at: moment ? "" : seconds >= 0 ? formatDuration(1000 * seconds) : typed.trim() };
}

/**
 * As the replay's routes take it. With no `room`, the clock is the one that has run longest.
 * @param {{moment?: string, at?: string}} place
 * @param {string} [room]
 */
export function momentQuery({ moment, at }, room) {
  const asked = Object.entries({ at, until: at ? "" : moment, room });
  return new URLSearchParams(asked.filter(([, value]) => value));
}
