// Says what became of an item, and what the volunteer must now do with the paper.

import { h } from "../shared/dom.js";
import { icon } from "../shared/icons.js";
import { deskName, errorText, hasWords, vouchName, words } from "../shared/words.js";
import { game } from "./model/game.js";
import {
  entryOf,
  fateOf,
  isEditable,
  isTrouble,
  restoredBy,
  wasMistold,
  withVouches,
} from "./model/items.js";
import { action } from "./parts.js";
import { reloadsOffline } from "./secure.js";

const t = words("desk");

const SIGNS = { confirmed: "tick", waiting: "waiting", sending: "waiting", withdrawn: "undo" };
const OWN_CODES = [
  ...["was_corrected", "made_before_start", "made_in_practice"],
  ...["unreachable", "must_requeue", "not_sent"],
];

/** What to tell the team about a refusal. */
export function advice(outcome, { station, visits }, team) {
  const { code, desk, room } = outcome;
  if (code === "queue_closed" && visits.isDoneWith(team, station.moment)) return t("hadLastVisit");
  if (code === "wrong_desk" && desk) return t("goTo", { desk: deskName(desk) });
  if (code === "wrong_desk" && room) return t("otherRoom", { room });
  if (OWN_CODES.includes(code)) return t(code, { n: station.setup.rules.draws_per_turn });
  return errorText(outcome);
}

/** A command in a few words. `given` is the number of the paper that went with it, if known. */
export function describe({ command, given, of }) {
  if (command.type === "undo") return t("undoOf", { what: describe({ ...of, command: of.entry }) });
  if (command.type === "close_desk") return t("closing", { desk: deskName(command.desk) });
  const entry = entryOf(command) ?? command;
  const denied = [entry.correct, entry.solved, entry.asked].includes(false);
  const what = t(`${denied ? "not" : "was"}_${entry.type}`, game.worded(entry));
  return `${t("team")} ${entry.team} · ${what}${given ? ` →\u00a0${given}` : ""}`;
}

export function vouchButton(vouches, onclick, keys = [t("vouchKey")]) {
  return action(".vouch", { keys, onclick }, vouches.map(vouchName).join(" + "));
}

/** The fate of the last thing entered. It is `large` where it has the screen to itself. */
export function notice(desk, item, large) {
  if (item.state === "refused" || item.voided || isTrouble(item)) {
    return trouble(desk, item, { large, current: true });
  }
  const fate = fateOf(item);
  const row = desk.rows.find(({ key }) => key === item.id);
  const undo = { keys: ["z"], onclick: () => desk.undo(row) };
  const isTakenBack = fate === "confirmed" && (item.command.type === "undo" || item.restores);
  const restored = restoredBy(item);
  const what = describe(restored || (fate === "sending" ? { ...item, given: null } : item));
  const heading = isTakenBack ? "withdrawn" : fate;
  const isUnanswered = fate === "waiting" && item.overdue;
  const isRestored = restored && heading === "withdrawn";
  const differences = item.outcome?.differences?.length;
  return frame(
    { fate: heading, large, key: item.id },
    h(
      "div.words",
      h("h2", t(isUnanswered ? "unanswered" : isRestored ? "amendmentUndone" : heading)),
      h("p", restored && fate !== "sending" ? t("countsAgain", { what }) : what),
      fate === "waiting" && large && !item.given && !reloadsOffline() && h("p", t("noReload")),
      differences > 0 && h("p", t("differs")),
    ),
    row?.canUndo && action(".small.undo", undo, icon("undo"), t("undo")),
    fate !== "sending" && paperwork(item),
  );
}

/** What must change hands, or be rubbed out, so that the paper agrees with the item. */
function paperwork(item) {
  const { command, given, of, onPaper, late, told } = item;
  const own = entryOf(command) && { entry: entryOf(command), given };
  const mistold = wasMistold(item) && late && { ...own, given: told };
  const [before, after] = item.state === "withdrawn" ? [own, of] : [mistold || onPaper || of, own];
  if (before && after && (before.given ?? null) === (after.given ?? null)) return null;
  return [before && takeBack(before, !after), after && handOver(after)];
}

function takeBack({ entry, given }, isUndone) {
  const name = isUndone ? `undone_${entry.type}` : `takeBack_${entry.type}`;
  if (entry.correct === false || !hasWords(`desk.${name}`) || !(given || isUndone)) return null;
  const isBare = entry.type === "swap_problem" && !given;
  return h("p.take-back", t(isBare ? "returnSlip" : name, { ...entry, given }));
}

function handOver({ entry, given }) {
  if (!hasWords(`desk.handOver_${entry.type}`)) return null;
  if (!given) return h("p.hand-over", t("noSlipLeft"));
  return h("p.hand-over", t(`handOver_${entry.type}`), " ", h("strong", given));
}

/** An item that the log does not hold as the volunteer did it or was told. */
export function trouble(desk, item, { large = false, current = false } = {}) {
  const { id, state, outcome, voided, late, given } = item;
  const isRefused = state === "refused";
  const { team } = entryOf(item.command) ?? {};
  const heading = isRefused ? advice(outcome, desk, team) : t(voided ? "voided" : "mistold");
  const lingers = late || !current;
  return frame(
    { fate: "refused", large, key: id },
    h(
      "div.words",
      h("h2", heading),
      h("p", describe({ ...item, given: (late || !isRefused) && given })),
    ),
    !isRefused && !voided && paperwork(item),
    h(
      "div.choices",
      isRefused && remedies(desk, item, current),
      h("button.small", { onclick: () => desk.dismiss(id) }, t(lingers ? "dealtWith" : "dismiss")),
    ),
  );
}

function remedies(desk, item, current) {
  const { id, outcome, command, late, given } = item;
  if (outcome.code === "made_in_practice") return null; // Only the chief can make it count.
  const entry = entryOf(command);
  const vouch = () => desk.retry(item, { command: withVouches(command, outcome.lifted_by) });
  const edit = () => desk.edit({ refused: id, entry, given: late ? given : null });
  const again = { onclick: () => desk.retry(item, { anyway: true }) };
  const mayRepeat = outcome.local
    ? !outcome.lifted_by && !outcome.cells
    : late || !current || outcome.code === "not_sent";
  return [
    outcome.lifted_by && vouchButton(outcome.lifted_by, vouch, current ? undefined : null),
    isEditable(entry) && h("button.small", { onclick: edit }, icon("pencil"), t("edit")),
    mayRepeat && h("button.small", again, t(outcome.local ? "enterAnyway" : "sendAgain")),
  ];
}

function frame({ fate, large, key }, ...children) {
  const props = { class: [fate, large && "large"], "data-key": key };
  return h("section.notice", props, h("span.sign", icon(SIGNS[fate] ?? "stop")), children);
}
