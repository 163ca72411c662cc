// @ts-check
// The drawer of any game that is played in a world: the team's picture, and a control for each move.

import { advice } from "../desk/notice.js";
import { note } from "../desk/parts.js";
import { Walk } from "../desk/walk.js";
import { h } from "../shared/dom.js";
import { words } from "../shared/words.js";
import { draftControls, moveButtons } from "./controls.js";
import { cellsIn, Draft, isStep, readMove, valuesOf } from "./moves.js";
import { picture } from "./picture.js";
import { worded } from "./words.js";

/**
 * @typedef {import("./moves.js").Move} Move
 * @typedef {import("./moves.js").MoveForm} MoveForm
 */

const t = words("desk");

class Drawer {
  /** @param {any} desk */
  constructor(desk) {
    this.desk = desk;
    this.walk = new Walk(desk);
    /** @type {MoveForm[]} */
    this.forms = desk.station.setup.moves;
    /** @type {Draft | null} */
    this.draft = null;
    this.team = null;
    this.editing = null;
    this.needsNetwork = true;
    desk.form.hasProblem = false;
  }

  get hidesPad() {
    return Boolean(this.desk.registration) && !this.desk.form.typing;
  }

  get canMove() {
    const { registration, elsewhere, online } = this.desk;
    return Boolean(registration) && !elsewhere && online;
  }

  wholeScreen() {
    return this.walk.screen();
  }

  afterTheEnd() {
    return this.walk.invitation();
  }

  /** Another team starts with no draft. An amendment keeps its own, whatever the team. */
  update() {
    const { registration, editing } = this.desk;
    if (editing !== this.editing) this.draft = editing && this.draftOf(editing.entry.move);
    else if (!editing && registration?.number !== this.team) this.draft = null;
    this.team = registration?.number;
    this.editing = editing;
  }

  /** @param {Move} move */
  draftOf(move) {
    const form = this.forms.find(({ type }) => type === move.type);
    if (!form?.fields.length || form === this.forms.find(isStep)) return null;
    return new Draft(form, valuesOf(form, move));
  }

  facts() {
    const { visits, registration, station, editing, teams } = this.desk;
    const n = teams.get(registration.number)?.moves_left;
    // A game with money of its own earns no moves.
    const isCounted = n !== undefined && station.setup.rules.moves_per_problem > 0;
    const inTurn = visits.movesLeft(registration.number, station.moment);
    return h(
      "span.allowance",
      isCounted && h("span.badge", { class: n > 0 ? "good" : "bad" }, t("movesLeft", { n })),
      !editing && h("span.badge", { class: !inTurn && "bad" }, t("turnLeft", { n: inTurn })),
    );
  }

  stage() {
    const { desk, draft } = this;
    const world = desk.teams.worldOf(desk.registration.number);
    if (desk.elsewhere || !world) return null;
    if (!draft?.form.fields.some(({ kind }) => kind === "cell")) return picture(world);
    const chosen = cellsIn(draft.form, draft.values);
    return picture(world, { chosen, onCell: (cell) => draft.pick(cell) });
  }

  dock() {
    const { desk, draft, canMove } = this;
    if (!desk.registration || desk.elsewhere) return null;
    const hasMap = Boolean(desk.teams.worldOf(desk.registration.number)?.drawing.svg);
    const open = (/** @type {MoveForm | null} */ form) => {
      this.draft = form && new Draft(form);
      desk.form.settle();
      desk.moveOn();
    };
    const actions = { canMove, open, make: (/** @type {Move} */ move) => this.make(move) };
    return h(
      "div.controls.in-world",
      { class: desk.form.typing && "typing" },
      this.guidance(),
      draft ? draftControls(draft, hasMap, actions) : moveButtons(this.forms, actions),
    );
  }

  /** It stands where the last move's verdict will, so that the picture keeps its size. */
  guidance() {
    const { desk, draft } = this;
    if (!desk.online) return desk.current?.state !== "waiting" && note("bad", t("needsNetwork"));
    if (desk.current) return null;
    const entry = { type: "make_move", team: desk.registration.number };
    const objection = desk.foresee(entry, desk.amended);
    if (objection) return note("wait", advice(objection, desk, entry.team));
    return !draft && note(null, t(desk.editing ? "tapRightMove" : "tapMove"));
  }

  /**
   * While a move is filled in, digits are its own. Returns whether the key was used.
   * @param {string} key
   * @param {boolean} isHeld
   */
  onKey(key, isHeld) {
    const { draft } = this;
    if (!draft || this.desk.form.typing) return false;
    if (isHeld && key === "Enter") return true;
    if (key === "Escape") this.draft = null;
    else if (key === "Enter") this.onEnter(draft);
    else if (draft.active && /^(\d|-|Backspace)$/.test(key)) draft.type(key);
    else return /^(\d|Backspace)$/.test(key);
    return true;
  }

  /** @param {Draft} draft */
  onEnter(draft) {
    const { move } = readMove(draft.form, draft.values);
    if (!draft.advance() && move && this.canMove) this.make(move);
  }

  /** @param {Move} move */
  make(move) {
    const { desk } = this;
    const team = desk.registration.number;
    desk.enter({ type: "make_move", team, move });
    desk.form.reset({ team });
    this.draft = null;
  }
}

/** See `desk/model/game.js`. Only the server can judge the move itself. */
const rules = {
  move: "make_move",
  entries: {
    make_move: (/** @type {any} */ entry, /** @type {any} */ { visits, moment, late }) =>
      !late && visits.atMoves(entry, moment).refusal,
  },
  worded,
};

export const game = { rules, roles: { drawer: Drawer } };
