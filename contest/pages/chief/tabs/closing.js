// The end of the contest: comparing the papers with the log, and what is still unchecked.

import { h } from "../../shared/dom.js";
import { words } from "../../shared/words.js";
import { countdown, model, redraw } from "../model.js";
import { finalise } from "../rulings/finalise.js";
import { checkCard, countsText, uncheckedNow, undrawnNote } from "../unchecked.js";
import { button, card, note, teamName, whenFetched } from "../widgets.js";

const t = words("chief.closing");

const OPEN_UP_TO = 12;

const opened = new Map();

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
  if (!groups.length) return !undrawnNote() && note("good", t("allChecked"));
  const all = groups.flatMap(({ teams }) => teams);
  // A closed group's teams are not drawn: hundreds would slow down every key of the paper check.
  const group = ({ name, teams }) => {
    const open = opened.get(name) ?? all.length <= OPEN_UP_TO;
    const onclick = (event) => {
      event.preventDefault();
      opened.set(name, !open);
      redraw();
    };
    return h(
      "details",
      { "data-key": name, open },
      h("summary", { onclick }, h("strong", name), `: ${countsText(teams)}`),
      open && h("ul.items", teams.map(teamLine)),
    );
  };
  return [h("p", t("left", { counts: countsText(all) })), h("div.unchecked", groups.map(group))];
}

export function closingTab() {
  return h(
    "div.closing",
    model.game.paperCheck(),
    card(
      t("title"),
      h("p.muted", t("help")),
      undrawnNote(),
      whenFetched(uncheckedNow(), groupsList),
      countdown.phase !== "final" && h("div.actions", button(t("finalise"), finalise)),
    ),
  );
}
