// Draws sheets and pieces. Whether a piece may go somewhere is for the server to say.

import { h } from "/static/shared/dom.js";

export const SIZE = 9;
export const JOKER = "*";
export const BLANK = Array(SIZE).fill(".".repeat(SIZE));

export function isInside(row, column) {
  return row >= 1 && row <= SIZE && column >= 1 && column <= SIZE;
}

/** The rows of a piece such as "12|3.|4.", turned clockwise by `rotation` degrees. */
export function turned(piece, rotation = 0) {
  let rows = piece.split("|");
  for (let done = 0; done < rotation; done += 90) {
    const upwards = [...rows].reverse();
    rows = Array.from(rows[0], (_, column) => upwards.map((row) => row[column]).join(""));
  }
  return rows;
}

/** Each square as `[row, column, mark]`, overhanging ones too, placed as by `draw_piece`. */
export function placed(piece, { rotation = 0, row = 0, column = 0, joker } = {}) {
  return turned(piece, rotation)
    .flatMap((marks, down) => Array.from(marks, (mark, i) => [row + down, column + i, mark]))
    .filter(([, , mark]) => mark !== ".")
    .map(([r, c, mark]) => [r, c, mark === JOKER && joker ? String(joker) : mark]);
}

/** The nine rows with these squares written in. */
export function withSquares(rows, squares) {
  const cells = rows.map((row) => [...row]);
  for (const [r, c, mark] of squares) if (isInside(r, c)) cells[r - 1][c - 1] = mark;
  return cells.map((row) => row.join(""));
}

/** The cells, each `[row, column]`, in which two sheets of nine rows differ. */
export function cellsDiffering(one, other) {
  return one.flatMap((marks, r) =>
    [...marks].flatMap((mark, c) => (mark === other[r][c] ? [] : [[r + 1, c + 1]])),
  );
}

/**
 * A sheet from its nine rows; it is as wide as its parent. `marks` gives classes to cells, as in
 * `{fresh: [[1, 2]], conflict: cells}`. `cellProps(row, column)` adds props to each cell.
 */
export function sheetGrid(rows, { marks = {}, cellProps = () => ({}), ...props } = {}) {
  const cell = (mark, row, column) => {
    const classes = Object.keys(marks).filter((name) =>
      marks[name].some(([r, c]) => r === row && c === column),
    );
    if (mark !== ".") classes.push("filled");
    if (row === column || row + column === SIZE + 1) classes.push("diagonal");
    const own = { class: classes, "data-cell": `${row},${column}`, ...cellProps(row, column) };
    return h("span.cell", own, shown(mark));
  };
  const cells = rows.map((marks, r) => Array.from(marks, (mark, c) => cell(mark, r + 1, c + 1)));
  return h("div.sheet", props, h("div.cells", cells));
}

/** A small picture of a piece. Its squares are `--square` wide. */
export function pieceShape(piece, rotation = 0) {
  const squares = placed(piece, { rotation, row: 1, column: 1 }).map(([row, column, mark]) =>
    h("span.square", { style: { "grid-area": `${row} / ${column}` } }, shown(mark)),
  );
  return h("span.piece", { role: "img", "aria-label": turned(piece, rotation).join(" ") }, squares);
}

function shown(mark) {
  return { ".": "", [JOKER]: "★" }[mark] ?? mark;
}
