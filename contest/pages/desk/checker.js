// The checker: team, problem, verdict.

import { h } from "../shared/dom.js";
import { rich } from "../shared/formulas.js";
import { icon } from "../shared/icons.js";
import { errorText, words } from "../shared/words.js";
import { action, field, note, problemChips } from "./parts.js";

const t = words("desk");

const SHORT_ANSWER = 14;

export class Checker {
  constructor(desk) {
    this.desk = desk;
    this.solutions = new Map(); // For each problem, its page's address; null while it loads; false if it did not.
    this.solutionShown = null;
  }

  update() {
    const { problem, station } = this.desk;
    if (problem?.number !== this.solutionShown) this.solutionShown = null;
    if (station.roster !== this.roster) this.solutions.clear();
    this.roster = station.roster;
    if (this.solutionShown && !this.solutions.has(this.solutionShown)) this.fetchSolution();
  }

  /** The solution's page needs the keypad's room. */
  get hidesPad() {
    return this.solutionShown !== null;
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
    const { team, problem, station, elsewhere } = this.desk;
    if (elsewhere) return null;
    if (this.desk.isSecondVisit) return h("p.elsewhere.note.bad", icon("stop"), t("hadLastVisit"));
    if (problem) return [this.warning(), this.answer()];
    const own = station.setup.problems.filter(({ checker }) => checker === station.setup.desk);
    const likely = (n) => !team.isSolved(n) && (!team.isKnown || team.isInHand(n));
    return problemChips(this.desk, own.map(({ number }) => number).filter(likely));
  }

  answer() {
    const { problem, station } = this.desk;
    const typeset = station.typeset.get(problem.number);
    const answers = typeset?.answers ?? (problem.answer ? [problem.answer] : []);
    const isLong = problem.answer?.replace(/\\[a-z]+|[${}]/gi, "").length > SHORT_ANSWER;
    const alternative = (each, at) => [at > 0 && h("small", ` ${t("or")} `), h("span", rich(each))];
    return h(
      "section.card.focus",
      h("h2", t("rightAnswer")),
      answers.length
        ? h("p.answer", { class: isLong && "long" }, answers.map(alternative))
        : h("p.muted", t(typeset?.solution ? "answerInSolution" : "noAnswer")),
      this.choices(typeset?.solution),
      this.solutionShown && this.solution(),
      problem.text && h("p.wording.muted", rich(typeset?.text ?? problem.text)),
    );
  }

  choices(hasSolution) {
    const { team, problem, canEnter, form } = this.desk;
    const asked = team.workingAsked.has(problem.number);
    const ask = { keys: [t("workingKey")], disabled: !canEnter, onclick: () => this.ask(!asked) };
    const noting = { keys: ["="], onclick: () => form.focus("answer") };
    const solution = { "aria-pressed": this.hidesPad, onclick: () => this.toggleSolution() };
    return h(
      "div.facts",
      asked
        ? action(".small.wait", ask, icon("undo"), t("workingAsked"))
        : action(".small", ask, t("askWorking")),
      !this.isNoting && action(".small", noting, t("noteAnswer")),
      hasSolution && h("button.small", solution, t("solution")),
    );
  }

  facts() {
    const { team, problem } = this.desk;
    const n = team.wrongTries[problem?.number];
    return n > 0 && h("span.badge.bad", icon("cross"), t("wrongTries", { n }));
  }

  solution() {
    const address = this.solutions.get(this.solutionShown);
    if (address) return h("div.solution", h("img", { src: address, alt: t("solution") }));
    return h("p.muted", t(address === null ? "connecting" : "noSolution"));
  }

  toggleSolution() {
    const n = this.desk.problem.number;
    this.solutionShown = this.solutionShown ? null : n;
    if (this.solutions.get(n) === false) this.solutions.delete(n);
  }

  async fetchSolution() {
    const [{ station, redraw }, n] = [this.desk, this.solutionShown];
    this.solutions.set(n, null);
    const page = await station.api.get(`/problems/${n}/solution`, { as: "blob" }).catch(() => null);
    this.solutions.set(n, page ? URL.createObjectURL(page) : false);
    redraw();
  }

  warning() {
    const { desk } = this;
    const { code, lifted_by } = desk.foresee(this.entry(true), desk.amended) ?? {};
    if (desk.problem.voided && !code) return note("wait", t("problemVoided"));
    if (lifted_by?.includes("queued_in_time")) return note("wait", t("onlyIfQueued"));
    if (code === "queue_closed" || code === "desk_closed") return note("bad", errorText({ code }));
    if (code !== "already_solved" && code !== "not_in_hand") return null;
    if (lifted_by && !desk.online) return note("wait", t("slipOnPaper"));
    return (desk.team.isKnown || !lifted_by) && note("wait", errorText({ code }));
  }

  dock() {
    const verdict = (correct, keys) => ({
      keys,
      disabled: !this.desk.canEnter || this.desk.isSecondVisit,
      onclick: () => this.check(correct),
    });
    return h(
      "div.verdicts",
      action(".no", verdict(false, ["n", "-"]), icon("cross"), t("wrong")),
      action(".yes", verdict(true, [t("yesKey"), "+"]), icon("tick"), t("correct")),
    );
  }

  check(correct) {
    this.desk.enter(this.entry(correct));
    this.desk.form.reset();
  }

  entry(correct) {
    const answer = this.desk.form.texts.answer.trim();
    return { type: "check_answer", ...this.about, correct, ...(answer && { answer }) };
  }

  ask(asked) {
    this.desk.send({ type: "ask_for_working", ...this.about, ...(!asked && { asked }) });
    this.desk.form.settle();
  }

  get about() {
    return { team: this.desk.registration.number, problem: this.desk.problem.number };
  }
}
