// The countdown and the phase in words: of one room, or of each room.

import { Countdown } from "../shared/countdown.js";
import { h } from "../shared/dom.js";
import { icon } from "../shared/icons.js";
import { phaseName, words } from "../shared/words.js";

const t = words("hall");

const ICONS = { ready: "waiting", paused: "pause", last_call: "stop", closed: "flag" };
const CLOSING_MS = 5 * 60_000;
const ROOMS_IN_A_BAND = 9;

/** A countdown for the contest, and one for each of its rooms. */
export class Clocks {
  constructor(onTick) {
    this.onTick = onTick;
    this.contest = new Countdown(onTick);
    this.rooms = new Map();
  }

  set(view) {
    this.contest.set(view);
    const countdownOf = (room) => {
      const countdown = this.rooms.get(room.room) ?? new Countdown(this.onTick);
      countdown.set({ ...view, ...room });
      return [room.room, countdown];
    };
    this.rooms = new Map((view.rooms ?? []).map(countdownOf));
  }

  /** Whether this room has, or with no room named, any. */
  hasStarted(room) {
    const named = room ? [this.rooms.get(room)] : [this.contest, ...this.rooms.values()];
    return named.some(({ phase }) => phase !== "ready");
  }

  /** The clock of this room. With no room named, those of the rooms `among`, or of all. */
  show(room, among) {
    if (room || !this.rooms.size) return clockFace(this.rooms.get(room) ?? this.contest);
    const rooms = [...this.rooms].filter(([name]) => !among || among.includes(name));
    const count = rooms.length;
    const style = {
      "--across": Math.ceil(Math.sqrt(count)),
      "--in-band": Math.ceil(count / Math.ceil(count / ROOMS_IN_A_BAND)),
    };
    return h("section.rooms", { style }, rooms.map(roomFace));
  }
}

function faceProps({ phase, remainingMs, text }) {
  return {
    "data-phase": phase,
    class: phase === "running" && remainingMs <= CLOSING_MS && "closing",
    style: { "--letters": Math.max(5, text.length) },
  };
}

export function clockFace(countdown) {
  const { phase, remainingMs, elapsedMs, text } = countdown;
  const left = remainingMs / (remainingMs + elapsedMs || 1);
  return h(
    "section.clock",
    faceProps(countdown),
    h("div.time", { role: "timer", "aria-label": t("timeLeft") }, text),
    h(
      "div.phase",
      { role: "status" },
      ICONS[phase] && [
        h("strong", icon(ICONS[phase]), phaseName(phase)),
        h("p", t(`${phase}Help`)),
      ],
    ),
    h("div.progress", h("span", { style: { width: `${100 * left}%` } })),
  );
}

function roomFace([room, countdown]) {
  return h(
    "article.room",
    { "data-key": room, ...faceProps(countdown) },
    h("h2.fit", h("bdi", room)),
    h("div.time", { role: "timer", "aria-label": room }, countdown.text),
    h("p", phaseName(countdown.phase)),
  );
}
