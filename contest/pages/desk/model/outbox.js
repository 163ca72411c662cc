// Sends the journal's waiting items, in order and in batches, until each has an outcome.
//
// It keeps the desk's promise: the log ends up holding what the volunteer was told, or the item
// becomes a trouble (see `isTrouble`). It has no timer: its owner calls `tick`.

import { newId } from "../../shared/api.js";
import { game } from "./game.js";
import { asTarget, bodyOf, commandId, counts, entryOf, givenBy, isLive } from "./items.js";
import { compareWithLog } from "./restore.js";

/** How long a volunteer waits for a verdict before being told to carry on without it. */
const PATIENCE_MS = 3000;
const FIRST_RETRY_MS = 250;
const LAST_RETRY_MS = 3000;
const BATCH_SIZE = 50;

export class Outbox {
  /** `reasonFor(name)` words the reason of a correction. */
  constructor(api, journal, { reasonFor, onChange }) {
    Object.assign(this, { api, journal, reasonFor, onChange });
    this.failing = false;
    this.flushing = false;
    this.waitMs = 0;
    this.failedAt = 0;
    this.doubts = 1;
    this.comparedAt = 0; // The count of `doubts` when the journal was last compared with the log.
    this.inPractice = false;
    this.droppedPractice = 0;
  }

  /** Whether the `seq` of each confirmed item is known to be right. */
  get trusted() {
    return this.comparedAt === this.doubts;
  }

  /** Whether a new item could not get a verdict in time. */
  get isBehind() {
    return this.failing || this.journal.items("waiting").some((item) => item.late || item.overdue);
  }

  /** Returns the new item's id. */
  add(command, more = {}) {
    const id = more.id ?? newId();
    const { madeMs } = more.of ?? more; // What is mended happened when it was first entered.
    this.journal.add({ ...afresh(), attempt: 0, late: false, ...more, id, command, madeMs });
    return id;
  }

  /** Tries a refused item anew, as the latest. Its old id would only repeat the refusal. */
  retry(id, changes = {}) {
    const { attempt } = this.journal.get(id);
    const order = this.journal.nextOrder;
    const cleared = { earlyAt: null, expected: null, seen: false };
    this.journal.update(id, { ...afresh(), ...cleared, order, attempt: attempt + 1, ...changes });
  }

  /** Undoes an entry of this device, or amends it back if it is an amendment. Returns the id of
   * the item that tells how that went. */
  takeBack(id, more = {}) {
    const item = this.journal.get(id);
    if (item.state === "waiting" && !item.sent.length && !item.automatic) {
      this.journal.update(id, { state: "withdrawn" });
      return id;
    }
    const correction = { ...more, of: asTarget(item), device: item.device };
    if (!item.of || item.automatic) {
      return this.add({ type: "undo", reason: this.reasonFor("undo") }, correction);
    }
    const { entry, given } = item.of;
    const command = entry.type === "swap_problem" && given ? { ...entry, handed: given } : entry;
    const amendment = { type: "amend", command, reason: this.reasonFor("undo") };
    return this.add(amendment, { ...correction, given, restores: true });
  }

  /** Makes sure, before anything more is sent, that the log still holds what it confirmed. */
  doubt() {
    this.doubts += 1;
    this.waitMs = 0;
    return this.flush();
  }

  tick() {
    for (const item of this.journal.items("waiting")) {
      if (!item.late && !item.overdue && isOld(item)) this.stopWaiting(item);
    }
    return this.flush();
  }

  /** A move that cannot go out at once is not made, and nor are those that were to follow it. */
  dropStaleMoves() {
    const moves = this.journal.items("waiting").filter(({ command }) => isLive(command));
    const unsent = moves.filter(({ sent }) => !sent.length);
    if (!unsent.some((item) => item.late || isOld(item))) return;
    const refusal = { state: "refused", outcome: { ok: false, code: "not_sent" }, late: false };
    for (const { id } of unsent) this.journal.update(id, { ...afresh(), ...refusal });
  }

  /** With no verdict, the device's own rules decide what the volunteer is told. If they refuse,
   * the item is taken back, in case the server has accepted it after all. */
  stopWaiting(item) {
    const { id, order, expected, practice, earlyAt } = item;
    // Only the server can judge a move. One that it may have is sent again just as it was.
    if (isLive(item.command)) return this.journal.update(id, { overdue: true });
    this.journal.update(id, { late: true });
    if (!expected || this.correctionOf(id)) return;
    const marks = { order: order + 0.5, late: true, automatic: true, practice, earlyAt };
    this.takeBack(id, { ...marks, id: `${commandId(item)}-back` });
    const refusal = { ...afresh(), state: "refused", outcome: expected, attempt: 0 };
    this.journal.add({ ...item, ...refusal, id: `${commandId(item)}-told`, inPlaceOf: id });
  }

  correctionOf(id) {
    return this.journal.items().find((item) => item.of?.id === id && counts(item));
  }

  async flush() {
    this.dropStaleMoves();
    if (this.flushing || Math.abs(Date.now() - this.failedAt) < this.waitMs) return;
    this.flushing = true;
    try {
      while (!this.trusted || this.sendable().length) {
        await (this.trusted ? this.send(this.nextBatch()) : this.compare());
        this.noteFailing(false);
        this.dropStaleMoves();
      }
    } catch (error) {
      if (error.status === undefined) throw error;
      this.doubts += 1;
      this.noteFailing(true);
    } finally {
      this.flushing = false;
    }
  }

  noteFailing(failing) {
    const longerMs = Math.min(LAST_RETRY_MS, Math.max(FIRST_RETRY_MS, this.waitMs * 2));
    [this.failedAt, this.waitMs] = [Date.now(), failing ? longerMs : 0];
    this.failing = failing;
    this.onChange();
  }

  async compare() {
    const { doubts } = this;
    const { clock, dropped } = await compareWithLog(this.api, this.journal);
    this.inPractice = Boolean(clock.practice);
    this.droppedPractice += dropped;
    this.comparedAt = doubts;
  }

  /** Real entries wait while a restored backup is in practice, whose end would erase them. */
  sendable() {
    return this.journal.items("waiting").filter((item) => item.practice || !this.inPractice);
  }

  nextBatch() {
    const batch = [];
    for (const item of this.sendable().slice(0, BATCH_SIZE)) {
      // A correction names its target's `seq`, so the target must have its outcome first.
      if (item.of && batch.length) break;
      batch.push(item);
      // Its fate may add an item or a second try, which must come before the rest.
      if (item.sent.some((body) => !isSame(body, bodyOf(item, body.seq)))) break;
    }
    return batch;
  }

  async send(batch) {
    const [first] = batch;
    const seq = first.of && (await this.targetOf(first));
    if (batch.some((item) => this.journal.get(item.id) !== item) || !this.trusted) return;
    if (first.of && !seq) return this.settle(first, { ok: false, code: "ask_the_chief" });
    const bodies = batch.map((item) => bodyOf(item, seq));
    const earlier = batch.map((item, at) => item.sent.filter((old) => !isSame(old, bodies[at])));
    for (const [at, { id }] of batch.entries()) {
      this.journal.update(id, { sent: [bodies[at], ...earlier[at]] });
    }
    const outcomes = await this.post(bodies);
    for (const [at, item] of batch.entries()) {
      let [body, outcome] = [bodies[at], outcomes[at]];
      // `id_reused` says that an earlier body got through. Only that body is told its outcome.
      while (outcome.code === "id_reused" && earlier[at].length) {
        body = earlier[at].shift();
        [outcome] = await this.post([body]);
      }
      const isMoveInTime = body.type === game.move && !("made_ms" in body) && !isLive(body);
      if (outcome.ok && isMoveInTime) await this.followInTime(item, outcome);
      this.settle(item, outcome, body);
    }
  }

  /** A move that was held up on its way counts as made on its arrival. What was made after it must
   * not seem older, or it would count towards no turn. */
  async followInTime(move, { seq }) {
    const follows = ({ id, madeMs }) => id !== move.id && madeMs >= move.madeMs;
    if (!this.journal.items("waiting").some(follows)) return;
    const [entry] = (await this.api.get(`/station/entries?before=${seq + 1}`)).entries;
    if (entry?.seq !== seq || entry.event.last) return;
    for (const { id, madeMs } of this.journal.items("waiting").filter(follows)) {
      if (madeMs < entry.made_ms) this.journal.update(id, { madeMs: entry.made_ms });
    }
  }

  /** One malformed command stops a whole batch, so the commands are then sent one by one. */
  async post(bodies) {
    try {
      return (await this.api.sendAll(bodies)).outcomes;
    } catch (error) {
      if (error.status === undefined || canWait(error)) throw error;
      const { code, reason, values } = error;
      if (bodies.length === 1) return [{ ok: false, code, reason, values }];
      const outcomes = [];
      for (const body of bodies) outcomes.push(...(await this.post([body])));
      return outcomes;
    }
  }

  /** The `seq` that a correction's target has in the log as it is now. */
  async targetOf(item) {
    const { id, seq, time } = item.of;
    if (!id) {
      const [entry] = (await this.api.get(`/station/entries?before=${seq + 1}`)).entries;
      return entry?.seq === seq && entry.time === time ? seq : null;
    }
    const target = this.journal.get(id);
    if (target && !counts(target)) return this.supersede(target, item);
    const ids = [target ? commandId(target) : id];
    const [found] = (await this.api.post("/station/receipts", { ids })).seqs;
    if (!found && target?.state === "confirmed") this.doubts += 1;
    return found;
  }

  /** A refused entry needs no taking back, and its amendment simply takes its place. */
  supersede(target, correction) {
    const entry = entryOf(correction.command);
    if (entry && !correction.restores) {
      const command = target.of ? { ...target.command, command: entry } : entry;
      this.journal.update(correction.id, { command, of: target.of, late: true });
    } else if (!entry && target.of) this.journal.update(correction.id, { of: target.of });
    else this.journal.remove(correction.id);
    this.journal.remove(target.id);
  }

  settle({ id, attempt }, outcome, body) {
    const item = this.journal.get(id);
    if (item?.state !== "waiting" || item.attempt !== attempt) return; // Another tab was faster.
    if (outcome.ok) return this.confirm(item, outcome);
    if (outcome.code === "practice_over") this.doubts += 1;
    const correction = this.correctionOf(id);
    const wasJudgedAsInTime = body && item.late && !isSame(body, bodyOf(item, body.seq));
    if (wasJudgedAsInTime && !correction?.automatic) return this.retry(id, { order: item.order });
    const seen = Boolean(correction);
    this.journal.update(id, { state: "refused", outcome, since: Date.now(), seen });
  }

  confirm(item, outcome) {
    const { id, order, late, device, practice } = item;
    const [entry, given, told] = [entryOf(item.command), givenBy(outcome), item.given ?? null];
    const differs = entry && given !== told && !this.correctionOf(id);
    // The reply was lost, and meanwhile another slip changed hands than the one that it named.
    const amendable = differs && late && told && entry.type === "swap_problem";
    const mistold = differs && !amendable && { told };
    this.journal.update(id, { state: "confirmed", outcome, given, since: Date.now(), ...mistold });
    if (!amendable) return;
    const command = { ...entry, handed: told };
    const marks = { order: order + 0.5, late, device, practice, automatic: true };
    this.add(
      { type: "amend", command, reason: this.reasonFor("otherSlip") },
      { ...marks, id: `${id}-handed`, of: { id, entry, given }, given: told },
    );
  }
}

function afresh() {
  return { state: "waiting", since: Date.now(), sent: [], outcome: null, overdue: false };
}

function isOld({ since }) {
  return Math.abs(Date.now() - since) >= PATIENCE_MS;
}

function isSame(body, other) {
  return JSON.stringify(body) === JSON.stringify(other);
}

/** A key may be replaced and a spare laptop may lack the contest so far: the item must wait. */
function canWait(error) {
  return error.passing || error.status === 401 || error.status === 404;
}
