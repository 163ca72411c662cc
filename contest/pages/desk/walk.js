// @ts-check
// After the end, the drawer compares each team's papers with the log: one tap if the paper matches,
// and a tap on each stamp that differs. A game with more papers than the card extends `Walk`.

import { h } from "../shared/dom.js";
import { icon } from "../shared/icons.js";
import { words } from "../shared/words.js";
import { CARD, GLANCE_MS, Papers } from "./model/papers.js";
import { notice } from "./notice.js";
import { ownTeams } from "./pad.js";
import { action, note } from "./parts.js";

/**
 * @typedef {import("./model/papers.js").Paper} Paper
 * @typedef {import("./model/papers.js").Marks} Marks
 * @typedef {{number: number, name: string}} Registration
 */

const t = words("desk");

export class Walk {
  /** @param {any} desk */
  constructor(desk) {
    this.desk = desk;
    this.papers = new Papers(`${desk.station.name}:walk`);
  }

  /** @returns {Registration[]} */
  get teams() {
    return ownTeams(this.desk);
  }

  /**
   * The papers that nobody has compared since they last changed or were marked, team by team.
   * @returns {Paper[]}
   */
  get unchecked() {
    return this.teams.flatMap(({ number }) =>
      this.partsOf(this.desk.holdingsOf(number))
        .filter(({ part, unchecked }) => unchecked || this.papers.draftOf({ team: number, part }))
        .map(({ part }) => ({ team: number, part })),
    );
  }

  /** @param {any} team */
  partsOf(team) {
    return [{ part: CARD, unchecked: team.cardUnchecked }];
  }

  /** @returns {Marks} Those of the open paper. */
  get marks() {
    const { open } = this.papers;
    return this.papers.draftOf(open) ?? this.desk.holdingsOf(open.team).reported[open.part] ?? {};
  }

  /**
   * @param {string | number} spot
   * @param {string | boolean} shows
   */
  mark(spot, shows) {
    this.papers.setDraft({ ...this.marks, [spot]: shows });
  }

  invitation() {
    const { unchecked, desk, teams } = this;
    if (!teams.length || teams.some(({ number }) => !desk.teams.get(number))) return null;
    const begin = () => {
      desk.clear();
      desk.teams.refreshOwn();
      this.open(unchecked[0] ?? { team: teams[0].number, part: CARD });
    };
    const button = unchecked.length
      ? h("button.primary", { onclick: begin }, t("walkBegin", { n: unchecked.length }))
      : h("button.good", { onclick: begin }, icon("tick"), t("walkDone"));
    return h("div.walk-buttons", this.papers.lastReport && this.undoButton(), button);
  }

  undoButton() {
    const onclick = () => {
      this.desk.clear();
      this.desk.submissions += 1;
      this.papers.undo();
      this.open(this.papers.open);
    };
    const props = { keys: ["z"], disabled: !this.papers.lastReport, "aria-label": t("undo") };
    return action(".small", { ...props, onclick }, icon("undo"));
  }

  /** @param {Paper} [paper] */
  open(paper) {
    this.papers.open = paper ?? null;
    this.isChoosingTeam = false;
  }

  next() {
    this.open(this.papers.nextOf(this.unchecked));
  }

  screen() {
    const { desk, papers } = this;
    papers.follow(desk.presence.ending);
    if (!desk.station.registrations.has(papers.open?.team) || desk.form.texts.team) return null;
    const shown = this.show(desk.holdingsOf(papers.open.team));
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
    const { number, name } = this.desk.station.registrations.get(this.papers.open.team);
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
    const { marks } = this;
    // A problem that was awarded to every team has no stamp.
    const inLog = (/** @type {number} */ n) => team.showsSolved(n);
    const onPaper = (/** @type {number} */ n) => Boolean(marks[n] ?? inLog(n));
    const stamp = (/** @type {number} */ n) => {
      const props = { "aria-label": t("problemNumber", { n }), "aria-pressed": onPaper(n) };
      const onclick = () => this.mark(n, !onPaper(n));
      return h(
        "button.stamp",
        { ...props, class: onPaper(n) !== inLog(n) && "differs", onclick },
        n,
      );
    };
    const style = { "--columns": this.desk.station.cardColumns };
    return {
      title: t("card"),
      picture: h("div.stamps", { style }, team.numbers.map(stamp)),
      hint: note(null, t("walkCard")),
      command: { type: "check_card", team: team.number, solved: team.numbers.filter(onPaper) },
      differences: team.numbers.filter((/** @type {number} */ n) => onPaper(n) !== inLog(n)).length,
    };
  }

  /** @param {{command: object, hint: Element, differences: number}} shown */
  controls({ command, hint, differences: n }) {
    const { desk, papers, marks } = this;
    const record = () => {
      desk.send(command, { reports: { [papers.open.part]: marks } });
      papers.report(marks);
      this.next();
      setTimeout(desk.redraw, GLANCE_MS);
    };
    const props = { keys: ["enter"], hint: "↵", disabled: papers.isTooSoon, onclick: record };
    const verdict = n ? t("walkDiffers", { n }) : [icon("tick"), t("walkMatches")];
    return h(
      "div.controls",
      desk.current?.state === "refused" ? notice(desk, desk.current, false) : hint,
      h(
        "div.verdicts",
        this.undoButton(),
        h("button", { onclick: () => this.next() }, t("skip")),
        action(n ? ".danger" : ".yes", props, verdict),
      ),
    );
  }
}
