// Sends the journal's waiting items, one at a time and in order, until each has an outcome.

import { newId, rest } from "../shared/api.js";
import { words } from "../shared/words.js";
import { bodyOf, commandId, entryOf, givenBy, isEntry, withVouches } from "./items.js";
import { Journal } from "./journal.js";
import { requeueLost } from "./restore.js";

const t = words("desk");

/** How long a volunteer waits for a verdict before being told to carry on without it. */
const PATIENCE_MS = 3000;
const FIRST_RETRY_MS = 250;
const LAST_RETRY_MS = 3000;

export class Outbox {
  constructor(station, onChange) {
    this.api = station.api;
    this.station = station;
    this.onChange = onChange;
    this.journal = new Journal(station.view.origin, station.setup.desk, () => {
      onChange();
      queueMicrotask(() => this.flush());
    });
    this.failing = false;
    this.flushing = false;
    this.doubt();
    setInterval(() => this.stopWaiting(), 250);
  }

  get online() {
    return this.station.connected && !this.failing;
  }

  /** Returns the new item's id. */
  add(command, more = {}) {
    const id = more.id ?? newId();
    this.journal.add({ ...this.afresh(), attempt: 0, ...more, id, command });
    return id;
  }

  /** Tries a refused item anew, in its old place. Its old id would only repeat the refusal. */
  retry(id, changes = {}) {
    const { attempt, late } = this.journal.get(id);
    const afresh = this.afresh();
    this.journal.update(id, {
      ...afresh,
      late: late || afresh.late,
      attempt: attempt + 1,
      ...changes,
    });
  }

  vouch(id) {
    const { command, outcome } = this.journal.get(id);
    this.retry(id, { command: withVouches(command, outcome.lifted_by) });
  }

  /** Makes sure, before anything more is sent, that the log still holds what it confirmed. */
  doubt() {
    this.trusted = false;
    this.flush();
  }

  afresh() {
    return { state: "waiting", since: Date.now(), late: !this.online, sent: [], outcome: null };
  }

  stopWaiting() {
    for (const { id, late, since } of this.journal.items("waiting")) {
      const overdue = Math.abs(Date.now() - since) >= PATIENCE_MS;
      if (!late && overdue) this.journal.update(id, { late: true });
    }
  }

  async flush() {
    if (this.flushing) return;
    this.flushing = true;
    let waitMs = FIRST_RETRY_MS;
    try {
      while (!this.trusted || this.journal.items("waiting").length) {
        const failing = await this.step().then(() => false, isHiccup);
        if (failing !== this.failing) this.onChange();
        this.failing = failing;
        if (failing) {
          this.trusted = false;
          await rest(waitMs);
        }
        waitMs = failing ? Math.min(LAST_RETRY_MS, waitMs * 2) : FIRST_RETRY_MS;
      }
    } finally {
      this.flushing = false;
    }
  }

  async step() {
    if (!this.trusted) {
      this.trusted = true;
      return requeueLost(this.api, this.journal);
    }
    const [item] = this.journal.items("waiting");
    const seq = item.of && (await this.targetOf(item));
    if (this.journal.get(item.id) !== item || !this.trusted) return; // Look at it again.
    if (item.of && !seq) return this.settle(item, { ok: false, code: "ask_the_chief" });
    const body = bodyOf(item, seq);
    const others = item.sent.filter((other) => JSON.stringify(other) !== JSON.stringify(body));
    this.journal.update(item.id, { sent: [body, ...others] });
    // `id_reused` says that an earlier form got through. Only that form is told its outcome.
    for (const form of [body, ...others]) {
      const outcome = await this.api.send(form).catch(asRefusal);
      if (outcome.code !== "id_reused") return this.settle(item, outcome, form);
    }
    this.settle(item, { ok: false, code: "id_reused" });
  }

  /** The `seq` that a correction's target has in the log as it is now. */
  async targetOf(item) {
    const { id, seq, time } = item.of;
    if (!id) {
      const { entries } = (await this.api.get("/station")).desk;
      return entries.some((entry) => entry.seq === seq && entry.time === time) ? seq : null;
    }
    const target = this.journal.get(id);
    if (target?.state === "refused") return this.supersede(target, item);
    const ids = [target ? commandId(target) : id];
    const [found] = (await this.api.post("/station/receipts", { ids })).seqs;
    if (!found && target) this.trusted = false;
    return found;
  }

  /** A refused entry needs no undoing, and its amendment simply takes its place. */
  supersede(target, correction) {
    const entry = entryOf(correction.command);
    if (entry) {
      const command = target.of ? { ...target.command, command: entry } : entry;
      this.journal.update(correction.id, { command, of: target.of, late: true });
    } else this.journal.remove(correction.id);
    this.journal.remove(target.id);
  }

  settle({ id, attempt }, outcome, form) {
    const item = this.journal.get(id);
    if (item?.state !== "waiting" || item.attempt !== attempt) return; // Another tab was faster.
    if (!outcome.ok) {
      const judgedAsLive = form && isEntry(form) && !form.vouch?.includes("entered_late");
      if (item.late && judgedAsLive) this.retry(id);
      else this.journal.update(id, { state: "refused", outcome });
      return;
    }
    const given = givenBy(outcome);
    this.journal.update(id, { state: "confirmed", outcome, given, since: Date.now() });
    const entry = entryOf(item.command);
    if (item.late && entry?.type === "swap_problem" && item.given && item.given !== given) {
      // The reply was lost, and meanwhile another slip changed hands than the one it named.
      const command = { ...entry, handed: item.given };
      const more = { id: `${id}-handed`, of: { id, entry, given }, given: item.given, late: true };
      this.add({ type: "amend", command, reason: t("otherSlipReason") }, more);
    }
  }
}

/** A key may be replaced and a spare laptop may lack the contest so far: the item must wait. */
function canWait(error) {
  return error.passing || error.status === 401 || error.status === 404;
}

function isHiccup(error) {
  if (error.status === undefined) throw error;
  return true;
}

function asRefusal(error) {
  if (canWait(error)) throw error;
  return { ok: false, code: error.code, message: error.message };
}
