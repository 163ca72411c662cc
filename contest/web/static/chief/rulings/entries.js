// A check, swap, sheet issue or draw typed in by the chief: a new one, or an amendment.

import {
  isInside,
  pieceShape,
  placed,
  sheetGrid,
  withSquares,
} from "/static/games/sudoku-2012/grid.js";
import { h } from "../../shared/dom.js";
import { vouchName, words } from "../../shared/words.js";
import { Fetched } from "../fetched.js";
import { model } from "../model.js";
import { choice, flag, reason, text, whole } from "./fields.js";
import { openRuling } from "./form.js";

const t = words("chief.rulings");

const VOUCHES = ["on_paper", "its_turn", "queued_in_time", "entered_late"];
const optional = { optional: true };
const either = (name, yes, no) =>
  choice(name, [
    [true, t(yes)],
    [false, t(no)],
  ]);

const FIELDS = {
  check_answer: () => [
    whole("problem"),
    either("correct", "right", "wrong"),
    text("answer", { optional: true, maxlength: 1000 }),
  ],
  swap_problem: () => [
    whole("problem"),
    either("solved", "solved", "givenUp"),
    whole("handed", optional),
  ],
  issue_sheet: () => [],
  draw_piece: () => [
    whole("problem"),
    whole("sheet"),
    whole("row"),
    whole("column"),
    choice(
      "rotation",
      [0, 90, 180, 270].map((angle) => [angle, `${angle}°`]),
    ),
    choice("joker", [[undefined, "–"], ...[1, 2, 3, 4, 5, 6, 7, 8, 9].map((n) => [n, n])]),
  ],
};
export const ENTRY_TYPES = Object.keys(FIELDS);

const board = new Fetched(1000);

function fieldsOf(type, vouches) {
  return [whole("team"), ...FIELDS[type](), ...vouches.map((each) => flag(each, vouchName(each)))];
}

function entryOf(type, values) {
  const own = Object.entries(values).filter(([name]) => ![...VOUCHES, "reason"].includes(name));
  return { type, ...Object.fromEntries(own), vouch: VOUCHES.filter((vouch) => values[vouch]) };
}

export function enter(type, initial) {
  openRuling({
    title: t(type),
    text: t("enterHelp"),
    fields: fieldsOf(type, VOUCHES),
    initial: { sheet: 1, ...initial },
    command: (values) => entryOf(type, values),
    more: type === "draw_piece" ? placing : undefined,
  });
}

/** `old` is the entry's command, and `event` what it did. */
export function amend(seq, old, event, about) {
  openRuling({
    title: `${t("amend")}: ${about}`,
    text: t("amendHelp"),
    fields: [...fieldsOf(old.type, ["on_paper"]), reason()],
    initial: { ...old, on_paper: old.vouch?.includes("on_paper") },
    command: (values) => ({
      type: "amend",
      seq,
      command: entryOf(old.type, values),
      reason: values.reason,
    }),
    more: old.type === "draw_piece" ? (form) => placing(form, event) : undefined,
  });
}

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
