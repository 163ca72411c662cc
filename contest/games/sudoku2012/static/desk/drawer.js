// The drawer: tap a piece, turn it, tap a cell, pick the joker's digit, confirm.

import { withVouches } from "/static/desk/items.js";
import { advice, vouchButton } from "/static/desk/notice.js";
import { action, note } from "/static/desk/parts.js";
import { h } from "/static/shared/dom.js";
import { refusalText, words } from "/static/shared/words.js";
import { BLANK, placed } from "../grid.js";
import { board, jokerDigits, movers, pieceTray, sheetTabs } from "./board.js";
import { Placement } from "./placement.js";
import { clashes, drawsLeft, nextSheet } from "./rules.js";

const t = words("desk");

const DOES_NOT_FIT = ["cell_taken", "digit_repeats", "off_sheet"];

export class Drawer {
  constructor(desk) {
    this.desk = desk;
    this.chosenSheets = new Map();
  }

  /** The sheet needs the keypad's room. */
  get hidesKeypad() {
    return Boolean(this.desk.registration) && !this.desk.form.typing;
  }

  update() {
    const { registration, problem, mending, team, station } = this.desk;
    if (mending !== this.mending || problem?.number !== this.problem) {
      const earlier = mending !== this.mending ? mending?.entry : mending && this.placement;
      this.placement = problem && new Placement(problem.piece, earlier ?? {});
      if (earlier?.sheet) this.chosenSheets.set(earlier.team, earlier.sheet);
    }
    [this.mending, this.problem] = [mending, problem?.number];
    const atStart = (_, at) => ({ sheet: at + 1, grid: BLANK });
    this.sheets = team?.sheets ?? Array.from({ length: station.setup.rules.sheets }, atStart);
    const chosen = this.chosenSheets.get(registration?.number);
    this.sheet = this.sheets.find(({ sheet }) => sheet === chosen) ?? likeliest(this.sheets);
    this.objection = this.draw && this.object();
  }

  /** The draw as it is now laid out. */
  get draw() {
    const { canEnter, registration, problem } = this.desk;
    if (!canEnter || !this.sheet || !this.placement.isPlaced) return null;
    const about = { team: registration.number, problem: problem.number, sheet: this.sheet.sheet };
    return { type: "draw_piece", ...about, ...this.placement.fields };
  }

  /** Why the draw would be refused, if that is known. */
  object() {
    const { station, online, mending, journal, team, redraw } = this.desk;
    if (!online || mending || journal.items("waiting").length) {
      // The server cannot be asked, or does not yet have the sheet that the volunteer sees.
      return clashes(this.sheet.grid, this.placement.squares);
    }
    const news = JSON.stringify([
      team?.solved,
      this.sheet,
      station.view.desk.seq,
      station.clock.phase,
    ]);
    const outcome = this.placement.previewOf(this.draw, news, station.api, redraw);
    return outcome?.ok === false && outcome.code !== "joker_needed" ? outcome : null;
  }

  get drawsLeft() {
    const { registration, journal, station } = this.desk;
    return drawsLeft(registration.number, journal.items(), station);
  }

  facts() {
    const n = this.drawsLeft;
    return !this.desk.rightDesk && h("span.badge", { class: !n && "bad" }, t("drawsLeft", { n }));
  }

  stage() {
    const { desk, placement, sheets, sheet } = this;
    if (desk.rightDesk) return null;
    const onChoose = (n) => {
      this.chosenSheets.set(desk.registration.number, n);
      desk.form.typing = false;
    };
    const onCell = (row, column) => {
      placement?.put(row, column);
      desk.form.focus("problem", false);
    };
    return h(
      "div.drawing",
      pieceTray(desk, placement?.rotation),
      sheetTabs(sheets, sheet, { onChoose, onIssue: !desk.mending && (() => this.issue()) }),
      sheet && board(sheet, placement?.squares ?? [], this.objection?.cells ?? [], onCell),
    );
  }

  dock() {
    const { desk, placement, objection } = this;
    if (!desk.registration || desk.rightDesk) return null;
    const fits = !DOES_NOT_FIT.includes(objection?.code);
    const disabled = !this.draw || !placement.isComplete || !fits;
    const confirm = { keys: ["enter"], hint: "↵", disabled, onclick: () => this.confirm() };
    return h(
      "div.controls",
      { class: desk.form.typing && "typing" },
      !desk.current && this.guidance(),
      placement?.hasJokerInside && jokerDigits(placement),
      h("div.moves", movers(placement), action(".yes", confirm, t("draw"))),
    );
  }

  guidance() {
    const { desk, placement, objection } = this;
    if (objection) {
      const vouches = placement.isComplete && objection.lifted_by;
      const vouch = vouches && vouchButton(vouches, () => this.confirm(vouches));
      return note("bad", advice(objection, desk), vouch);
    }
    if (!placement) return note(null, t("tapPiece"));
    if (!desk.online && !desk.mending) {
      if (!desk.team?.sheets) return note("wait", t("sheetsUnknown"));
      if (this.isDrawn) return note("bad", refusalText({ code: "already_drawn" }));
      if (!this.isEarned) return note("wait", t("stampOnPaper"));
      if (!this.drawsLeft) return note("wait", advice({ code: "must_requeue" }, desk));
    }
    if (!placement.isPlaced) {
      return note(
        null,
        t("tapCell", {
          first: placed(placement.piece, { rotation: placement.rotation })[0][2].replace("*", "★"),
        }),
      );
    }
    return note(null, t(placement.isComplete ? "compare" : "jokerDigit"));
  }

  get isEarned() {
    return Boolean(this.desk.team?.pieces.includes(this.problem));
  }

  get isDrawn() {
    return !this.isEarned && this.desk.team.solved.includes(this.problem);
  }

  onDigit(digit) {
    const wanted = this.placement?.hasJokerInside && this.desk.form.active === "problem";
    if (wanted && digit !== "0") this.placement.joker = Number(digit);
    return wanted;
  }

  confirm(vouches = []) {
    const { desk, draw } = this;
    this.chosenSheets.set(draw.team, draw.sheet);
    desk.enter(withVouches(draw, vouches), { backed: this.isEarned });
    desk.form.reset({ team: draw.team }, "problem");
  }

  issue() {
    const { desk } = this;
    const [team, given] = [desk.registration.number, nextSheet(this)];
    desk.enter({ type: "issue_sheet", team }, { given });
    desk.form.typing = false;
  }
}

/** The fullest sheet that still has room. */
function likeliest(sheets) {
  const room = ({ grid }) => grid.join("").split(".").length - 1 || Infinity;
  return [...sheets].sort((a, b) => room(a) - room(b) || 0)[0];
}
