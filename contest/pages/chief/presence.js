// Which desks and phones are alive, and what they still hold.

import { formatDuration } from "../shared/countdown.js";
import { words } from "../shared/words.js";
import { Fetched } from "./fetched.js";
import { countdown, model } from "./model.js";
import { desksOf, roomOf } from "./rooms.js";

const t = words("chief.desks");

const SILENT_MS = 20_000; // A phone reports every 5 s.

const presence = new Fetched(2000, { polls: true, timeoutMs: 8000 });

function contact({ seen, waiting = 0, refused = 0, finished = false }) {
  const quietMs = seen ? Math.max(0, countdown.now - seen) : null;
  const silent = !finished && (quietMs === null || quietMs > SILENT_MS);
  return { seen, waiting, refused, finished, quietMs, silent };
}

/**
 * Each desk's summary with its phones, room by room, or null until that is known. For a desk that
 * sends no reports, as a station of somebody else's making may not, an entry counts as contact.
 */
export function desksNow() {
  const { value, error } = presence.at("/presence");
  if (!value && !error) return null;
  const reports = new Map(value?.desks.map((report) => [report.desk, report]));
  const summaries = new Map(model.live.desks.map((summary) => [summary.desk, summary]));
  return desksOf().map((desk) => {
    const { devices = [], ...report } = reports.get(desk) ?? {};
    const summary = summaries.get(desk);
    const seen = report.seen ?? summary?.last_entry;
    const finished = devices.length > 0 && devices.every((device) => device.finished);
    const phones = devices.map(contact);
    return {
      ...summary,
      ...contact({ ...report, seen, finished }),
      desk,
      room: roomOf(desk),
      phones,
    };
  });
}

export function isTroubled({ silent, waiting, refused }) {
  return silent || waiting > 0 || refused > 0;
}

export function deskTrouble({ silent, quietMs, waiting, refused }, queue = 0) {
  const silence = quietMs === null ? t("never") : t("silentFor", { time: formatDuration(quietMs) });
  const troubles = [
    silent && silence,
    waiting && t("waiting", { waiting }),
    refused && t("refused", { refused }),
    queue && t("queued", { queue }),
  ];
  return troubles.filter(Boolean).join(", ");
}
