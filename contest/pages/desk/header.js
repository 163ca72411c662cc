// The top of a desk's screen: who it is, the connection, the clock, and what must stay in sight.

import { h } from "../shared/dom.js";
import { icon } from "../shared/icons.js";
import { deskName, phaseName, words } from "../shared/words.js";
import { announcementStrip, callStrip, helpButton } from "./messages.js";
import { note } from "./parts.js";

const t = words("desk");

export function header(desk) {
  const { setup, clock, inPractice } = desk.station;
  const name = deskName(setup.desk);
  const toggle = {
    "aria-label": t(desk.panelOpen ? "back" : "latest"),
    "aria-expanded": desk.panelOpen,
    onclick: () => {
      desk.panelOpen = !desk.panelOpen;
    },
  };
  return h(
    "header.top",
    inPractice && h("p.practice-mark", h("b", t("practice"))),
    h(
      "div.bar",
      h("div.who", h("h1", { class: name.length > 17 && "long" }, name), linkState(desk)),
      h("p.time", h("b", { role: "timer" }, clock.text), h("span", phaseName(clock.phase))),
      helpButton(desk),
      h("button.quiet.toggle", toggle, icon(desk.panelOpen ? "cross" : "list")),
    ),
  );
}

function linkState({ online, journal, otherCards }) {
  const elsewhere = otherCards.unsettled.reduce((sum, { waiting }) => sum + waiting, 0);
  const n = journal.items("waiting").length + elsewhere;
  const texts = [!online && t("offline"), n ? t("waitingCount", { n }) : online && t("allSent")];
  return h(
    "p.link",
    { class: (!online || elsewhere > 0) && "behind" },
    icon(online ? (n ? "waiting" : "tick") : "offline"),
    h("span", texts.filter(Boolean).join(" · ")),
  );
}

export function strips(desk, guide) {
  const { journal, outbox, online, troubles, otherCards, station } = desk;
  const show = () => {
    desk.panelOpen = true;
  };
  const forget = () => {
    outbox.droppedPractice = 0;
  };
  const dropped = t("practiceDropped", { n: outbox.droppedPractice });
  const count = t("troubleCount", { n: troubles.length });
  return h(
    "div.strips",
    { role: "alert" },
    journal.atRisk && !online && note("bad", t("cannotStore")),
    troubles.length > 0 && h("button.danger", { onclick: show }, icon("stop"), count),
    otherCards.unsettled.map(otherCard),
    outbox.droppedPractice > 0 && h("button.wait", { onclick: forget }, dropped, icon("cross")),
    station.inPractice && !online && !desk.form.texts.team && note("wait", t("practiceOffline")),
    callStrip(desk),
    announcementStrip(desk) || (online && !desk.call.status && guide.strip()),
  );
}

export function otherCard({ desk, key, waiting, troubles }) {
  const values = { desk: deskName(desk), n: troubles || waiting };
  const text = t(troubles ? "otherCardRefused" : "otherCardWaiting", values);
  return h(
    "a.button",
    { href: `#${key}`, class: troubles ? "danger" : "wait" },
    text,
    icon("right"),
  );
}
