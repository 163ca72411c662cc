// Beside the work, or behind one tap on a phone: refusals, the queue, the latest entries, closing.

import { h } from "../shared/dom.js";
import { icon } from "../shared/icons.js";
import { languageSwitch, words } from "../shared/words.js";
import { describe, refusal } from "./notice.js";
import { isMuted, toggleSound } from "./sound.js";

const t = words("desk");

const ROWS_AT_ONCE = 20;
const SIGNS = {
  confirmed: ["good", "tick"],
  waiting: ["wait", "waiting"],
  undoing: ["wait", "waiting"],
  undone: [null, "undo"],
  amended: [null, "pencil"],
};

let rowsShown = ROWS_AT_ONCE;

export function panel(desk) {
  const sound = { "aria-pressed": !isMuted(), onclick: toggleSound };
  return h(
    "aside.panel",
    troubles(desk),
    queue(desk),
    entries(desk),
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
  const retryAll = () => {
    for (const { id, outcome } of items)
      if (outcome.code !== "was_corrected") desk.outbox.retry(id);
  };
  return h(
    "section.troubles",
    h("h2", t("troubles")),
    h("p.muted", t("troublesHelp")),
    items.map((item) => refusal(desk, item)),
    items.length > 1 && h("button", { onclick: retryAll }, t("sendAllAgain")),
  );
}

function queue(desk) {
  const { setup, view, registrations } = desk.station;
  if (setup.role === "swapper") return null;
  const { queue: teams, turn } = view.desk;
  const line = (team, words) => {
    const leave = { disabled: !desk.online, onclick: () => desk.changeQueue("leave_queue", team) };
    const name = h("span.what", h("b", team), " ", registrations.get(team)?.name);
    return h("li", { "data-key": team }, name, h("button.small", leave, t(words)));
  };
  return h(
    "section.queue",
    h("h2", t("queue")),
    turn && h("ul.lines.turn", line(turn.team, "endTurn")),
    teams.length
      ? h(
          "ol.lines",
          teams.map((team) => line(team, "leave")),
        )
      : h("p.muted", t("queueEmpty")),
  );
}

function entries(desk) {
  const more = () => {
    rowsShown += ROWS_AT_ONCE;
  };
  return h(
    "section.entries",
    h("h2", t("latest")),
    desk.rows.length
      ? h(
          "ol.lines",
          desk.rows.slice(0, rowsShown).map((row) => entryLine(desk, row)),
        )
      : h("p.muted", t("noEntries")),
    desk.rows.length > rowsShown && h("button.quiet", { onclick: more }, t("older")),
  );
}

function entryLine(desk, row) {
  const { target, status, stands, seq } = row;
  const { entry, given } = target;
  const [kind, sign] = SIGNS[status];
  const amend = { onclick: () => desk.mend({ target, entry, given }) };
  return h(
    "li",
    { class: `is-${status}`, "data-key": row.key },
    h(
      "span.what",
      h(stands ? "span" : "s", describe({ command: entry, given })),
      h(
        "span.badge",
        { class: kind },
        icon(sign),
        t(`row_${status}`),
        seq < Infinity && ` #${seq}`,
      ),
    ),
    row.canUndo && h("button.small", { onclick: () => desk.undo(row) }, t("undo")),
    stands && entry.problem && h("button.small", amend, t("amend")),
  );
}
