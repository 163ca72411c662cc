// The closing walk also goes through each team's sheets: a tap on each cell that differs.

import { CARD } from "/static/desk/model/papers.js";
import { note } from "/static/desk/parts.js";
import { Walk } from "/static/desk/walk.js";
import { h } from "/static/shared/dom.js";
import { words } from "/static/shared/words.js";
import { cellsDiffering, sheetGrid, withSquares } from "../grid.js";
import { digitPicker, sheetTabs } from "./board.js";
import { sheetOf } from "./rules.js";

const t = words("desk");

export class SheetsWalk extends Walk {
  partsOf(team) {
    const sheets = team.board.sheets.map(({ sheet, unchecked }) => ({ part: sheet, unchecked }));
    return [...super.partsOf(team), ...sheets];
  }

  open(paper) {
    super.open(paper);
    this.cell = null;
  }

  onDigit(digit) {
    const isWriting = Boolean(this.papers.open && this.cell);
    if (isWriting) this.write(digit === "0" ? "." : digit);
    return isWriting;
  }

  write(mark) {
    this.mark(this.cell.join(), mark);
  }

  show(team) {
    const sheet = sheetOf(team.board, this.papers.open.part);
    const open = (part) => this.open({ team: team.number, part });
    const card = { "aria-pressed": !sheet, onclick: () => open(CARD) };
    const tabs = sheetTabs(team.board.sheets, sheet, open, h("button.tab", card, t("card")));
    const shown = sheet ? this.showSheet(team, sheet) : super.show(team);
    return { ...shown, picture: h("div.drawing", tabs, shown.picture) };
  }

  showSheet(team, { sheet, grid }) {
    const square = ([cell, mark]) => [...cell.split(",").map(Number), mark];
    const paper = withSquares(grid, Object.entries(this.marks).map(square));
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
      title: t("sheetNumber", { n: sheet }),
      picture: h("div.board", h("div.paper", picture)),
      hint: this.cell
        ? digitPicker(t("walkDigit"), null, (mark) => this.write(mark), ["."])
        : note(null, t("walkSheet")),
      command: { type: "check_paper", team: team.number, sheet, grid: paper },
      differences: differing.length,
    };
  }
}
