// Which desks are alive, and what they still hold.

import { formatDuration } from "../shared/countdown.js";
import { words } from "../shared/words.js";
import { Fetched } from "./fetched.js";
import { countdown, model } from "./model.js";

const t = words("chief.desks");

const SILENT_MS = 20_000; // A desk reports every 5 s.

const presence = new Fetched(2000, { polls: true, timeoutMs: 8000 });

/**
 * Each desk's summary with its last report, or null until that is known. An entry counts as
 * contact too, since a station of somebody else's making may send no reports.
 */
export function desksNow() {
  const { value, error } = presence.at("/presence");
  if (!value && !error) return null;
  const reports = new Map(value?.desks.map((report) => [report.desk, report]));
  return model.live.desks.map((desk) => {
    const { seen, waiting = 0, refused = 0 } = reports.get(desk.desk) ?? {};
    const heard = Math.max(seen ?? 0, desk.last_entry ?? 0);
    const quietMs = heard ? Math.max(0, countdown.now - heard) : null;
    return { ...desk, waiting, refused, quietMs, silent: quietMs === null || quietMs > SILENT_MS };
  });
}

export function deskTrouble({ silent, quietMs, waiting, refused }) {
  const silence = quietMs === null ? t("never") : t("silentFor", { time: formatDuration(quietMs) });
  return [
    silent && silence,
    waiting && t("waiting", { waiting }),
    refused && t("refused", { refused }),
  ]
    .filter(Boolean)
    .join(", ");
}

export function isTroubled({ silent, waiting, refused }) {
  return silent || waiting > 0 || refused > 0;
}
