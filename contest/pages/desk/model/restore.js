// Compares the journal with the log, before anything is sent on a new connection. Meanwhile a
// backup may have been restored, or a practice may have begun or ended.

import { commandId, withVouches } from "./items.js";

const IDS_AT_ONCE = 500;

/** Returns the room's clock view, and how many unsent items were dropped as practice. */
export async function compareWithLog(api, journal) {
  const confirmed = journal.items("confirmed");
  const seqs = [];
  let receipts;
  // Even with nothing to ask about, the answer shows that the server is back.
  do {
    const ids = confirmed.slice(seqs.length, seqs.length + IDS_AT_ONCE).map(commandId);
    receipts = await api.post("/station/receipts", { ids });
    seqs.push(...receipts.seqs);
  } while (seqs.length < confirmed.length);
  const { clock } = receipts;
  // A pause moves the second on, and a restart after a restore moves the first.
  const startedAt = Math.min(receipts.started_at ?? Infinity, clock.time - clock.elapsed_ms);
  const dropped = clock.practice ? 0 : dropPractice(journal, Date.now() - clock.time + startedAt);
  for (const item of journal.items("waiting")) {
    if (item.earlyAt) placeEarly(journal, item, clock.practice, startedAt);
  }
  confirmed.forEach((item, at) => {
    if (journal.get(item.id)?.state !== "confirmed") return;
    if (seqs[at] === null) requeue(journal, item);
    else if (seqs[at] !== item.outcome.seq) {
      journal.update(item.id, { outcome: { ...item.outcome, seq: seqs[at] } });
    }
  });
  return { clock, dropped };
}

/** A phone that missed the end of the practice may hold real entries, which the chief must see.
 * `startedAt` is by this device's date, as an item's `order` is. */
function dropPractice(journal, startedAt) {
  let dropped = 0;
  for (const { id, state, outcome, order } of journal.items().filter((item) => item.practice)) {
    const isUnsent = state === "waiting" || outcome?.code === "practice_over";
    if (isUnsent && order > startedAt) {
      const refusal = { state: "refused", outcome: { ok: false, code: "made_in_practice" } };
      journal.update(id, { ...refusal, practice: false, late: true, seen: false });
    } else {
      journal.remove(id);
      if (isUnsent) dropped += 1;
    }
  }
  return dropped;
}

/** A phone that was offline before the start cannot know whether it was used in a practice. */
function placeEarly(journal, { id, earlyAt, expected, automatic }, inPractice, startedAt) {
  const isBeingTakenBack = expected || automatic; // The log may hold it, so its undo must go out.
  if (inPractice) journal.update(id, { practice: true, earlyAt: null });
  else if (!isBeingTakenBack && earlyAt < startedAt) {
    journal.update(id, { state: "refused", outcome: { ok: false, code: "made_before_start" } });
  }
}

function requeue(journal, { id, command, voided }) {
  if (command.type === "close_desk") return journal.remove(id); // The clock may be in play again.
  // What it rested on may come from another desk, whose turn to resend has not come yet.
  const resent = { command: withVouches(command, ["on_paper"]), late: true, voided: false };
  // The correction that voided it is lost too, so a person must decide.
  const fate = voided
    ? { state: "refused", seen: false, outcome: { ok: false, code: "was_corrected" } }
    : { state: "waiting", outcome: null };
  journal.update(id, { ...resent, ...fate });
}
