// Where the chosen piece is about to go.

import { isInside, JOKER, placed } from "../grid.js";

export class Placement {
  /** `draw` is an earlier draw to start from. */
  constructor(piece, { rotation = 0, row, column, joker } = {}) {
    Object.assign(this, { piece, rotation, row, column, joker });
  }

  get isPlaced() {
    return this.row !== undefined;
  }

  get squares() {
    return this.isPlaced ? placed(this.piece, this) : [];
  }

  get hasJokerInside() {
    const squares = this.isPlaced ? placed(this.piece, { ...this, joker: null }) : [];
    return squares.some(([row, column, mark]) => mark === JOKER && isInside(row, column));
  }

  get isComplete() {
    return this.isPlaced && (!this.hasJokerInside || Boolean(this.joker));
  }

  /** The fields of `draw_piece` that place it. */
  get fields() {
    const { row, column, rotation, joker } = this;
    return { row, column, rotation, ...(this.hasJokerInside && joker && { joker }) };
  }

  /** Puts the piece's first square, in reading order, on this cell. */
  put(row, column) {
    const [[, across]] = placed(this.piece, { rotation: this.rotation });
    this.row = row;
    this.column = column - across;
  }

  /** Moves it by a cell, over any edge, for as long as a square stays on the sheet. */
  nudge(down, across) {
    if (!this.isPlaced) return this.put(5, 5);
    if (!this.squares.some(([row, column]) => isInside(row + down, column + across))) return;
    this.row += down;
    this.column += across;
  }

  turn() {
    const held = this.squares.find(([row, column]) => isInside(row, column));
    this.rotation = (this.rotation + 90) % 360;
    if (held) this.put(held[0], held[1]);
  }
}
