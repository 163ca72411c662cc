// A sheet being typed in: nine rows and a cursor. It knows nothing of the page.

import { BLANK, SIZE, withSquares } from "../grid.js";

const CZECH_TOP_ROW = "+ěščřžýáí"; // What the keys 1 to 9 give without Shift.
const GAPS = ".,0é -_";

export class PaperGrid {
  constructor(rows) {
    this.rows = rows ? [...rows] : BLANK;
    this.row = 1;
    this.column = 1; // It rests past a full row, so that an Enter there skips no row.
  }

  /** Whether anything was typed, pasted or copied, be it only an empty cell. */
  get isTouched() {
    return this.rows !== BLANK;
  }

  get cursor() {
    if (this.column <= SIZE) return [this.row, this.column];
    return this.row < SIZE ? [this.row + 1, 1] : [SIZE, SIZE];
  }

  moveTo(row, column) {
    const inside = (number) => Math.min(SIZE, Math.max(1, number));
    [this.row, this.column] = [inside(row), inside(column)];
  }

  moveBy(down, across) {
    const [row, column] = this.cursor;
    this.moveTo(row + down, column + across);
  }

  /** Returns whether the character was a digit or a gap, and there was room for it. */
  type(character) {
    const mark = markOf(character);
    if (!mark || (this.row === SIZE && this.column > SIZE)) return false;
    this.moveBy(0, 0);
    this.rows = withSquares(this.rows, [[this.row, this.column++, mark]]);
    return true;
  }

  /** Returns whether there was another row. */
  nextRow() {
    if (this.row === SIZE) return false;
    this.moveTo(this.row + 1, 1);
    return true;
  }

  erase() {
    if (this.column > 1) this.column--;
    else if (this.row > 1) this.moveTo(this.row - 1, SIZE);
    this.rows = withSquares(this.rows, [[this.row, this.column, "."]]);
  }
}

function markOf(character) {
  if (GAPS.includes(character)) return ".";
  if (/[1-9]/.test(character)) return character;
  return CZECH_TOP_ROW.includes(character) ? String(CZECH_TOP_ROW.indexOf(character) + 1) : null;
}

/** Nine rows of nine cells, bare or from a spreadsheet; else null. */
export function pastedRows(text) {
  const lines = text.split(/\r?\n/).filter((line) => /[^ ]/.test(line));
  const cellsOf = (line) => (/[\t,;]/.test(line) ? line.split(/[\t,;]/) : [...line.trim()]);
  const rows = lines.map((line) => cellsOf(line).map((cell) => cell.trim().replace(/^0?$/, ".")));
  const isRow = (cells) => cells.length === SIZE && cells.every((cell) => /^[1-9.]$/.test(cell));
  return rows.length === SIZE && rows.every(isRow) ? rows.map((cells) => cells.join("")) : null;
}
