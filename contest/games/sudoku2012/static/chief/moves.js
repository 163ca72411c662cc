// The forms in which the chief enters or amends a sheet issue or a draw, one or a tally of them.

import { Fetched } from "/static/chief/fetched.js";
import { model } from "/static/chief/model.js";
import { choice, FieldError, whole } from "/static/chief/rulings/fields.js";
import { h } from "/static/shared/dom.js";
import { words } from "/static/shared/words.js";
import { isInside, pieceShape, placed, sheetGrid, withSquares } from "../grid.js";

const t = words("chief.rulings");

const PLACE = ["sheet", "row", "column"];
const ROTATIONS = [0, 90, 180, 270].map((angle) => [angle, `${angle}°`]);
const JOKERS = [[undefined, "–"], ...[1, 2, 3, 4, 5, 6, 7, 8, 9].map((digit) => [digit, digit])];

const board = new Fetched(1000);

export const moves = {
  issue_sheet: { fields: () => [] },
  draw_piece: {
    fields: () => [
      ...["problem", ...PLACE].map((name) => whole(name)),
      choice("rotation", ROTATIONS),
      choice("joker", JOKERS),
    ],
    initial: { sheet: 1 },
    picture: placing,
  },
};

/** A row with nothing but its team is a new sheet. */
export const tallies = {
  drawer: {
    columns: () =>
      ["problem", ...PLACE, "rotation", "joker"].map((name) => whole(name, { optional: true })),
    entry: (values) => {
      const { team, ...draw } = values;
      if (Object.values(draw).every((value) => value === undefined)) {
        return { type: "issue_sheet", team };
      }
      const isPlaced = ["problem", ...PLACE].every((name) => draw[name] !== undefined);
      const rotation = draw.rotation ?? 0;
      if (!isPlaced || !ROTATIONS.some(([angle]) => angle === rotation)) {
        throw new FieldError(t("wantsDraw"));
      }
      return { type: "draw_piece", ...values, rotation };
    },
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
      marks: { fresh: squares, conflict: form.reply?.outcomes.slice(-1)[0]?.cells ?? [] },
      cellProps: (r, c) => ({ onclick: () => form.set({ row: r, column: c }) }),
    }),
    h("div", pieceShape(piece, rotation), h("p.muted", t("placingHelp"))),
  );
}
