// After the end, the drawer compares each team's card and sheets with the log: one tap if the
// paper matches, and a tap on each stamp or cell that differs.

import { notice } from "/static/desk/notice.js";
import { ownTeams } from "/static/desk/pad.js";
import { action, note } from "/static/desk/parts.js";
import { h } from "/static/shared/dom.js";
import { icon } from "/static/shared/icons.js";
import { words } from "/static/shared/words.js";
import { cellsDiffering, sheetGrid, withSquares } from "../grid.js";
import { digitPicker, sheetTabs } from "./board.js";
import { sheetOf } from "./rules.js";

const t = words("desk");

const CARD = 0; // A paper is a team's card, or one of its sheets by number.

export class Walk {
  constructor(desk) {
    this.desk = desk;
    this.paper = null;
  }

  /** The papers that nobody has compared since they last changed, team by team. */
  get unchecked() {
    return ownTeams(this.desk).flatMap(({ number }) => {
      const { cardUnchecked, board } = this.desk.holdingsOf(number);
      const sheets = board.sheets.filter(({ unchecked }) => unchecked).map(({ sheet }) => sheet);
      return [...(cardUnchecked ? [CARD] : []), ...sheets].map((sheet) => ({
        team: number,
        sheet,
      }));
    });
  }

  invitation() {
    const { unchecked, desk } = this;
    const teams = ownTeams(desk);
    if (!teams.length || teams.some(({ number }) => !desk.teams.get(number))) return null;
    const begin = () => {
      desk.clear();
      desk.teams.refreshOwn();
      this.open(unchecked[0] ?? { team: teams[0].number, sheet: CARD });
    };
    if (!unchecked.length) return h("button.good", { onclick: begin }, icon("tick"), t("walkDone"));
    return h("button.primary", { onclick: begin }, t("walkBegin", { n: unchecked.length }));
  }

  open(paper) {
    this.paper = paper ?? null;
    this.stamps = new Map(); // What the volunteer has marked as differing from the log.
    this.squares = [];
    this.cell = null;
    this.isChoosingTeam = false;
  }

  /** The same team's next paper, or else the next team's. */
  next() {
    const { team, sheet } = this.paper;
    const others = this.unchecked.filter((each) => each.team !== team || each.sheet !== sheet);
    const isLater = (each) => each.team > team || (each.team === team && each.sheet > sheet);
    this.open(others.find(isLater) ?? others[0]);
  }

  onDigit(digit) {
    if (this.paper && this.cell) this.write(digit === "0" ? "." : digit);
    return Boolean(this.paper && this.cell);
  }

  write(mark) {
    this.squares.push([...this.cell, mark]);
  }

  screen() {
    const { desk } = this;
    if (!desk.station.clock.isOver) this.paper = null;
    if (!this.paper || desk.form.texts.team) return null;
    const team = desk.holdingsOf(this.paper.team);
    const sheet = sheetOf(team.board, this.paper.sheet);
    const show = (number) => this.open({ team: team.number, sheet: number });
    const card = { "aria-pressed": !sheet, onclick: () => show(CARD) };
    const { picture, command, differences } = sheet ? this.sheet(team, sheet) : this.card(team);
    const tabs = sheetTabs(team.board.sheets, sheet, show, h("button.tab", card, t("card")));
    return h(
      "main.work.walk",
      this.heading(team),
      this.isChoosingTeam
        ? this.teamTiles()
        : [h("div.stage", h("div.drawing", tabs, picture)), this.controls(command, differences)],
    );
  }

  heading({ number }) {
    const { name } = this.desk.station.registrations.get(number);
    const { sheet } = this.paper;
    const choose = () => {
      this.isChoosingTeam = !this.isChoosingTeam;
    };
    const leave = { "aria-label": t("back"), onclick: () => this.open(null) };
    return h(
      "div.walk-heading",
      h("button", { "aria-label": t("otherTeam"), onclick: choose }, h("b", number), icon("down")),
      h("div", h("h2", sheet ? t("sheetNumber", { n: sheet }) : t("card")), h("bdi", name)),
      h("span.badge", t("walkLeft", { n: this.unchecked.length })),
      h("button.quiet", leave, icon("cross")),
    );
  }

  teamTiles() {
    const { unchecked } = this;
    const tile = ({ number, name }) => {
      const first = unchecked.find(({ team }) => team === number);
      const onclick = () => this.open(first ?? { team: number, sheet: CARD });
      const props = { "aria-label": `${t("team")} ${number}`, class: !first && "good", onclick };
      return h("button", props, h("b", number, !first && icon("tick")), h("bdi", name));
    };
    return h("div.team-tiles", ownTeams(this.desk).map(tile));
  }

  card(team) {
    // A problem that was awarded to every team has no stamp.
    const inLog = (n) => team.showsSolved(n);
    const onPaper = (n) => this.stamps.get(n) ?? inLog(n);
    const stamp = (n) => {
      const props = { "aria-label": t("problemNumber", { n }), "aria-pressed": onPaper(n) };
      const onclick = () => this.stamps.set(n, !onPaper(n));
      return h("button", { ...props, class: onPaper(n) !== inLog(n) && "differs", onclick }, n);
    };
    return {
      picture: h("div.stamps", team.numbers.map(stamp)),
      command: { type: "check_card", team: team.number, solved: team.numbers.filter(onPaper) },
      differences: team.numbers.filter((n) => onPaper(n) !== inLog(n)).length,
    };
  }

  sheet(team, { sheet, grid }) {
    const paper = withSquares(grid, this.squares);
    const differing = cellsDiffering(paper, grid);
    // A tap empties a filled cell, or restores a changed one. The digits below write another.
    const tap = (row, column) => {
      const logged = grid[row - 1][column - 1];
      this.cell = [row, column];
      this.write(paper[row - 1][column - 1] === logged ? "." : logged);
    };
    const picture = sheetGrid(paper, {
      marks: { conflict: differing, chosen: this.cell ? [this.cell] : [] },
      cellProps: (row, column) => ({ onclick: () => tap(row, column) }),
    });
    return {
      picture: h("div.board", h("div.paper", picture)),
      command: { type: "check_paper", team: team.number, sheet, grid: paper },
      differences: differing.length,
    };
  }

  controls(command, n) {
    const { desk, cell } = this;
    const record = () => {
      desk.send(command);
      this.next();
    };
    const verdict = n ? t("walkDiffers", { n }) : [icon("tick"), t("walkMatches")];
    const hint = cell
      ? digitPicker(t("walkDigit"), null, (mark) => this.write(mark), ["."])
      : note(null, t(this.paper.sheet ? "walkSheet" : "walkCard"));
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
