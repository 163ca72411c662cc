// A desk's entries as one list, newest first: this device's, and those of others at the same desk.

import { entryOf } from "./items.js";

const UNDO_WINDOW_MS = 120000;

/** Each row has `target`, which a correction takes as its `of`, and a `status`. */
export function rowsOf(journal, { view, clock }) {
  const items = journal.items().filter((item) => item.state !== "refused");
  const listed = new Map(view.desk.entries.map((entry) => [entry.seq, entry]));
  const own = items.flatMap((item) => {
    const entry = entryOf(item.command);
    if (!entry) return [];
    const seq = item.outcome?.seq ?? Infinity;
    const shown = listed.get(seq);
    listed.delete(seq);
    const ageMs = shown ? clock.now - shown.time : item.outcome ? Date.now() - item.since : 0;
    const status = item.voided || shown?.stands === false ? "undone" : item.state;
    return { key: item.id, target: { id: item.id, entry, given: item.given }, seq, status, ageMs };
  });
  const others = [...listed.values()].map(({ seq, time, stands, command, event }) => {
    const { id: _, ...entry } = command;
    const given = command.type === "issue_sheet" ? event.sheet : event.handed;
    const status = stands ? "confirmed" : "undone";
    return { key: seq, target: { seq, time, entry, given }, seq, status, ageMs: clock.now - time };
  });
  const rows = [...own.reverse(), ...others].sort((a, b) => b.seq - a.seq || 0);
  const corrections = new Map(items.filter(({ of }) => of).map((c) => [c.of.id ?? c.of.seq, c]));
  for (const row of rows) {
    const { command, state } = corrections.get(row.key) ?? {};
    if (command?.type === "amend") row.status = "amended";
    else if (command) row.status = state === "waiting" ? "undoing" : "undone";
    row.stands = row.status === "confirmed" || row.status === "waiting";
  }
  const latest = rows.find((row) => row.stands);
  if (latest) latest.canUndo = latest.ageMs < UNDO_WINDOW_MS;
  return rows;
}

/** Notes which entries somebody else took back, so that a restore does not bring them to life. */
export function noteVoided(journal, { view }) {
  const fallen = view.desk.entries.filter((entry) => !entry.stands).map((entry) => entry.seq);
  const items = journal.items();
  for (const { id, outcome, voided } of journal.items("confirmed")) {
    if (voided || !fallen.includes(outcome.seq)) continue;
    const byThisDevice = items.some(({ of, state }) => of?.id === id && state !== "refused");
    if (!byThisDevice) journal.update(id, { voided: true });
  }
}
