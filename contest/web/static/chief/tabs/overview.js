// What needs the chief now, beside the live standings.

import { h } from "../../shared/dom.js";
import { icon } from "../../shared/icons.js";
import { deskName, language, words } from "../../shared/words.js";
import { Fetched } from "../fetched.js";
import { countdown, goTo, model } from "../model.js";
import { desksNow, deskTrouble, isTroubled } from "../presence.js";
import { enter } from "../rulings/entries.js";
import { rule, rulingName } from "../rulings/simple.js";
import { StandingsTable } from "../standings.js";
import { button, card, note, teamLink, whenFetched } from "../widgets.js";
import { correctAnswer } from "./setup.js";

const t = words("chief.overview");

const LISTED = 30;
const DESKS_LISTED = 5;

const standings = new StandingsTable();
const alerts = new Fetched(5000);

function limited(items, limit, line) {
  const left = items.length - limit;
  return [
    h("ul.items", items.slice(0, limit).map(line)),
    left > 0 && h("p.muted", t("more", { left })),
  ];
}

function reviewActions(item) {
  const { seq, kind, team, problem } = item;
  const own = model.game.reviewActions(item);
  if (own) return own;
  const opens = (type) =>
    button(`${rulingName(type)}…`, () => rule(type, { seq }, { about: t(kind, item) }));
  return [
    kind === "late_refusal" && opens("overrule"),
    kind === "unconfirmed" &&
      button(t("confirm"), () =>
        enter("check_answer", { team, problem, entered_late: countdown.isOver }),
      ),
    opens("mark_reviewed"),
  ];
}

function reviewCard() {
  const line = (item) =>
    h(
      "li",
      { "data-key": `${item.seq} ${item.kind}` },
      h("div.what", teamLink(item.team, undefined, item.seq), h("span", t(item.kind, item))),
      h("div.actions", reviewActions(item)),
    );
  const { review } = model.live;
  return card(
    t("review"),
    review.length ? limited(review, LISTED, line) : note("good", t("noReview")),
  );
}

function alertsCard() {
  const line = ({ problem, message, teams }) =>
    h(
      "li",
      note("wait", message),
      h(
        "details.wide",
        h("summary", t("teams", { count: teams.length })),
        h(
          "div.links",
          teams.map((team) => teamLink(team)),
        ),
      ),
      button(`${rulingName("correct_answer")}…`, () => correctAnswer(problem)),
    );
  return card(
    t("alerts"),
    whenFetched(alerts.steadilyAt(`/alerts?lang=${language()}`), (view) =>
      view.alerts.length ? limited(view.alerts, LISTED, line) : note("good", t("noAlerts")),
    ),
  );
}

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
    const all = button(t("allDesks"), () => goTo({ tab: "desks" }), { class: "link" });
    return [limited(troubled, DESKS_LISTED, line), all];
  };
  return card(t("desks"), whenFetched({ value: desksNow() }, list));
}

function publicNote() {
  if (model.live.frozen) return h("p.badge.wait", icon("pause"), t("frozen"));
  return h("p.badge", t(model.setup.hall.standings));
}

export function overviewTab() {
  return h(
    "div.columns",
    card(t("standings"), publicNote(), standings.show(model.live.standings)),
    h("div.stack.urgent", desksCard(), reviewCard(), alertsCard()),
  );
}
