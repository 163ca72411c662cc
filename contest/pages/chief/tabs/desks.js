// Room by room, every desk and phone: its last contact, what it still holds, its link and its key.

import { formatDuration } from "../../shared/countdown.js";
import { h } from "../../shared/dom.js";
import { icon } from "../../shared/icons.js";
import { deskName, words } from "../../shared/words.js";
import { restoreCard } from "../alarms.js";
import { showLink } from "../desk-link.js";
import { goTo, model } from "../model.js";
import { desksNow } from "../presence.js";
import { clockOf, roleOf, roomNames } from "../rooms.js";
import { closeDesk } from "../rulings/clock.js";
import { ruleButton } from "../rulings/simple.js";
import { button, card, note, whenFetched } from "../widgets.js";
import { tallyPage } from "./tally.js";

const t = words("chief.desks");

function status({ silent, finished, waiting, refused }) {
  if (silent) return h("span.badge.bad", icon("offline"), t("silent"));
  if (waiting || refused) return h("span.badge.wait", icon("waiting"), t("holding"));
  return h("span.badge.good", icon("tick"), t(finished ? "finished" : "connected"));
}

function contact(report) {
  const { quietMs, waiting, refused, queue } = report;
  const heard = quietMs === null ? t("never") : t("ago", { time: formatDuration(quietMs) });
  const facts = [
    waiting && t("waiting", { waiting }),
    refused && t("refused", { refused }),
    queue && t("queued", { queue }),
  ];
  const counts = facts.filter(Boolean).map((fact) => h("strong", fact));
  return h("span.contact", status(report), h("span.muted", heard), counts);
}

const tallyButton = (role) => button(t("tally"), () => goTo({ tally: role }));

function keyButtons(desk) {
  const more = () => {
    const { waiting } = desksNow()?.find((each) => each.desk === desk) ?? {};
    return waiting > 0 && note("wait", t("heldBack", { waiting }));
  };
  const replaced = { about: deskName(desk), more, onDone: () => showLink(desk) };
  return [button(t("qr"), () => showLink(desk)), ruleButton("replace_key", { desk }, replaced)];
}

function deskLine(summary) {
  const { desk, room, closed, phones } = summary;
  const canClose = clockOf(room).phase === "last_call" && !closed;
  const phone = (report, n) => h("li", t("phone", { number: n + 1 }), contact(report));
  return h(
    "li",
    { "data-key": desk },
    h("strong.name", deskName(desk), " ", closed && h("span.badge", icon("flag"), t("closed"))),
    contact(summary),
    h(
      "div.actions",
      canClose && button(t("close"), () => closeDesk(desk)),
      tallyButton(roleOf(desk)),
      keyButtons(desk),
    ),
    phones.length > 1 && h("ul.phones", phones.map(phone)),
  );
}

function roomCard(room, desks) {
  const lead = model.setup.rooms.find((each) => each.room === room)?.lead;
  return card(
    room || t("title"),
    h(
      "ul.items.desks",
      desks.filter((desk) => desk.room === room).map(deskLine),
      lead &&
        h(
          "li",
          { "data-key": lead },
          h("strong.name", deskName(lead)),
          h("span.contact.muted", t("leadHelp")),
          h("div.actions", keyButtons(lead)),
        ),
    ),
  );
}

export function desksTab() {
  if (model.place.tally) return tallyPage();
  const cards = (desks) => roomNames().map((room) => roomCard(room, desks));
  return [
    restoreCard(),
    h("div.actions", h("p.muted.wide", t("help")), tallyButton("checker")),
    whenFetched({ value: desksNow() }, cards),
  ];
}
