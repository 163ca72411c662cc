// Lays out a desk's screen around its role's own parts.

import { h } from "../shared/dom.js";
import { icon } from "../shared/icons.js";
import { deskName, phaseName, refusalText, words } from "../shared/words.js";
import { advice, describe, notice } from "./notice.js";
import { panel } from "./panel.js";
import { action, field, keypad, note } from "./parts.js";
import { SHORTEST_CODE } from "./slip.js";

const t = words("desk");

let askingToClose = false;

export function screen(desk, role) {
  const classes = [`as-${desk.station.setup.role}`, desk.panelOpen && "panel-open"];
  return h(
    "div.desk",
    { class: classes },
    header(desk),
    strips(desk),
    work(desk, role),
    panel(desk),
  );
}

function header(desk) {
  const { setup, clock } = desk.station;
  const toggle = {
    "aria-label": t(desk.panelOpen ? "back" : "latest"),
    "aria-expanded": desk.panelOpen,
    onclick: () => {
      desk.panelOpen = !desk.panelOpen;
    },
  };
  return h(
    "header.top",
    h("div", h("h1", deskName(setup.desk)), linkState(desk)),
    h("p.time", h("b", { role: "timer" }, clock.text), h("span", phaseName(clock.phase))),
    h("button.quiet.toggle", toggle, icon(desk.panelOpen ? "cross" : "list")),
  );
}

function linkState({ online, journal }) {
  const n = journal.items("waiting").length;
  const words = [!online && t("offline"), n ? t("waitingCount", { n }) : online && t("allSent")];
  return h(
    "p.link",
    { class: (!online || journal.items("waiting").some(({ late }) => late)) && "behind" },
    icon(online ? (n ? "waiting" : "tick") : "offline"),
    words.filter(Boolean).join(" · "),
  );
}

/** What must stay in sight whatever else is on the screen. */
function strips(desk) {
  const n = desk.troubles.length;
  const show = () => {
    desk.panelOpen = true;
  };
  return h(
    "div.strips",
    { role: "alert" },
    desk.journal.atRisk && !desk.online && note("bad", t("cannotStore")),
    n > 0 && h("button.danger", { onclick: show }, icon("stop"), t("refusedCount", { n })),
  );
}

function work(desk, role) {
  const { form, registration, current, remark } = desk;
  const alone = !form.texts.team;
  const clear = {
    keys: ["escape"],
    hint: "Esc",
    "aria-label": t("clear"),
    onclick: () => desk.clear(),
  };
  const fate = [
    current && notice(desk, current, alone),
    remark && note("bad", advice(remark, desk)),
  ];
  return h(
    "main.work",
    mendingStrip(desk),
    h(
      "div.fields",
      field(desk, "team"),
      field(desk, "problem"),
      role.moreFields?.(),
      action(".quiet.clear", clear, icon("cross")),
    ),
    registration && teamLine(desk, role),
    h(
      "div.stage",
      { class: alone && current && "yields" },
      doubt(desk),
      registration ? role.stage() : alone && idle(desk),
    ),
    h("div.fate", { role: "status", class: alone && current && "fills" }, fate),
    role.dock(),
    !role.hidesKeypad && keypad(desk),
  );
}

function mendingStrip(desk) {
  if (!desk.mending) return null;
  const what = describe({ command: desk.mending.entry, given: desk.mending.given });
  const cancel = h("button.small", { onclick: () => desk.clear() }, t("cancel"));
  return h("p.mending.note.wait", icon("pencil"), h("span", t("mending", { what })), cancel);
}

function teamLine(desk, role) {
  const { registration, station, form, online } = desk;
  const join = () => {
    desk.clear();
    desk.changeQueue("join_queue", registration.number);
  };
  const canJoin =
    station.setup.role !== "swapper" &&
    !(form.texts.problem || desk.rightDesk || desk.mending || station.clock.isOver) &&
    !station.view.desk.queue.includes(registration.number);
  const props = { keys: [t("queueKey")], disabled: !online, onclick: join };
  return h(
    "div.team",
    h("h2", h("bdi", registration.name)),
    role.facts?.(),
    canJoin && action(".small", { ...props, "aria-label": t("join") }, icon("plus"), t("queue")),
  );
}

/** What is wrong with the numbers themselves. */
function doubt(desk) {
  const { form, registration, problem, rightDesk, team } = desk;
  const digits = form.texts.team;
  if (form.badCode) return note("bad", t("badCode"));
  if (digits && !registration) {
    const mayBeCode = form.active === "team" && (digits.length > 3 || digits[0] === "0");
    if (mayBeCode) return note(null, t("codeSoFar", { n: SHORTEST_CODE }));
    return note("wait", refusalText({ code: "unknown_team" }));
  }
  if (form.texts.problem && !problem) return note("wait", refusalText({ code: "unknown_problem" }));
  if (team?.withdrawn) return note("bad", refusalText({ code: "team_withdrawn" }));
  if (!rightDesk) return null;
  return h(
    "p.elsewhere.note.wait",
    icon("right"),
    advice({ code: "wrong_desk", desk: rightDesk }, desk),
  );
}

/** Between teams: who is next, or the desk's closing. */
function idle(desk) {
  const { view, clock, setup } = desk.station;
  const next = (n) => {
    const props = { "aria-label": `${t("team")} ${n}`, onclick: () => desk.form.choose("team", n) };
    return h("button.chip", props, n);
  };
  const open = clock.phase === "last_call" && !view.desk.closed;
  return [
    view.desk.queue.length > 0 &&
      h("div.chips.in-line", h("h2", t("queue")), view.desk.queue.map(next)),
    clock.phase === "ready" && note("wait", refusalText({ code: "not_started" })),
    clock.isOver && !open && note("wait", refusalText({ code: "desk_closed" })),
    open && closing(desk),
    !clock.isOver && !desk.current && h("p.invitation", t(desk.online ? "invitation" : "carryOn")),
    setup.rules.queues === "recorded" &&
      setup.role !== "swapper" &&
      !clock.isOver &&
      !desk.current &&
      h("p.invitation", t("recordJoins")),
  ];
}

function closing(desk) {
  const { setup } = desk.station;
  const ask = (asking) => () => {
    askingToClose = asking;
    desk.submissions += 1;
  };
  const close = () => {
    askingToClose = false;
    desk.send({ type: "close_desk", desk: setup.desk });
  };
  if (desk.journal.items("waiting").some(({ command }) => command.type === "close_desk"))
    return null;
  const lastCall = t(setup.role === "swapper" ? "noMoreSwaps" : "lastCall");
  return h(
    "section.closing.card",
    h("p", askingToClose ? t("reallyClose") : lastCall),
    askingToClose
      ? h(
          "div.choices",
          h("button", { onclick: ask(false) }, t("cancel")),
          h("button.danger", { onclick: close }, t("yesClose")),
        )
      : h("button", { onclick: ask(true) }, t("closeDesk")),
  );
}
