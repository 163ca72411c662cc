// The swapper: solved or given up, and which slip to hand over.

import { h } from "../shared/dom.js";
import { icon } from "../shared/icons.js";
import { refusalText, words } from "../shared/words.js";
import { nextSlip } from "./expected.js";
import { action, field, note, problemChips } from "./parts.js";

const t = words("desk");

export class Swapper {
  constructor(desk) {
    this.desk = desk;
  }

  /** The slip to hand over: null if none is left, undefined if the desk cannot tell. */
  get slip() {
    const { form, team, problem, station, mending, registration } = this.desk;
    if (form.number("handed")) return form.number("handed");
    if (mending?.given && mending.entry.team === registration.number) return mending.given;
    return team && nextSlip(team, problem?.number, station.setup);
  }

  /** Offline, a desk that has never heard of the team must be told which slip it hands over. */
  get mustName() {
    return Boolean(this.desk.registration && !this.desk.online && this.slip === undefined);
  }

  moreFields() {
    const { form } = this.desk;
    const wanted = form.active === "handed" || form.texts.handed || this.mustName;
    return wanted && field(this.desk, "handed");
  }

  facts() {
    const n = this.desk.team?.give_ups_left;
    return n >= 0 && h("span.badge", { class: !n && "bad" }, icon("flag"), t("giveUps", { n }));
  }

  stage() {
    const { team, problem, form, rightDesk } = this.desk;
    if (rightDesk) return null;
    if (!problem) return team && problemChips(this.desk, team.hand);
    const { slip } = this;
    const other = { keys: [t("otherSlipKey")], onclick: () => form.focus("handed") };
    return [
      h(
        "section.card.focus.next",
        h("h2", t(slip === null ? "noSlipLeft" : "nextSlip")),
        h("p.answer", slip ?? "–"),
        action(".small", other, t("otherSlip")),
      ),
      this.warning(),
    ];
  }

  warning() {
    const { team, problem, online, station, mending } = this.desk;
    const has = (list) => team?.[list].includes(problem.number);
    if (station.clock.isOver && !mending) return note("bad", t("noMoreSwaps"));
    if (this.mustName) return note("wait", t("nameSlip"));
    if (!has("hand") && (online ? team : has("solved") || has("given_up"))) {
      return note("wait", refusalText({ code: "not_in_hand" }));
    }
    if (has("solved")) return note("good", t("isSolved"));
    return online ? team && note(null, t("isUnsolved")) : note("wait", t("stampOnPaper"));
  }

  dock() {
    const { canEnter, online, team } = this.desk;
    const swap = (solved, keys) => ({
      keys,
      // Offline, the refusal would come only after the slip had changed hands.
      disabled: !canEnter || this.mustName || (!solved && !online && team?.give_ups_left === 0),
      onclick: () => this.swap(solved),
    });
    return h(
      "div.verdicts",
      action(".no", swap(false, [t("giveUpKey"), "-"]), icon("flag"), t("givenUp")),
      action(".yes", swap(true, [t("yesKey"), "+"]), icon("tick"), t("solved")),
    );
  }

  swap(solved) {
    const { desk } = this;
    const [team, problem] = [desk.registration.number, desk.problem.number];
    const handed = desk.form.number("handed");
    const backed = Boolean(desk.team?.[solved ? "solved" : "hand"].includes(problem));
    const entry = { type: "swap_problem", team, problem, solved, ...(handed && { handed }) };
    desk.enter(entry, { given: this.slip ?? null, backed });
    desk.form.reset();
  }
}
