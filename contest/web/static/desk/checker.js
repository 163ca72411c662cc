// The checker: team, problem, verdict.

import { h } from "../shared/dom.js";
import { icon } from "../shared/icons.js";
import { refusalText, words } from "../shared/words.js";
import { action, field, note, problemChips } from "./parts.js";

const t = words("desk");

export class Checker {
  constructor(desk) {
    this.desk = desk;
  }

  moreFields() {
    return this.isNoting && field(this.desk, "answer");
  }

  /** A team's own answer is optional. Several alike and wrong tell the chief of a wrong key. */
  get isNoting() {
    const { form } = this.desk;
    return form.active === "answer" || Boolean(form.texts.answer);
  }

  stage() {
    const { team, problem, station, rightDesk } = this.desk;
    if (rightDesk) return null;
    if (problem) return [this.answer(), this.warning()];
    const own = station.setup.problems.filter(({ checker }) => checker === station.setup.desk);
    const likely = (n) => !team || (team.hand.includes(n) && !team.solved.includes(n));
    return problemChips(this.desk, own.map(({ number }) => number).filter(likely));
  }

  answer() {
    const { team, problem, canEnter } = this.desk;
    const n = team?.wrong_tries[problem.number];
    const asked = team?.working_asked.includes(problem.number);
    const ask = { keys: [t("workingKey")], disabled: !canEnter, onclick: () => this.ask() };
    const noting = { keys: ["="], onclick: () => this.desk.form.focus("answer") };
    return h(
      "section.card.focus",
      h("h2", t("rightAnswer")),
      problem.answer
        ? h("p.answer", { class: problem.answer.length > 14 && "long" }, problem.answer)
        : h("p.muted", t("noAnswer")),
      h(
        "div.facts",
        n > 0 && h("span.badge.bad", icon("cross"), t("wrongTries", { n })),
        asked
          ? h("span.badge.wait", icon("pencil"), t("workingAsked"))
          : action(".small", ask, icon("pencil"), t("askWorking")),
        !this.isNoting && action(".small", noting, t("noteAnswer")),
      ),
      problem.text && h("p.wording.muted", problem.text),
    );
  }

  warning() {
    const { team, problem, online } = this.desk;
    const has = (list) => team?.[list].includes(problem.number);
    if (has("unconfirmed")) return null;
    if (has("solved")) return note("wait", refusalText({ code: "already_solved" }));
    if (has("hand")) return null;
    if (!online && !has("given_up")) return note("wait", t("slipOnPaper"));
    return team && note("wait", refusalText({ code: "not_in_hand" }));
  }

  dock() {
    const verdict = (correct, keys) => ({
      keys,
      disabled: !this.desk.canEnter,
      onclick: () => this.check(correct),
    });
    return h(
      "div.verdicts",
      action(".no", verdict(false, ["n", "-"]), icon("cross"), t("wrong")),
      action(".yes", verdict(true, [t("yesKey"), "+"]), icon("tick"), t("correct")),
    );
  }

  check(correct) {
    const { desk } = this;
    const about = this.about();
    const backed = Boolean(desk.team?.hand.includes(about.problem));
    const answer = desk.form.texts.answer.trim();
    desk.enter({ type: "check_answer", ...about, correct, ...(answer && { answer }) }, { backed });
    desk.form.reset();
  }

  ask() {
    this.desk.send({ type: "ask_for_working", ...this.about() });
  }

  about() {
    return { team: this.desk.registration.number, problem: this.desk.problem.number };
  }
}
