// The drawer: tap a piece, turn it, tap a cell, pick the joker's digit, confirm.

import { withVouches } from "/static/desk/model/items.js";
import { advice, vouchButton } from "/static/desk/notice.js";
import { action, note } from "/static/desk/parts.js";
import { h } from "/static/shared/dom.js";
import { icon } from "/static/shared/icons.js";
import { words } from "/static/shared/words.js";
import { placed } from "../grid.js";
import { board, digitPicker, movers, pieceTray, sheetTabs } from "./board.js";
import { Placement } from "./placement.js";
import { nextSheet, sheetOf } from "./rules.js";
import { SheetChoice } from "./sheet-choice.js";
import { SheetsWalk } from "./walk.js";

const t = words("desk");

const DOES_NOT_FIT = ["cell_taken", "digit_repeats", "off_sheet", "unknown_sheet"];

export class Drawer {
  constructor(desk) {
    this.desk = desk;
    this.sheets = new SheetChoice();
    this.walk = new SheetsWalk(desk);
  }

  /** The sheet needs the keypad's room. */
  get hidesPad() {
    return Boolean(this.desk.registration) && !this.desk.form.typing;
  }

  wholeScreen() {
    return this.walk.screen();
  }

  afterTheEnd() {
    return this.walk.invitation();
  }

  update() {
    const { team, amended } = this.desk;
    this.followForm();
    this.selectIssuedSheet();
    this.sheet = team && this.sheetToShow(team);
    this.objection = this.draw && this.desk.foresee(this.draw, amended);
  }

  /** Another team or piece starts unplaced. An amendment keeps its place through such changes. */
  followForm() {
    const { problem, registration, editing } = this.desk;
    if (editing !== this.editing) {
      this.editedSheet = editing?.entry.sheet;
      this.lastPlace = editing?.entry;
      this.subject = null;
    } else if (editing && this.placement) this.lastPlace = this.placement;
    const subject = `${registration?.number} ${problem?.number} ${problem?.piece}`;
    if (subject !== this.subject)
      this.placement = problem && new Placement(problem.piece, this.lastPlace);
    [this.editing, this.subject] = [editing, subject];
  }

  /** Once for each sheet, so that the volunteer can still choose another. */
  selectIssuedSheet() {
    const { id, command, given, state } = this.desk.current ?? {};
    if (command?.type !== "issue_sheet" || state === "refused") return;
    if (this.issued !== `${id} ${given}`) this.sheets.choose(command.team, given);
    this.issued = `${id} ${given}`;
  }

  /** An amendment stays on its sheet whatever the team, even if that team has no such sheet. */
  sheetToShow(team) {
    if (this.editing) return sheetOf(team.board, this.editedSheet);
    return this.sheets.shown(team.number, team.board.sheets);
  }

  /** The draw as it is now laid out. */
  get draw() {
    const { canEnter, registration, problem } = this.desk;
    if (!canEnter || !this.sheet || !this.placement.isPlaced) return null;
    const about = { team: registration.number, problem: problem.number, sheet: this.sheet.sheet };
    return { type: "draw_piece", ...about, ...this.placement.fields };
  }

  facts() {
    const { visits, registration, station, editing } = this.desk;
    const n = visits.movesLeft(registration.number, station.moment);
    return !editing && h("span.badge", { class: !n && "bad" }, t("drawsLeft", { n }));
  }

  stage() {
    const { desk, placement, sheet } = this;
    if (desk.elsewhere) return null;
    const onChoose = (n) => {
      this.sheets.choose(desk.registration.number, n);
      this.editedSheet = n;
      desk.form.settle();
    };
    const onCell = (row, column) => {
      placement?.put(row, column);
      desk.form.settle();
    };
    const issue = { "aria-label": t("issueSheet"), disabled: Boolean(desk.editing) };
    const issuer = h(
      "button.issue",
      { ...issue, onclick: () => this.issue() },
      icon("plus"),
      t("sheet"),
    );
    return h(
      "div.drawing",
      pieceTray(desk, placement?.rotation),
      sheetTabs(desk.team.board.sheets, sheet, onChoose, issuer),
      sheet && board(sheet, placement?.squares ?? [], this.objection?.cells ?? [], onCell),
    );
  }

  dock() {
    const { desk, placement, objection } = this;
    if (!desk.registration || desk.elsewhere) return null;
    // The verdict of the last draw takes the controls' place until a piece is chosen.
    if (desk.current && !placement) return null;
    const isStopped = desk.isSecondVisit || DOES_NOT_FIT.includes(objection?.code);
    const disabled = !this.draw || !placement.isComplete || isStopped;
    const confirm = { keys: ["enter"], hint: "↵", disabled, onclick: () => this.confirm() };
    const pickJoker = (digit) => {
      placement.joker = Number(digit);
    };
    const jokers = placement?.hasJokerInside;
    return h(
      "div.controls",
      { class: desk.form.typing && "typing" },
      desk.problem?.piece_corrected && note("wait", t("pieceCorrected")),
      this.guidance(),
      jokers && digitPicker(t("jokerDigit"), String(placement.joker), pickJoker),
      h("div.moves", movers(placement), action(".yes", confirm, t("draw"))),
    );
  }

  guidance() {
    const { desk, placement, objection, sheet } = this;
    const { online, team, problem } = desk;
    if (desk.isSecondVisit) return note("bad", t("hadLastVisit"));
    // Offline, the paper is vouched for without asking.
    const vouches = objection?.lifted_by?.filter((vouch) => online || vouch !== "on_paper");
    if (objection && objection.code !== "joker_needed" && vouches?.length !== 0) {
      const canVouch = vouches && placement.isComplete;
      const vouch = canVouch && vouchButton(vouches, () => this.confirm(vouches));
      return note("bad", advice(objection, desk), vouch);
    }
    if (!sheet) return note("bad", advice({ code: "unknown_sheet" }, desk));
    if (!online && !team.isKnown) return note("wait", t("sheetsUnknown"));
    if (!placement) return online ? note(null, t("tapPiece")) : note("wait", t("typePiece"));
    if (!online && !team.isSolved(problem.number)) return note("wait", t("stampOnPaper"));
    if (placement.isPlaced) return note(null, t(placement.isComplete ? "compare" : "jokerDigit"));
    const [[, , first]] = placed(placement.piece, { rotation: placement.rotation });
    return note(null, t("tapCell", { first: first.replace("*", "★") }));
  }

  onDigit(digit) {
    if (this.walk.onDigit(digit)) return true;
    const wanted = this.placement?.hasJokerInside && !this.desk.form.typing && digit !== "0";
    if (wanted) this.placement.joker = Number(digit);
    return wanted;
  }

  confirm(vouches = []) {
    const { desk, draw } = this;
    this.sheets.choose(draw.team, draw.sheet);
    desk.enter(withVouches(draw, vouches));
    desk.form.reset({ team: draw.team });
  }

  issue() {
    const { desk } = this;
    const team = desk.registration.number;
    desk.enter({ type: "issue_sheet", team }, nextSheet(desk.team.board));
    desk.form.reset({ team });
  }
}
