// Says what became of an item, and what to do about it.

import { h } from "../shared/dom.js";
import { icon } from "../shared/icons.js";
import { deskName, refusalText, vouchName, words } from "../shared/words.js";
import { fateOf } from "./desk.js";
import { entryOf } from "./items.js";
import { action } from "./parts.js";

const t = words("desk");

const SIGNS = { confirmed: "tick", waiting: "waiting", refused: "stop", sending: "waiting" };

/** What to tell the team about a refusal. */
export function advice(outcome, { station }) {
  const { code, desk } = outcome;
  if (code === "wrong_desk" && desk) {
    const [role, n] = desk.split("-");
    return t(`goTo_${role}`, { n });
  }
  if (code === "must_requeue") return t(code, { n: station.setup.rules.draws_per_turn });
  if (code === "was_corrected" || code === "unreachable") return t(code);
  return refusalText(outcome);
}

/** A command in a few words. `given` is the slip or sheet that went with it. */
export function describe({ command, given, of }) {
  if (command.type === "undo") return t("undoOf", { what: describe({ ...of, command: of.entry }) });
  if (command.type === "close_desk") return t("closing", { desk: deskName(command.desk) });
  const entry = entryOf(command) ?? command;
  const values = { ...entry, given };
  const what = {
    check_answer: () => t(entry.correct ? "wasCorrect" : "wasWrong", values),
    ask_for_working: () => t("wasAsked", values),
    swap_problem: () =>
      t(entry.solved ? "wasSolved" : "wasGivenUp", values) + (given ? ` →\u00a0${given}` : ""),
    issue_sheet: () => t("wasIssued", { given: given ?? "" }),
    draw_piece: () => t("wasDrawn", values),
  }[entry.type]();
  return `${t("team")} ${entry.team} · ${what}`;
}

export function vouchButton(vouches, onclick, keys = [t("vouchKey")]) {
  return action(".vouch", { keys, onclick }, vouches.map(vouchName).join(" + "));
}

/** The fate of the last thing entered. It is `large` where it has the screen to itself. */
export function notice(desk, item, large) {
  if (item.state === "refused") return refusal(desk, item, { large, current: true });
  const fate = fateOf(item) ?? "sending";
  const row = desk.rows.find(({ key }) => key === item.id);
  const undo = { keys: ["z"], onclick: () => desk.undo(row) };
  return frame(
    { fate, large, key: item.id },
    h(
      "div.words",
      h("h2", t(fate)),
      h("p", describe(fate === "sending" ? { ...item, given: null } : item)),
    ),
    fate !== "sending" && handOver(item),
    row?.canUndo && action(".small", undo, icon("undo"), t("undo")),
  );
}

function handOver({ command, given }) {
  const type = entryOf(command)?.type;
  if (type !== "swap_problem" && type !== "issue_sheet") return null;
  if (!given) return h("p.hand-over", t("noSlipLeft"));
  const words = t(type === "issue_sheet" ? "handSheet" : "handSlip");
  return h("p.hand-over", words, " ", h("strong", given));
}

export function refusal(desk, item, { large = false, current = false } = {}) {
  const { id, outcome, command, late, given } = item;
  const entry = entryOf(command);
  const again = (retry) => () => {
    retry();
    desk.watch(id);
  };
  const vouch = again(() => desk.outbox.vouch(id));
  const mend = () => desk.mend({ refused: id, entry, given: late ? given : null });
  const lingers = late || !current;
  return frame(
    { fate: "refused", large, key: id },
    h(
      "div.words",
      h("h2", advice(outcome, desk)),
      h("p", describe({ ...item, given: late && given })),
    ),
    h(
      "div.choices",
      outcome.lifted_by && vouchButton(outcome.lifted_by, vouch, current ? undefined : null),
      entry?.problem && h("button.small", { onclick: mend }, icon("pencil"), t("edit")),
      lingers && h("button.small", { onclick: again(() => desk.outbox.retry(id)) }, t("sendAgain")),
      h("button.small", { onclick: () => desk.dismiss(id) }, t(lingers ? "dealtWith" : "dismiss")),
    ),
  );
}

function frame({ fate, large, key }, ...children) {
  const props = { class: [fate, large && "large"], "data-key": key };
  return h("section.notice", props, h("span.sign", icon(SIGNS[fate])), children);
}
