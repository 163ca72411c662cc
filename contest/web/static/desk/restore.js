// After a backup is restored, the log lacks entries that it had confirmed. They wait again.

import { commandId, withVouches } from "./items.js";

const IDS_AT_ONCE = 500;

export async function requeueLost(api, journal) {
  const confirmed = journal.items("confirmed");
  const seqs = [];
  // Even with nothing to ask about, the answer shows that the server is back.
  do {
    const ids = confirmed.slice(seqs.length, seqs.length + IDS_AT_ONCE).map(commandId);
    seqs.push(...(await api.post("/station/receipts", { ids })).seqs);
  } while (seqs.length < confirmed.length);
  confirmed.forEach((item, at) => {
    if (journal.get(item.id)?.state !== "confirmed") return;
    if (seqs[at] === null) requeue(journal, item);
    else if (seqs[at] !== item.outcome.seq) {
      journal.update(item.id, { outcome: { ...item.outcome, seq: seqs[at] } });
    }
  });
}

function requeue(journal, { id, command, voided }) {
  if (command.type === "close_desk") return journal.remove(id); // The clock may be in play again.
  // What it rested on may come from another desk, whose turn to resend has not come yet.
  const resent = { command: withVouches(command, ["on_paper"]), late: true, voided: false };
  // The correction that voided it is lost too, so a person must decide.
  const fate = voided
    ? { state: "refused", outcome: { ok: false, code: "was_corrected" } }
    : { state: "waiting", outcome: null };
  journal.update(id, { ...resent, ...fate });
}
