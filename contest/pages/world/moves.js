// @ts-check
// A move while it is being filled in, at a desk or in the console. There is no DOM here.

/**
 * @typedef {import("api").Field} Field
 * @typedef {import("api").MoveForm} MoveForm
 * @typedef {{type: string, [field: string]: any}} Move
 * @typedef {Record<string, any>} Values What is filled in, by slot. Numbers are still text.
 */

const DIRECTIONS = ["north", "south", "east", "west"];
const MOST_DIGITS = 15;

/** @param {MoveForm} form */
export function isStep({ fields }) {
  const choices = (fields.length === 1 && fields[0].choices) || [];
  return choices.length === DIRECTIONS.length && DIRECTIONS.every((way) => choices.includes(way));
}

/**
 * The names under which a field's values are kept. A cell has a row and a column.
 * @param {Field} field
 */
export function slotsOf({ name, kind }) {
  return kind === "cell" ? [`${name}.row`, `${name}.column`] : [name];
}

/**
 * The move, or else the first field that is missing or out of range.
 * @param {MoveForm} form
 * @param {Values} values
 * @returns {{move?: Move, faulty?: Field}}
 */
export function readMove({ type, fields }, values) {
  /** @type {Move} */
  const move = { type };
  for (const field of fields) {
    const given = slotsOf(field).map((slot) => values[slot] ?? "");
    if (field.kind !== "flag" && !field.required && given.every((each) => each === "")) continue;
    move[field.name] = readField(field, given);
    if (move[field.name] === undefined) return { faulty: field };
  }
  return { move };
}

/**
 * @param {Field} field
 * @param {any[]} given
 */
function readField({ kind, choices, least = 1, most = Infinity }, given) {
  if (kind === "flag") return Boolean(given[0]);
  if (choices) return choices.find((choice) => choice === given[0]);
  const numbers = given.map((text) => (/^\s*-?\d+\s*$/.test(text) ? Number(text) : NaN));
  if (!numbers.every((number) => least <= number && number <= most)) return undefined;
  return kind === "cell" ? numbers : numbers[0];
}

/**
 * What `readMove` would read this move from.
 * @param {MoveForm} form
 * @param {Move} move
 * @returns {Values}
 */
export function valuesOf({ fields }, move) {
  const given = fields.filter(({ name }) => name in move);
  return Object.fromEntries(
    given.flatMap((field) =>
      slotsOf(field).map((slot, at) => [slot, [move[field.name]].flat()[at]]),
    ),
  );
}

/**
 * The cells that are filled in.
 * @param {MoveForm} form
 * @param {Values} values
 */
export function cellsIn({ fields }, values) {
  return fields
    .filter(({ kind }) => kind === "cell")
    .map((field) => slotsOf(field).map((slot) => Number(values[slot])))
    .filter((cell) => cell.every(Boolean));
}

/** A move's fields, filled in by taps and digits. */
export class Draft {
  /**
   * @param {MoveForm} form
   * @param {Values} values
   */
  constructor(form, values = {}) {
    this.form = form;
    this.values = values;
    this.numbers = form.fields.filter(({ kind }) => kind === "whole" || kind === "cell");
    this.slots = this.numbers.flatMap(slotsOf);
    this.focus(this.slots[0], false);
  }

  /**
   * The next digit replaces this slot's number.
   * @param {string} slot
   * @param {boolean} byTap
   */
  focus(slot, byTap = true) {
    this.active = slot;
    this.wasTapped = byTap;
    this.replacing = true;
  }

  get activeField() {
    return this.numbers.find((field) => slotsOf(field).includes(this.active));
  }

  /** @param {string} key A digit, "-" or "Backspace". */
  type(key) {
    const old = String(this.values[this.active] ?? "");
    const typed = key === "-" ? key : (this.replacing ? "" : old) + key;
    this.values[this.active] = key === "Backspace" ? old.slice(0, -1) : typed.slice(0, MOST_DIGITS);
    this.replacing = false;
  }

  /** Goes on to the next number. Returns whether there is one. */
  advance() {
    const next = this.slots[this.slots.indexOf(this.active) + 1];
    if (next) this.focus(next, this.wasTapped);
    return Boolean(next);
  }

  /**
   * A tap on the picture fills the active cell, or else the latest one before it.
   * @param {number[]} cell
   */
  pick(cell) {
    const cells = this.numbers.filter(({ kind }) => kind === "cell").map(slotsOf);
    const place = (/** @type {string} */ slot) => this.slots.indexOf(slot);
    const reached = cells.filter(([row]) => place(row) <= place(this.active));
    const [row, column] = reached.pop() ?? cells[0];
    Object.assign(this.values, { [row]: cell[0], [column]: cell[1] });
    this.focus(column, false);
    this.advance();
  }
}
