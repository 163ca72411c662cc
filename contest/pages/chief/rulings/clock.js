// The clock's commands that are previewed first. Each is for one room, or for all that it can reach.

import { closedWith } from "../../shared/closing.js";
import { formatDuration } from "../../shared/countdown.js";
import { h } from "../../shared/dom.js";
import { parseMinutes } from "../../shared/minutes.js";
import { deskName, phaseName, words } from "../../shared/words.js";
import { model } from "../model.js";
import { desksNow, deskTrouble, isTroubled } from "../presence.js";
import { clockOf, hasRooms, roomNames, roomOf } from "../rooms.js";
import { note } from "../widgets.js";
import { choice, roomOrAll, typed } from "./fields.js";
import { openRuling } from "./form.js";

const t = words("chief.clock");

const roomField = () => (model.setup.one_clock ? [] : roomOrAll());

/** Names the rooms that the previewed command reaches, each with `effect(clock)`, and the rest. */
function reach(reply, effect, room) {
  if (!hasRooms()) return effect && note("wait", effect(clockOf()));
  const reached = reply.outcomes[0].rooms ?? [];
  const others = room ? [] : roomNames().filter((name) => !reached.includes(name));
  const withPhase = (name) => `${name} (${phaseName(clockOf(name).phase)})`;
  const line = (name) => h("li", h("strong", name), ": ", effect(clockOf(name)));
  return [
    note("good", t("reaches", { rooms: reached.join(", ") })),
    effect && note("wait", h("ul", reached.map(line))),
    others.length > 0 && note("wait", t("leaves", { rooms: others.map(withPhase).join(", ") })),
  ];
}

function clockRuling(type, word, room, { effect, ...options } = {}) {
  openRuling({
    title: t(word),
    verb: t(word),
    fields: roomField(),
    initial: { room },
    ruling: (values) => ({ type, ...values }),
    describe: (reply, { values }) => reach(reply, effect, values.room),
    ...options,
  });
}

/** Starts, pauses or resumes. */
export const runAllRooms = (type) => clockRuling(type, type, undefined, { fields: [] });

export function endPlay() {
  const effect = (clock) => t("stillLeft", { time: clock.text });
  clockRuling("end_play", "end", undefined, { effect, text: t("endHelp"), danger: true });
}

/** Names the desks that close along with `only`, and those where teams or entries may be waiting. */
function closingNotes(room, only) {
  const desks = (desksNow() ?? []).filter((each) => !room || each.room === room);
  const closing = closedWith(
    desks.filter((each) => clockOf(each.room).phase === "last_call"),
    only,
  );
  const others = closing
    .filter(({ desk }) => only && desk !== only)
    .map(({ desk }) => deskName(desk));
  const busy = closing.filter((each) => each.queue || isTroubled(each));
  const line = (each) => h("li", `${deskName(each.desk)}: ${deskTrouble(each, each.queue)}`);
  return [
    others.length > 0 && note("wait", t("closesRoom", { desks: others.join("; ") })),
    busy.length > 0 && note("wait", t("notDone"), h("ul", busy.map(line))),
  ];
}

export function closeDesks(room) {
  const more = ({ values }) => closingNotes(values.room);
  clockRuling("close_desk", "closeAll", room, { text: t("closeHelp"), fields: roomOrAll(), more });
}

export function closeDesk(desk) {
  openRuling({
    title: t("closeOne", { desk: deskName(desk) }),
    text: t("closeHelp"),
    ruling: () => ({ type: "close_desk", desk }),
    more: () => closingNotes(roomOf(desk), desk),
  });
}

export function changeTime() {
  const minutes = { parse: (text) => parseMinutes(text) || undefined, wants: "wantsMinutes" };
  const ways = ["extend_clock", "set_clock"].map((type) => [type, t(type)]);
  const describe = (reply, { values }) => {
    const [{ seconds, seconds_left: secondsLeft }] = reply.commands;
    const effect = (clock) => {
      const leftMs = seconds ? clock.remainingMs + 1000 * seconds : 1000 * secondsLeft;
      if (leftMs <= 0) return t("extendEnds");
      return t(clock.isOver ? "extendReopens" : "left", { time: formatDuration(leftMs) });
    };
    return reach(reply, effect, values.room);
  };
  openRuling({
    title: t("extend"),
    text: t("extendHelp"),
    fields: [typed("minutes", minutes), choice("type", ways, t("how")), ...roomField()],
    ruling: ({ type, minutes: seconds, room }) =>
      type === "set_clock" ? { type, room, seconds_left: seconds } : { type, room, seconds },
    describe,
  });
}
