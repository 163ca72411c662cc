// Finalising, with all that is still open laid before the chief.

import { h } from "../../shared/dom.js";
import { deskName, words } from "../../shared/words.js";
import { desksNow, deskTrouble, isTroubled } from "../presence.js";
import { reviewItems } from "../review.js";
import { clockOf, hasRooms, roomNames } from "../rooms.js";
import { uncheckedNow, uncheckedSummary, undrawnNote } from "../unchecked.js";
import { note } from "../widgets.js";
import { controlsOf, flag, reason } from "./fields.js";
import { openRuling } from "./form.js";

const t = words("chief.clock");

const troubledDesks = () => desksNow()?.filter(isTroubled);

function stillOpen() {
  const [count, unchecked, desks] = [reviewItems().length, uncheckedNow().value, troubledDesks()];
  const line = (desk) => h("li", `${deskName(desk.desk)}: ${deskTrouble(desk)}`);
  const unstarted = hasRooms() ? roomNames().filter((room) => clockOf(room).phase === "ready") : [];
  return [
    unstarted.length > 0 && note("wait", t("neverStarted", { rooms: unstarted.join(", ") })),
    count > 0 && note("wait", t("reviewOpen", { count })),
    unchecked?.length > 0 && note("wait", h("strong", t("unchecked")), uncheckedSummary(unchecked)),
    undrawnNote(),
    desks?.length > 0 && note("wait", h("strong", t("desksTroubled")), h("ul", desks.map(line))),
  ];
}

export function finalise() {
  openRuling({
    title: t("finalise"),
    verb: t("finalise"),
    text: t("finaliseHelp"),
    fields: [reason({ optional: true })],
    ruling: (values) => ({ type: "finalise", ...values }),
    holds: (values) => troubledDesks()?.length !== 0 && !values.anyway && t("tickDesks"),
    more: stillOpen,
    pinned: ({ values }) => troubledDesks()?.length > 0 && controlsOf([flag("anyway")], values),
    describe: () => note("good", t("canFinalise")),
  });
}
