// The swapper: solved or given up, and which slip to hand over.

import { h } from "../shared/dom.js";
import { icon } from "../shared/icons.js";
import { errorText, words } from "../shared/words.js";
import { action, field, note, problemChips } from "./parts.js";

const t = words("desk");

export class Swapper {
  constructor(desk) {
    this.desk = desk;
  }

  /** The slip to hand over: null if none is left, undefined if the desk cannot tell. */
  get slip() {
    const { form, team, problem } = this.desk;
    return form.number("handed") ?? (team?.isKnown ? team.nextProblem(problem?.number) : undefined);
  }

  /** A desk that has not heard of the team must be told which slip it hands over. */
  get mustName() {
    return Boolean(this.desk.registration) && this.slip === undefined;
  }

  moreFields() {
    const { form, online } = this.desk;
    const wanted = form.active === "handed" || form.texts.handed || (this.mustName && !online);
    return wanted && field(this.desk, "handed");
  }

  facts() {
    const { isKnown, giveUpsLeft: n } = this.desk.team;
    return isKnown && h("span.badge", { class: !n && "bad" }, icon("flag"), t("giveUps", { n }));
  }

  stage() {
    const { team, problem, form, elsewhere, editing } = this.desk;
    if (elsewhere) return null;
    if (!problem) return problemChips(this.desk, team.hand);
    const { slip } = this;
    const other = { keys: [t("otherSlipKey")], onclick: () => form.focus("handed") };
    const heading = editing?.given ? "slipHanded" : slip === null ? "noSlipLeft" : "nextSlip";
    return [
      this.warning(),
      h(
        "section.card.focus.next",
        h("div", h("h2", t(heading)), h("p.answer", slip ?? "–")),
        action(".small", other, t("otherSlip")),
      ),
    ];
  }

  warning() {
    const { desk } = this;
    const { team, problem, online, station, editing } = desk;
    if (station.clock.isOver && !editing) return note("bad", t("noMoreSwaps"));
    if (this.mustName) return note("wait", t(online ? "connecting" : "nameSlip"));
    const refusal = desk.foresee(this.entry(true), desk.amended);
    if (refusal && !refusal.lifted_by) return note("bad", errorText(refusal));
    if (refusal?.code === "not_in_hand" && online) return note("wait", errorText(refusal));
    if (team.isSolved(problem.number)) return note("good", t("isSolved"));
    if (problem.voided) return note("wait", t("freeGiveUp"));
    return online ? note(null, t("isUnsolved")) : note("wait", t("stampOnPaper"));
  }

  dock() {
    const { canEnter, elsewhere } = this.desk;
    const disabled = !canEnter || (this.mustName && !elsewhere);
    const swap = (solved, keys) => ({ keys, disabled, onclick: () => this.swap(solved) });
    return h(
      "div.verdicts",
      action(".no", swap(false, [t("giveUpKey"), "-"]), icon("flag"), t("givenUp")),
      action(".yes", swap(true, [t("yesKey"), "+"]), icon("tick"), t("solved")),
    );
  }

  entry(solved) {
    const { registration, problem, form } = this.desk;
    const handed = form.number("handed");
    const about = { team: registration.number, problem: problem.number };
    return { type: "swap_problem", ...about, solved, ...(handed && { handed }) };
  }

  swap(solved) {
    this.desk.enter(this.entry(solved), this.slip);
    this.desk.form.reset();
  }
}
