// A desk's entries as one list, newest first: this device's, and those of others at the same desk.

import { asTarget, commandId, counts, entryOf, givenBy } from "./items.js";

const UNDO_WINDOW_MS = 120000;
const LATEST_ENTRIES = 20;

/** The desk's entries that the server has listed: the latest, and older ones on request. */
export class ListedEntries {
  constructor(api) {
    this.api = api;
    this.clear();
  }

  clear() {
    this.entries = []; // Newest first, with no gap.
    this.isWhole = false;
  }

  follow(latest) {
    const at = this.entries.findIndex(({ seq }) => seq === latest[latest.length - 1]?.seq);
    this.entries = [...latest, ...(at < 0 ? [] : this.entries.slice(at + 1))];
    if (at < 0) this.isWhole = latest.length < LATEST_ENTRIES;
  }

  async fetchOlder() {
    const oldest = () => this.entries[this.entries.length - 1]?.seq;
    const before = oldest();
    const { entries } = await this.api.get(`/station/entries?before=${before}`);
    if (oldest() !== before) return;
    this.entries.push(...entries);
    this.isWhole = !entries.length;
  }
}

/**
 * `listed` are the desk's entries as the server gives them, and `fallen` the `seq` of each that no
 * longer stands. A row has a `status`, and a `target`, which a correction takes as its `of`.
 */
export function rowsOf(items, listed, fallen, format) {
  const own = items.filter((item) => entryOf(item.command));
  const ownSeqs = new Set(own.map((item) => item.outcome?.seq));
  const unanswered = new Set(own.filter(({ state }) => state === "waiting").map(commandId));
  const others = listed.filter(
    (each) => !ownSeqs.has(each.seq) && !unanswered.has(each.command.id),
  );
  const rows = [...own.reverse().map(ownRow), ...others.map((entry) => otherRow(entry, fallen))];
  for (const { seq, target } of format > 2 ? rows : []) {
    target.madeMs = listed.find((each) => each.seq === seq)?.made_ms ?? target.madeMs;
  }
  placeUnsent(rows);
  rows.sort((a, b) => b.place - a.place || 0);
  const corrections = correctionsIn(items);
  for (const row of rows) {
    const { command, state } = corrections.get(row.key) ?? {};
    if (command?.type === "amend") row.status = "amended";
    else if (command) row.status = state === "waiting" ? "undoing" : "undone";
    row.stands = row.status === "confirmed" || row.status === "waiting";
  }
  // Format 1 knows no devices: there, only the latest entry of the whole desk can be undone.
  const latest = rows.find((row) => row.stands && (row.item || format === 1));
  if (latest?.item) {
    const { state, since, restores } = latest.item;
    latest.canUndo = !restores && (state === "waiting" || Date.now() - since < UNDO_WINDOW_MS);
  }
  return rows;
}

function ownRow(item) {
  const status = item.voided ? "changed" : item.state === "withdrawn" ? "undone" : item.state;
  const seq = item.outcome?.seq;
  return { key: item.id, item, target: asTarget(item), seq, status };
}

function otherRow({ seq, time, command, event }, fallen) {
  const { id: _id, device: _device, practice: _practice, made_ms: _madeMs, ...entry } = command;
  const given =
    command.type === "swap_problem" ? event.handed : command.problem ? null : givenBy(event);
  const status = fallen.includes(seq) ? "undone" : "confirmed";
  return { key: seq, target: { seq, time, entry, given }, seq, status };
}

/** What waits comes first. What never reached the log stays below the item that was made next. */
function placeUnsent(rows) {
  let newer = Infinity;
  for (const row of rows) {
    row.place = row.seq ?? (row.status === "waiting" ? Infinity : newer);
    if (row.seq) newer = row.seq;
  }
}

/** This device's corrections, by the key of what they correct. */
function correctionsIn(items) {
  const corrections = items.filter((item) => item.of && counts(item));
  return new Map(corrections.map((item) => [item.of.id ?? item.of.seq, item]));
}

/** Marks the entries that somebody else took back, so that the desk says so, and so that a restore
 * does not bring them to life. */
export function noteVoided(journal, fallen) {
  const corrections = correctionsIn(journal.items());
  for (const { id, outcome, voided } of journal.items("confirmed")) {
    if (voided || !fallen.includes(outcome.seq) || corrections.has(id)) continue;
    journal.update(id, { voided: true, seen: false });
  }
}
