// Lays out a desk's screen around its role's own parts.

import { h } from "../shared/dom.js";
import { icon } from "../shared/icons.js";
import { errorText, words } from "../shared/words.js";
import { closing } from "./closing.js";
import { header, strips } from "./header.js";
import { SHORTEST_CODE } from "./model/slip.js";
import { advice, describe, notice } from "./notice.js";
import { pad, padKind } from "./pad.js";
import { panel } from "./panel.js";
import { action, field, note } from "./parts.js";

const t = words("desk");

/** Where the panel stands beside the work, as in desk.css. */
export const WIDE = matchMedia("(min-width: 56rem)");

export function screen(parts) {
  const { desk, role, guide } = parts;
  const { setup } = desk.station;
  const classes = [`as-${setup.role}`, desk.panelOpen && "panel-open"];
  return h(
    "div.desk",
    { class: classes },
    header(desk),
    strips(desk, guide),
    role.wholeScreen?.() || work(parts),
    (desk.panelOpen || WIDE.matches) && panel(parts),
  );
}

function work({ desk, role, camera }) {
  const { form, registration, current, remark } = desk;
  const alone = !form.texts.team;
  const fate = h(
    "div.fate",
    { role: "status" },
    current && notice(desk, current, alone),
    remark && note("bad", advice(remark.outcome, desk)),
  );
  return h(
    "main.work",
    { class: [alone && "alone", role.hidesPad && "no-pad", !form.hasProblem && "team-only"] },
    editingStrip(desk),
    subject(desk, role, camera),
    h(
      "div.stage",
      { "data-key": form.texts.team },
      doubt(desk),
      registration ? role.stage() : alone && [fate, idle(desk, role, camera)],
    ),
    !alone && fate,
    !alone && role.dock(),
    !role.hidesPad && pad(desk, camera),
  );
}

function editingStrip(desk) {
  if (!desk.editing) return null;
  const what = describe({ command: desk.editing.entry, given: desk.editing.given });
  const cancel = h("button.small", { onclick: () => desk.clear() }, t("cancel"));
  return h("p.editing.note.wait", icon("pencil"), h("span", t("mending", { what })), cancel);
}

/** Whose entry it is: the numbers, and the team's name. */
function subject(desk, role, camera) {
  const clear = { keys: ["escape"], hint: "Esc", "aria-label": t("clear") };
  const lens = { "aria-label": t("camera"), "aria-pressed": camera.wanted };
  const switchCamera = () => {
    camera.toggle();
    desk.form.settle();
  };
  return h(
    "div.subject",
    field(desk, "team"),
    desk.form.hasProblem && field(desk, "problem"),
    role.moreFields?.(),
    camera.available && !desk.form.texts.team
      ? h("button.lens", { ...lens, onclick: switchCamera }, icon("camera"))
      : action(".clear.quiet", { ...clear, onclick: () => desk.clear() }, icon("cross")),
    desk.registration && teamLine(desk, role),
    camera.failure && !desk.form.texts.team && note("wait", t(camera.failure)),
  );
}

function teamLine(desk, role) {
  const { registration, station, form, online, visits } = desk;
  const join = () => {
    desk.clear();
    desk.changeQueue("join_queue", registration.number);
  };
  const canJoin =
    station.setup.role !== "swapper" &&
    !(form.texts.problem || desk.elsewhere || desk.editing || station.clock.isOver) &&
    !visits.queue.includes(registration.number);
  const props = {
    keys: [t("queueKey")],
    disabled: !online,
    onclick: join,
    "aria-label": t("join"),
  };
  return h(
    "div.team",
    h("div.name", h("h2", h("bdi", registration.name)), !desk.elsewhere && role.facts?.()),
    canJoin && action(".join.small", props, icon("plus"), h("span", t("queue"))),
  );
}

/** What is wrong with the numbers themselves. */
function doubt(desk) {
  const { form, registration, problem, elsewhere, team } = desk;
  const digits = form.texts.team;
  if (form.badCode) return note("bad", t("badCode"));
  if (digits && !registration) {
    const mayBeCode = form.active === "team" && (digits.length > 3 || digits[0] === "0");
    if (mayBeCode) return note(null, t("codeSoFar", { n: SHORTEST_CODE }));
    return note("wait", errorText({ code: "unknown_team" }));
  }
  if (form.texts.problem && !problem) return note("wait", errorText({ code: "unknown_problem" }));
  if (team?.withdrawn) return note("bad", errorText({ code: "team_withdrawn" }));
  return elsewhere && h("p.elsewhere.note.wait", icon("right"), advice(elsewhere, desk));
}

/** Between teams: who is next, or the desk's closing. */
function idle(desk, role, camera) {
  const { clock, setup } = desk.station;
  const { queue } = desk.visits;
  const offline = role.needsNetwork ? "needsNetwork" : "carryOn";
  const next = (n) => {
    const props = { "aria-label": `${t("team")} ${n}`, onclick: () => desk.form.choose("team", n) };
    return h("button.chip", props, n);
  };
  return [
    queue.length > 0 && h("div.chips.in-line", h("h2", t("queue")), queue.map(next)),
    clock.phase === "ready" && note("wait", errorText({ code: "not_started" })),
    clock.isOver && closing(desk, role),
    !clock.isOver &&
      !desk.current &&
      h(
        "div.invitation",
        h("p", t(desk.online ? `invitation_${padKind(desk, camera)}` : offline)),
        setup.rules.queues === "recorded" && setup.role !== "swapper" && h("p", t("recordJoins")),
      ),
  ];
}
