// Beside the work, or behind one tap on a phone: refusals, the queue, the latest entries, closing.

import { h } from "../shared/dom.js";
import { icon } from "../shared/icons.js";
import { languageSwitch, words } from "../shared/words.js";
import { announcementList } from "./messages.js";
import { isEditable } from "./model/items.js";
import { describe, trouble } from "./notice.js";
import { isMuted, toggleSound } from "./sound.js";

const t = words("desk");

const ROWS_AT_ONCE = 20;
const NEED_A_DECISION = ["was_corrected", "made_before_start", "made_in_practice"];
const SIGNS = {
  confirmed: ["good", "tick"],
  waiting: ["wait", "waiting"],
  undoing: ["wait", "waiting"],
  undone: [null, "undo"],
  amended: [null, "pencil"],
  changed: ["bad", "warning"],
  refused: ["bad", "stop"],
};

let rowsShown = ROWS_AT_ONCE;

export function panel({ desk, guide }) {
  const sound = { "aria-pressed": !isMuted(), onclick: toggleSound };
  return h(
    "aside.panel",
    troubles(desk),
    announcementList(desk),
    queue(desk),
    entries(desk),
    desk.station.inPractice && h("button", { onclick: () => guide.restart() }, t("guideAgain")),
    h(
      "footer",
      h("span.muted", desk.station.setup.title),
      h("button.quiet", sound, icon(isMuted() ? "muted" : "sound"), t("sound")),
      languageSwitch(),
    ),
  );
}

function troubles(desk) {
  const items = desk.troubles;
  if (!items.length) return null;
  const mayRepeat = ({ state, late, outcome }) =>
    state === "refused" && late && !NEED_A_DECISION.includes(outcome.code);
  const repeatable = items.filter(mayRepeat);
  const retryAll = () => {
    for (const item of repeatable) desk.retry(item);
  };
  return h(
    "section.troubles",
    h("h2", t("needsYou")),
    h("p.muted", t("needsYouHelp")),
    items.map((item) => trouble(desk, item)),
    repeatable.length > 1 && h("button", { onclick: retryAll }, t("sendAllAgain")),
  );
}

function queue(desk) {
  const { setup, registrations, moment } = desk.station;
  if (setup.role === "swapper") return null;
  const { queue: teams, turn } = desk.visits;
  const line = (team, words) => {
    const step = `${words} ${team}`;
    const leave = () => desk.changeQueue("leave_queue", team);
    const button = (kind, onclick, name) =>
      h("button.small", { class: kind, disabled: !desk.online, onclick }, t(name));
    if (desk.asking === step) {
      const no = h("button.small", { onclick: () => desk.ask(null) }, t("cancel"));
      const question = h("span.what", t("reallyLeft", { team }));
      return h("li", { "data-key": team }, question, button("danger", leave, "yesLeft"), no);
    }
    const name = h("span.what", h("b", team), " ", registrations.get(team)?.name);
    // After the end nobody can join the queue again.
    const onclick = moment.isOver ? () => desk.ask(step) : leave;
    return h("li", { "data-key": team }, name, button(null, onclick, words));
  };
  return h(
    "section.queue",
    h("h2", t("queue")),
    moment.elapsedMs < turn?.lapsesAtMs && h("ul.lines.turn", line(turn.team, "endTurn")),
    teams.length
      ? h(
          "ol.lines",
          teams.map((team) => line(team, "leave")),
        )
      : h("p.muted", t("queueEmpty")),
  );
}

function entries(desk) {
  const { listed, rows } = desk;
  const more = () => {
    rowsShown += ROWS_AT_ONCE;
    if (listed.entries.length < rowsShown && !listed.isWhole)
      listed.fetchOlder().then(desk.redraw, () => {});
  };
  const hasMore = rows.length > rowsShown || !listed.isWhole;
  return h(
    "section.entries",
    h("h2", t("latest")),
    desk.rows.length
      ? h(
          "ol.lines",
          desk.rows.slice(0, rowsShown).map((row) => entryLine(desk, row)),
        )
      : h("p.muted", t("noEntries")),
    hasMore && h("button.quiet", { onclick: more }, t("older")),
  );
}

function entryLine(desk, row) {
  const { target, status, stands, seq } = row;
  const { entry, given } = target;
  const [kind, sign] = SIGNS[status];
  const amend = { onclick: () => desk.edit({ target, entry, given }) };
  const undo = () => {
    desk.clear();
    desk.undo(row);
    desk.panelOpen = false; // The notice says what to take back.
  };
  return h(
    "li",
    { class: `is-${status}`, "data-key": row.key },
    h(
      "span.what",
      h(stands ? "span" : "s", describe({ command: entry, given: status !== "refused" && given })),
      h("span.badge", { class: kind }, icon(sign), t(`row_${status}`), seq && ` #${seq}`),
    ),
    row.canUndo && h("button.small", { onclick: undo }, t("undo")),
    stands && isEditable(entry) && h("button.small", amend, t("amend")),
  );
}
