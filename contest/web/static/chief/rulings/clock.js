// The steps of the clock that need a confirmation.

import { formatDuration } from "../../shared/countdown.js";
import { h } from "../../shared/dom.js";
import { deskName, words } from "../../shared/words.js";
import { countdown, model } from "../model.js";
import { desksNow, deskTrouble, isTroubled } from "../presence.js";
import { note } from "../widgets.js";
import { flag, reason, typed } from "./fields.js";
import { openRuling } from "./form.js";

const t = words("chief.clock");

export function endPlay() {
  const command = () => ({ type: "end_play" });
  const more = () => note("wait", t("endHelp", { time: countdown.text }));
  openRuling({ title: t("end"), verb: t("end"), danger: true, command, more });
}

/** "5", "-2", "1:30" or "0,5" minutes, as seconds. */
function parseMinutes(text) {
  const [, sign, minutes, seconds = 0] =
    text.match(/^([-−+]?)\s*(\d{1,4}(?:[.,]\d+)?)(?::([0-5]\d))?$/) ?? [];
  const total = Math.round(60 * Number(minutes?.replace(",", ".")) + Number(seconds));
  return (sign === "" || sign === "+" ? total : -total) || undefined;
}

export function extend() {
  const more = (form) => {
    const { command } = form.read();
    if (!command || !form.preview.outcome?.ok) return null;
    const leftMs = countdown.remainingMs + 1000 * command.seconds;
    if (leftMs <= 0) return note("wait", t("extendEnds"));
    const time = formatDuration(leftMs);
    return countdown.isOver
      ? note("wait", t("extendReopens", { time }))
      : h("p", t("left", { time }));
  };
  openRuling({
    title: t("extend"),
    text: t("extendHelp"),
    fields: [typed("minutes", { parse: parseMinutes, wants: "wantsMinutes" })],
    command: ({ minutes }) => ({ type: "extend_clock", seconds: minutes }),
    more,
  });
}

/** One desk, or with none named, all. */
export function closeDesks(desk) {
  const title = desk ? t("closeOne", { desk: deskName(desk) }) : t("closeAll");
  openRuling({ title, text: t("closeHelp"), command: () => ({ type: "close_desk", desk }) });
}

export function finalise() {
  const troubled = () => desksNow()?.filter(isTroubled);
  const anyway = flag("anyway");
  const more = (form) => [
    model.live.review.length > 0 &&
      note("wait", t("reviewOpen", { count: model.live.review.length })),
    troubled()?.length > 0 && [
      note(
        "wait",
        h("strong", t("desksTroubled")),
        h(
          "ul",
          troubled().map((desk) => h("li", `${deskName(desk.desk)}: ${deskTrouble(desk)}`)),
        ),
      ),
      anyway.control(form.values.anyway, (value) => form.set({ anyway: value })),
    ],
  ];
  openRuling({
    title: t("finalise"),
    verb: t("finalise"),
    text: t("finaliseHelp"),
    fields: [reason({ optional: true })],
    needsOwnReason: true,
    command: (values) => ({ type: "finalise", ...values }),
    holds: (values) => troubled()?.length !== 0 && !values.anyway,
    more,
  });
}

export function reopen() {
  openRuling({
    title: t("reopen"),
    text: t("reopenHelp"),
    fields: [reason({ optional: true })],
    command: (values) => ({ type: "reopen", ...values }),
  });
}
