// The forms in which the chief enters or amends a sheet issue or a draw.

import { Fetched } from "/static/chief/fetched.js";
import { model } from "/static/chief/model.js";
import { choice, whole } from "/static/chief/rulings/fields.js";
import { h } from "/static/shared/dom.js";
import { words } from "/static/shared/words.js";
import { isInside, pieceShape, placed, sheetGrid, withSquares } from "../grid.js";

const t = words("chief.rulings");

const ROTATIONS = [0, 90, 180, 270].map((angle) => [angle, `${angle}°`]);
const JOKERS = [[undefined, "–"], ...[1, 2, 3, 4, 5, 6, 7, 8, 9].map((digit) => [digit, digit])];

const board = new Fetched(1000);

export const moves = {
  issue_sheet: { fields: () => [] },
  draw_piece: {
    fields: () => [
      ...["problem", "sheet", "row", "column"].map((name) => whole(name)),
      choice("rotation", ROTATIONS),
      choice("joker", JOKERS),
    ],
    initial: { sheet: 1 },
    picture: placing,
  },
};

/** The sheet with the piece laid on it, less the draw `replaced`. A click moves the piece. */
function placing(form, replaced) {
  const { team, problem, sheet, row, column, rotation, joker } = form.values;
  const piece = model.setup.problems[problem - 1]?.piece;
  const view = /^\d+$/.test(team) && board.at(`/teams/${team}`).value;
  let rows = view?.sheets?.find((each) => each.sheet === Number(sheet))?.grid;
  if (!rows || !piece) return null;
  if (replaced?.team === view.team && replaced.sheet === Number(sheet)) {
    rows = withSquares(
      rows,
      replaced.squares.map(([r, c]) => [r, c, "."]),
    );
  }
  const place = { rotation, joker, row: parseInt(row, 10), column: parseInt(column, 10) };
  const squares = placed(piece, place).filter(([r, c]) => isInside(r, c));
  return h(
    "div.placing",
    sheetGrid(withSquares(rows, squares), {
      marks: { fresh: squares, conflict: form.preview.outcome?.cells ?? [] },
      cellProps: (r, c) => ({ onclick: () => form.set({ row: r, column: c }) }),
    }),
    h("div", pieceShape(piece, rotation), h("p.muted", t("placingHelp"))),
  );
}
