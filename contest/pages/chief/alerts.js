// Signs that an answer key is wrong. Each leads to its problem's page.

import { h } from "../shared/dom.js";
import { language, words } from "../shared/words.js";
import { Fetched } from "./fetched.js";
import { goTo } from "./model.js";
import { button, card, limited, note, teamsText, whenFetched } from "./widgets.js";

const t = words("chief.overview");

const LISTED = 10;

const fetched = new Fetched(3000);

const answer = () => fetched.steadilyAt(`/alerts?lang=${language()}`);

export const alertsNow = () => answer().value?.alerts ?? [];

export function alertNote({ message, teams }) {
  return note("wait", message, " ", t("teams", { teams: teamsText(teams) }));
}

export function alertsCard() {
  const line = (alert) =>
    h(
      "li",
      alertNote(alert),
      button(t("openProblem", alert), () => goTo({ tab: "problems", problem: alert.problem })),
    );
  const list = ({ alerts }) =>
    alerts.length ? limited(alerts, LISTED, line) : note("good", t("noAlerts"));
  return card(t("alerts"), whenFetched(answer(), list));
}
