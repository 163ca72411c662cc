// Every desk's last contact and what it still holds, with its link and its key.

import { formatDuration } from "../../shared/countdown.js";
import { h } from "../../shared/dom.js";
import { icon } from "../../shared/icons.js";
import { deskName, words } from "../../shared/words.js";
import { showLink } from "../desk-link.js";
import { countdown } from "../model.js";
import { desksNow } from "../presence.js";
import { closeDesks } from "../rulings/clock.js";
import { rule, rulingName } from "../rulings/simple.js";
import { button, card, table, whenFetched } from "../widgets.js";

const t = words("chief.desks");

function status({ silent, waiting, refused }) {
  if (silent) return h("span.badge.bad", icon("offline"), t("silent"));
  if (waiting || refused) return h("span.badge.wait", icon("waiting"), t("holding"));
  return h("span.badge.good", icon("tick"), t("connected"));
}

function line(summary) {
  const { desk, closed, quietMs, waiting, refused, queue } = summary;
  const replaceKey = () =>
    rule("replace_key", { desk }, { about: deskName(desk), onDone: () => showLink(desk) });
  return h(
    "tr",
    { "data-key": desk },
    h(
      "th",
      { scope: "row" },
      deskName(desk),
      closed && [" ", h("span.badge", icon("flag"), t("closed"))],
    ),
    h("td", status(summary)),
    h("td", quietMs === null ? t("never") : t("ago", { time: formatDuration(quietMs) })),
    [waiting, refused, queue].map((count) => h("td", count ? h("strong", count) : "–")),
    h(
      "td.actions",
      countdown.phase === "last_call" && !closed && button(t("close"), () => closeDesks(desk)),
      button(t("qr"), () => showLink(desk)),
      button(rulingName("replace_key"), replaceKey),
    ),
  );
}

export function desksTab() {
  const headings = ["desk", "status", "contact", "waitingColumn", "refusedColumn", "queue", "link"];
  return card(
    t("title"),
    h("p.muted", t("help")),
    whenFetched({ value: desksNow() }, (desks) =>
      table(
        headings.map((word) => t(word)),
        desks.map(line),
        { class: "desks" },
      ),
    ),
  );
}
