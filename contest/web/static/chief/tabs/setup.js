// Teams and problems as they are now, and the changes that a day brings.

import { h } from "../../shared/dom.js";
import { deskName, words } from "../../shared/words.js";
import { model } from "../model.js";
import { rule, rulingName } from "../rulings/simple.js";
import { button, card, table, teamLink } from "../widgets.js";

const t = words("chief.setup");

const deskCell = (desk) => h("td.desk", desk ? deskName(desk) : "–");

function opens(type, initial) {
  return button(`${rulingName(type)}…`, () => rule(type, {}, { initial }));
}

export function correctAnswer(problem) {
  const initial = { answer: model.setup.problems[problem - 1].answer };
  rule("correct_answer", { problem }, { about: t("problemNumber", { problem }), initial });
}

function teamsCard() {
  const { teams } = model.setup;
  const listed = new Set(model.live.standings.map((row) => row.team));
  const line = ({ number, name, school, swapper, drawer }) =>
    h(
      "tr",
      h(
        "td",
        teamLink(number, name),
        !listed.has(number) && h("span.badge", t("withdrawn")),
        h("small.muted", school),
      ),
      [swapper, drawer].map(deskCell),
    );
  const next = (teams[teams.length - 1]?.number ?? 0) + 1;
  return card(
    t("teams"),
    h("div.actions", opens("add_team", { team: next }), opens("move_teams")),
    h("p.muted", t("teamsHelp")),
    table([t("team"), deskName("swapper"), deskName("drawer")], teams.map(line)),
  );
}

function problemsCard() {
  const line = (problem) =>
    h(
      "tr",
      h("th", { scope: "row" }, problem.number),
      h("td", model.game.problemPicture(problem)),
      h("td.answer", h("bdi", problem.answer ?? "–")),
      deskCell(problem.checker),
      h(
        "td.actions",
        button(t("correct"), () => correctAnswer(problem.number)),
      ),
    );
  const headings = [t("problem"), "", t("answer"), deskName("checker"), ""];
  return card(
    t("problems"),
    h("div.actions", opens("move_problems")),
    // Answers stay folded away from whoever looks over the chief's shoulder.
    h("details", h("summary", t("showAnswers")), table(headings, model.setup.problems.map(line))),
  );
}

export function setupTab() {
  return h("div.columns", teamsCard(), problemsCard());
}
