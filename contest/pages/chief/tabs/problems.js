// The list of problems. Each leads to its own page.

import { h } from "../../shared/dom.js";
import { deskName, words } from "../../shared/words.js";
import { alertsNow } from "../alerts.js";
import { goTo, model } from "../model.js";
import { desksOf } from "../rooms.js";
import { ruleButton } from "../rulings/simple.js";
import { button, card } from "../widgets.js";
import { problemPage, voidBadge } from "./problem.js";

const t = words("chief.problems");

export function problemsTab() {
  const { problems } = model.setup;
  const chosen = problems[model.place.problem - 1];
  if (chosen) return problemPage(chosen);
  const alerted = new Set(alertsNow().map(({ problem }) => problem));
  const tile = (problem) =>
    button(
      [
        h("strong", t("problem", { problem: problem.number })),
        model.game.reward(problem),
        problem.checker && h("small.muted", deskName(problem.checker)),
        voidBadge(problem),
        alerted.has(problem.number) && h("span.badge.wait", t("alert")),
      ],
      () => goTo({ problem: problem.number }),
      { "data-problem": problem.number },
    );
  return card(
    t("title"),
    h(
      "div.actions",
      h("p.muted.wide", t("help")),
      desksOf("checker").length > 0 && ruleButton("move_problems"),
    ),
    h("div.problems", problems.map(tile)),
  );
}
