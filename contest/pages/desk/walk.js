// @ts-check
// After the end, the drawer compares each team's papers with the log: one tap if the paper matches,
// and a tap on each stamp that differs. A game with more papers than the card extends `Walk`.

import { h } from "../shared/dom.js";
import { icon } from "../shared/icons.js";
import { words } from "../shared/words.js";
import { notice } from "./notice.js";
import { ownTeams } from "./pad.js";
import { action, note } from "./parts.js";

/**
 * @typedef {{team: number, part: number}} Paper A team's card, or a part of its board.
 * @typedef {{number: number, name: string}} Registration
 */

const t = words("desk");

export const CARD = 0;

export class Walk {
  /** @param {any} desk */
  constructor(desk) {
    this.desk = desk;
    /** @type {Paper | null} */
    this.paper = null;
  }

  /** @returns {Registration[]} */
  get teams() {
    return ownTeams(this.desk);
  }

  /**
   * The papers that nobody has compared since they last changed, team by team.
   * @returns {Paper[]}
   */
  get unchecked() {
    return this.teams.flatMap(({ number }) =>
      this.uncheckedOf(this.desk.holdingsOf(number)).map((part) => ({ team: number, part })),
    );
  }

  /** @param {any} team */
  uncheckedOf(team) {
    return team.cardUnchecked ? [CARD] : [];
  }

  invitation() {
    const { unchecked, desk, teams } = this;
    if (!teams.length || teams.some(({ number }) => !desk.teams.get(number))) return null;
    const begin = () => {
      desk.clear();
      desk.teams.refreshOwn();
      this.open(unchecked[0] ?? { team: teams[0].number, part: CARD });
    };
    if (!unchecked.length) return h("button.good", { onclick: begin }, icon("tick"), t("walkDone"));
    return h("button.primary", { onclick: begin }, t("walkBegin", { n: unchecked.length }));
  }

  /** @param {Paper} [paper] */
  open(paper) {
    this.paper = paper ?? null;
    this.stamps = new Map(); // What the volunteer has marked as differing from the log.
    this.isChoosingTeam = false;
  }

  /** The same team's next paper, or else the next team's. */
  next() {
    const { team, part } = this.paper;
    const others = this.unchecked.filter((each) => each.team !== team || each.part !== part);
    const isLater = (/** @type {Paper} */ each) =>
      each.team > team || (each.team === team && each.part > part);
    this.open(others.find(isLater) ?? others[0]);
  }

  screen() {
    const { desk } = this;
    if (!desk.station.clock.isOver) this.paper = null;
    if (!this.paper || desk.form.texts.team) return null;
    const shown = this.show(desk.holdingsOf(this.paper.team));
    return h(
      "main.work.walk",
      this.heading(shown.title),
      this.isChoosingTeam
        ? this.teamTiles()
        : [h("div.stage", shown.picture), this.controls(shown)],
    );
  }

  /** @param {string} title */
  heading(title) {
    const { number, name } = this.desk.station.registrations.get(this.paper.team);
    const choose = () => {
      this.isChoosingTeam = !this.isChoosingTeam;
    };
    const leave = { "aria-label": t("back"), onclick: () => this.open() };
    return h(
      "div.walk-heading",
      h("button", { "aria-label": t("otherTeam"), onclick: choose }, h("b", number), icon("down")),
      h("div", h("h2", title), h("bdi", name)),
      h("span.badge", t("walkLeft", { n: this.unchecked.length })),
      h("button.quiet", leave, icon("cross")),
    );
  }

  teamTiles() {
    const { unchecked } = this;
    const tile = (/** @type {Registration} */ { number, name }) => {
      const first = unchecked.find(({ team }) => team === number);
      const onclick = () => this.open(first ?? { team: number, part: CARD });
      const props = { "aria-label": `${t("team")} ${number}`, class: !first && "good", onclick };
      return h("button", props, h("b", number, !first && icon("tick")), h("bdi", name));
    };
    return h("div.team-tiles", this.teams.map(tile));
  }

  /**
   * The open paper, and the command that records it as it is now marked.
   * @param {any} team
   */
  show(team) {
    // A problem that was awarded to every team has no stamp.
    const inLog = (/** @type {number} */ n) => team.showsSolved(n);
    const onPaper = (/** @type {number} */ n) => this.stamps.get(n) ?? inLog(n);
    const stamp = (/** @type {number} */ n) => {
      const props = { "aria-label": t("problemNumber", { n }), "aria-pressed": onPaper(n) };
      const onclick = () => this.stamps.set(n, !onPaper(n));
      return h("button", { ...props, class: onPaper(n) !== inLog(n) && "differs", onclick }, n);
    };
    return {
      title: t("card"),
      picture: h("div.stamps", team.numbers.map(stamp)),
      hint: note(null, t("walkCard")),
      command: { type: "check_card", team: team.number, solved: team.numbers.filter(onPaper) },
      differences: team.numbers.filter((/** @type {number} */ n) => onPaper(n) !== inLog(n)).length,
    };
  }

  /** @param {{command: object, hint: Element, differences: number}} shown */
  controls({ command, hint, differences: n }) {
    const { desk } = this;
    const record = () => {
      desk.send(command);
      this.next();
    };
    const verdict = n ? t("walkDiffers", { n }) : [icon("tick"), t("walkMatches")];
    return h(
      "div.controls",
      desk.current?.state === "refused" ? notice(desk, desk.current, false) : hint,
      h(
        "div.verdicts",
        h("button", { onclick: () => this.next() }, t("skip")),
        action(n ? ".danger" : ".yes", { keys: ["enter"], hint: "↵", onclick: record }, verdict),
      ),
    );
  }
}
