// Sheets and pieces in the rules that a desk applies by itself. See /static/desk/model/game.js.

import { combinedRefusal, notSolved } from "/static/desk/model/rules.js";
import { BLANK, isInside, JOKER, placed, withSquares } from "../grid.js";

const MAX_SHEETS = 100;

export const rules = {
  move: "draw_piece",
  entries: { issue_sheet: issueSheet, draw_piece: drawPiece },
  atStart: (setup) => ({
    sheets: Array.from({ length: setup.rules.sheets }, (_, at) => ({ sheet: at + 1, grid: BLANK })),
  }),
  boardOf: ({ sheets = [], unchecked = [], outdated_moves = [] }) => ({
    outdated: new Map(outdated_moves.map(({ problem, squares }) => [problem, squares])),
    sheets: sheets.map((each) => ({
      ...each,
      unchecked: unchecked.includes(each.sheet),
    })),
  }),
  apply,
  givenBy: (outcome) => outcome.sheet,
  hasDependents(board, { type }, given) {
    const sheet = type === "issue_sheet" && sheetOf(board, given);
    return Boolean(sheet) && !isBlank(sheet);
  },
};

export function sheetOf({ sheets }, number) {
  return sheets.find(({ sheet }) => sheet === number);
}

export function isBlank({ grid }) {
  return grid.join() === BLANK.join();
}

export function nextSheet(board) {
  let free = 1;
  while (sheetOf(board, free)) free += 1;
  return free;
}

function apply(board, command, { given, stands, setup }) {
  const sheet = sheetOf(board, command.sheet);
  if (command.type === "issue_sheet" && given) {
    const others = board.sheets.filter((other) => other.sheet !== given);
    const issued = stands ? [sheetOf(board, given) ?? { sheet: given, grid: BLANK }] : [];
    board.sheets = [...others, ...issued].sort((a, b) => a.sheet - b.sheet);
  } else if (command.type === "draw_piece" && sheet) {
    const { piece } = setup.problems[command.problem - 1];
    const squares = board.outdated.get(command.problem) ?? placed(piece, command);
    board.outdated.delete(command.problem);
    const written = squares.map(([row, column, digit]) => [row, column, stands ? digit : "."]);
    sheet.grid = withSquares(sheet.grid, written);
    sheet.unchecked = !isBlank(sheet);
  } else if (command.type === "check_paper" && sheet) sheet.unchecked = false;
}

function issueSheet(entry, { team, setup, visits, moment }) {
  if (team.board.sheets.filter(isBlank).length > setup.rules.blank_sheets) {
    return { code: "too_many_blank_sheets" };
  }
  if (team.board.sheets.length >= MAX_SHEETS && setup.format > 1)
    return { code: "too_many_sheets" };
  return moment.isOver && visits.atMoves(entry, moment).refusal;
}

function drawPiece(entry, circumstances) {
  const { team, visits, moment, late } = circumstances;
  const { problem } = entry;
  const sheet = sheetOf(team.board, entry.sheet);
  if (!sheet) return { code: "unknown_sheet" };
  if (sheet.adopted) return { code: "sheet_adopted" };
  if (team.moved.has(problem)) return { code: "already_drawn" };
  if (team.givenUp.has(problem) && !team.isSolved(problem)) return { code: "not_solved" };
  const visit = late ? {} : visits.atMoves(entry, moment);
  return (
    misplaced(sheet.grid, placed(team.problem(problem).piece, entry)) ??
    combinedRefusal(notSolved(problem, circumstances), visit.refusal)
  );
}

function misplaced(grid, squares) {
  const inside = squares.filter(([row, column]) => isInside(row, column));
  if (!inside.length) return { code: "off_sheet" };
  const taken = inside.filter(([row, column]) => grid[row - 1][column - 1] !== ".");
  if (taken.length) return { code: "cell_taken", cells: cellsOf(taken) };
  const digits = inside.filter(([, , mark]) => mark !== JOKER);
  const all = [...placed(grid.join("|"), { row: 1, column: 1 }), ...digits];
  const repeating = all.filter((one) =>
    (digits.includes(one) ? all : digits).some((other) => other !== one && repeats(one, other)),
  );
  if (repeating.length) return { code: "digit_repeats", cells: cellsOf(repeating) };
  return digits.length < inside.length ? { code: "joker_needed" } : null;
}

function cellsOf(squares) {
  return squares.map(([row, column]) => [row, column]).sort();
}

function repeats([r, c, digit], [row, column, other]) {
  const third = (n) => Math.ceil(n / 3);
  const sameBox = third(r) === third(row) && third(c) === third(column);
  return digit === other && (r === row || c === column || sameBox);
}
