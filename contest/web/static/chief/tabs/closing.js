// The end of the contest: comparing the papers with the log, and what is still unchecked.

import { h } from "../../shared/dom.js";
import { words } from "../../shared/words.js";
import { model } from "../model.js";
import { checkCard, countsText, uncheckedNow } from "../unchecked.js";
import { button, card, note, teamName, whenFetched } from "../widgets.js";

const t = words("chief.closing");

const OPEN_UP_TO = 12;

function teamLine({ team, card: hasCard, sheets }) {
  return h(
    "li",
    { "data-key": team },
    h("span.wide", teamName(team)),
    h(
      "div.actions",
      hasCard && button(t("card"), () => checkCard(team)),
      sheets.map((sheet) => model.game.partButton(team, sheet)),
    ),
  );
}

function groupsList(groups) {
  if (!groups.length) return note("good", t("allChecked"));
  const all = groups.flatMap(({ teams }) => teams);
  const group = ({ name, teams }) =>
    h(
      "details",
      { "data-key": name, open: all.length <= OPEN_UP_TO },
      h("summary", h("strong", name), `: ${countsText(teams)}`),
      h("ul.items", teams.map(teamLine)),
    );
  return [h("p", t("left", { counts: countsText(all) })), h("div.unchecked", groups.map(group))];
}

export function closingTab() {
  return [
    model.game.paperCheck(),
    card(t("title"), h("p.muted", t("help")), whenFetched(uncheckedNow(), groupsList)),
  ];
}
