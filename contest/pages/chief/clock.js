// The contest's countdown and each room's, with the controls that their phases allow.

import { h } from "../shared/dom.js";
import { icon } from "../shared/icons.js";
import { errorText, phaseName, words } from "../shared/words.js";
import { countdown, goTo, model, redraw } from "./model.js";
import { desksNow, isTroubled } from "./presence.js";
import { clockOf, hasRooms, roomNames } from "./rooms.js";
import { changeTime, closeDesks, endPlay, runAllRooms } from "./rulings/clock.js";
import { finalise } from "./rulings/finalise.js";
import { ruleButton } from "./rulings/simple.js";
import { postRuling, refusalIn } from "./sender.js";
import { ClockButtons } from "./state/clock-buttons.js";
import { button, note } from "./widgets.js";

const t = words("chief.clock");

const NEXT_COMMAND = { ready: "start_clock", running: "pause_clock", paused: "resume_clock" };
const PHASE_ICONS = {
  ready: "waiting",
  running: "play",
  paused: "pause",
  last_call: "flag",
  closed: "tick",
  final: "tick",
};

const send = (command) => postRuling(command).then(refusalIn, (lost) => lost);
const buttons = new ClockButtons(send, (room) => clockOf(room).phase, redraw);

/** It does not blame the server once that answers again. */
function failureNote({ error, type, room, at }) {
  const isBack = error.passing && model.askedAt > at;
  const text = isBack ? t("notThrough", { command: t(type) }) : `${t(type)}: ${errorText(error)}`;
  return note("bad", room && h("strong", `${room}: `), text);
}

function runButton(type, onclick, props) {
  const label = [icon(type === "pause_clock" ? "pause" : "play"), t(type)];
  // The second half of a double click would land on the opposite button.
  return button(label, (event) => event.detail < 2 && onclick(), props);
}

/** One room needs no confirmation, since a pause is undone by a resume. */
function oneRoomButton(room, props) {
  const type = NEXT_COMMAND[clockOf(room).phase];
  const own = { "data-key": "run", "aria-busy": buttons.underWay.has(room), ...props };
  return type && runButton(type, () => buttons.press(type, room), own);
}

const opens = (name, open) => button(`${t(name)}…`, () => open(), { "data-key": name });

function controls() {
  const phases = new Set(roomNames().map((room) => clockOf(room).phase));
  const allAre = (phase) => phases.size === 1 && phases.has(phase);
  const forAll = ([phase, type]) =>
    phases.has(phase) &&
    runButton(type, () => runAllRooms(type), { class: "primary", "data-key": type });
  if (allAre("final")) return ruleButton("reopen");
  return [
    hasRooms()
      ? Object.entries(NEXT_COMMAND).map(forAll)
      : oneRoomButton(undefined, { class: "primary" }),
    opens("extend", changeTime),
    (phases.has("running") || phases.has("paused")) && opens("end", endPlay),
    phases.has("last_call") && opens("closeAll", closeDesks),
    phases.has("closed") && opens("finalise", finalise),
    allAre("ready") && !model.live.clock.practice && ruleButton("start_practice"),
  ];
}

/** With rooms, the time left is on their tiles. */
export function clockBar() {
  const { phase, text } = countdown;
  return h(
    "div.clock",
    { "data-phase": phase },
    !hasRooms() && h("span.time", { role: "timer" }, text),
    h("span.phase", { role: "status" }, phaseName(phase)),
    model.setup && h("div.controls", controls()),
    buttons.failures().map(failureNote),
  );
}

/** The tiles have their buttons if `inFull`. Otherwise they are small, and lead to the overview. */
export function roomClocks(inFull) {
  if (!hasRooms() || countdown.phase === "final") return null;
  const troubled = desksNow()?.filter(isTroubled) ?? [];
  const tile = (room) => {
    const { phase, text } = clockOf(room);
    const count = troubled.filter((desk) => desk.room === room).length;
    const trouble = h("small", { title: t("troubled", { count }) }, icon("offline"), ` ${count}`);
    const props = { "data-key": room, "data-phase": phase, title: phaseName(phase) };
    const name = h("span.room", h("strong", room), " ", count > 0 && trouble);
    if (!inFull) {
      const label = [name, h("span.phase", icon(PHASE_ICONS[phase]), ` ${text}`)];
      return h(
        "li",
        props,
        button(label, () => goTo({ tab: "overview" })),
      );
    }
    return h(
      "li",
      props,
      name,
      h("span.left", text),
      h("span.phase", phaseName(phase)),
      phase === "last_call"
        ? opens("closeRoom", () => closeDesks(room))
        : !model.setup.one_clock && oneRoomButton(room),
    );
  };
  const props = { class: inFull ? "in-full" : "in-short", "aria-label": t("rooms") };
  return h("ul.rooms", props, roomNames().map(tile));
}

export function practiceBanner() {
  if (!model.live.clock.practice) return null;
  return h("div.practice", { role: "status" }, h("p", t("practice")), ruleButton("end_practice"));
}
