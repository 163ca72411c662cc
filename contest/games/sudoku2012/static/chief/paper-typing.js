// @ts-check
// The keys of the paper check, in order. A typist runs ahead of a slow link, so keys wait here,
// and each then goes to the field that it was meant for. It knows nothing of the page.

import { PaperGrid } from "./paper-grid.js";

/** @type {Record<string, [number, number]>} */
export const ARROWS = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

/** @typedef {"team" | "sheet" | "grid"} Field */

export class PaperTyping {
  team = "";
  sheet = "1";
  grid = new PaperGrid();
  /** @type {Field} */
  field = "team";
  isSelected = true; // So the next key replaces the field's number.
  isRecording = false;
  /** @type {string[]} */
  keys = [];
  /** @type {string[]} Typed for the next sheet, before this one turned out to need settling. */
  held = [];
  /** @type {string | null} */
  hint = null;
  /** @type {object | null} */
  result = null;

  /**
   * `rowsInLog` is undefined until they have come. `record` ends in `goOn` or `hold`.
   * @param {{rowsInLog: () => string[] | undefined, record: () => Promise<unknown>,
   *   onChange: () => void, onField: () => void}} page
   */
  constructor(page) {
    this.page = page;
  }

  /**
   * Begins another sheet.
   * @param {Partial<PaperTyping>} changes
   */
  open(changes) {
    Object.assign(
      this,
      { grid: new PaperGrid(), keys: [], held: [], result: null, hint: null },
      changes,
    );
    this.page.onChange();
  }

  /** @param {Field} field */
  moveTo(field) {
    Object.assign(this, { field, isSelected: true });
    this.page.onField();
  }

  /**
   * The keys that are typed while the grid has the focus.
   * @param {string[]} keys
   */
  type(...keys) {
    Object.assign(this, { field: "grid", hint: null, keys: [...this.keys, ...keys] });
    this.page.onChange();
  }

  /**
   * To the team's `next` sheet, or else to the next team.
   * @param {{next?: number}} result
   */
  goOn(result) {
    this.open({ sheet: String(result.next ?? 1), keys: [...this.held, ...this.keys], result });
    this.moveTo(result.next ? "grid" : "team");
  }

  hold() {
    while (this.keys[0] === "Record") this.keys.shift();
    this.held.push(...this.keys.splice(0));
  }

  pressWaitingKeys() {
    const needsLog = () => this.field === "grid" && ["=", "Record"].includes(this.keys[0]);
    while (this.keys.length && !this.isRecording && !(needsLog() && !this.page.rowsInLog())) {
      const key = this.keys.shift();
      if (key === "Escape") this.moveTo("team");
      else if (this.field === "grid") this.pressInGrid(key);
      else this.pressInNumber(this.field, key);
    }
  }

  /**
   * @param {"team" | "sheet"} field
   * @param {string} key
   */
  pressInNumber(field, key) {
    if (key === "Enter") this.moveTo(field === "team" ? "sheet" : "grid");
    else if (key === "=") {
      this.moveTo("grid");
      this.keys.unshift(key);
    } else if (key.length === 1 || key === "Backspace") {
      const before = this.isSelected ? "" : this[field];
      const number = key === "Backspace" ? before.slice(0, -1) : before + key.trim();
      this.open({ sheet: "1", [field]: number, isSelected: false, keys: this.keys });
    }
  }

  /** @param {string} key */
  pressInGrid(key) {
    if (key === "=") this.grid = new PaperGrid(this.page.rowsInLog());
    else if (key in ARROWS) this.grid.moveBy(...ARROWS[key]);
    else if (key === "Backspace") this.grid.erase();
    else if (key === "Enter") this.grid.nextRow() || this.keys.unshift("Record");
    else if (key === "Record") this.record();
    else if (!this.grid.type(key)) this.hint = "notTyped";
  }

  async record() {
    this.isRecording = true;
    await this.page.record();
    this.isRecording = false;
    this.page.onChange();
  }
}
