// What needs the chief now, beside the live standings.

import { h } from "../../shared/dom.js";
import { icon } from "../../shared/icons.js";
import { deskName, words } from "../../shared/words.js";
import { backupsCard, restoreCard } from "../alarms.js";
import { alertsCard } from "../alerts.js";
import { announcementsCard } from "../messages.js";
import { countdown, goTo, model } from "../model.js";
import { desksNow, deskTrouble, isTroubled } from "../presence.js";
import { reviewCard } from "../review.js";
import { ruleButton } from "../rulings/simple.js";
import { StandingsTable } from "../standings.js";
import { toDoCard } from "../to-do.js";
import { button, card, limited, note, whenFetched } from "../widgets.js";

const t = words("chief.overview");

const DESKS_LISTED = 5;

const standings = new StandingsTable();

function desksCard() {
  const line = (desk) =>
    h(
      "li",
      h("strong", icon(desk.silent ? "offline" : "waiting"), " ", deskName(desk.desk)),
      deskTrouble(desk),
    );
  const list = (desks) => {
    const troubled = desks.filter(isTroubled).sort((a, b) => b.waiting - a.waiting);
    if (!troubled.length) return note("good", t("allConnected"));
    const all = button(t("allDesks"), () => goTo({ tab: "desks", tally: "" }), { class: "link" });
    return [limited(troubled, DESKS_LISTED, line), all];
  };
  return card(t("desks"), whenFetched({ value: desksNow() }, list));
}

function whatThePublicSees() {
  const { standings: shown } = model.setup.hall;
  if (shown === "hidden" || !model.live.frozen) return h("p.badge", t(shown));
  return h(
    "div.actions",
    h("p.badge.wait", icon("pause"), t("frozen")),
    countdown.phase !== "final" && ruleButton("thaw"),
  );
}

export function overviewTab() {
  return h(
    "div.columns",
    h(
      "div.stack",
      model.game.liveCard(),
      card(t("standings"), whatThePublicSees(), standings.show(model.live.standings)),
    ),
    h(
      "div.stack.urgent",
      restoreCard(),
      toDoCard(),
      announcementsCard(),
      alertsCard(),
      reviewCard(),
      desksCard(),
      backupsCard(),
    ),
  );
}
