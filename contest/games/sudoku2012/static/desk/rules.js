// What sheets and pieces mean for a desk that has no verdict from the server yet.

import { mark } from "/static/desk/expected.js";
import { isAfter } from "/static/desk/items.js";
import { BLANK, isInside, placed, withSquares } from "../grid.js";

export const EFFECTS = {
  issue_sheet(team, { given, done }) {
    if (!team.sheets || !given) return;
    team.sheets = team.sheets.filter(({ sheet }) => sheet !== given);
    if (done) team.sheets.push({ sheet: given, grid: BLANK });
    team.sheets.sort((a, b) => a.sheet - b.sheet);
  },
  draw_piece(team, draw, { problems }) {
    mark(team, "pieces", draw.problem, !draw.done);
    mark(team, "solved", draw.problem, true);
    const sheet = team.sheets?.find((each) => each.sheet === draw.sheet);
    const squares = placed(problems.get(draw.problem).piece, draw);
    const written = squares.map(([row, column, digit]) => [row, column, draw.done ? digit : "."]);
    if (sheet) sheet.grid = withSquares(sheet.grid, written);
  },
};

export function nextSheet({ sheets }) {
  let free = 1;
  while (sheets.some(({ sheet }) => sheet === free)) free += 1;
  return free;
}

/** How many more draws a team has before it must queue again. */
export function drawsLeft(number, items, { view, clock, setup }) {
  const { turn, seq } = view.desk;
  const most = setup.rules.draws_per_turn;
  let { team, draws } = turn && clock.elapsedMs < turn.lapses_at_ms ? turn : {};
  for (const { command, of } of items.filter((item) => isAfter(item, seq))) {
    if (command.type === "undo" && of.entry.type === "draw_piece" && of.entry.team === team) {
      draws = Math.max(0, draws - 1);
    } else if (command.type === "draw_piece") {
      draws = command.team === team && draws < most ? draws + 1 : 1;
      team = command.team;
    }
  }
  return team === number ? most - draws : most;
}

/** The look at a sheet that stands in for the server's preview while there is none. */
export function clashes(grid, squares) {
  const inside = squares.filter(([row, column]) => isInside(row, column));
  const taken = inside.filter(([row, column]) => grid[row - 1][column - 1] !== ".");
  if (taken.length) return { code: "cell_taken", cells: taken.map(([r, c]) => [r, c]) };
  const filled = placed(withSquares(grid, inside).join("|"), { row: 1, column: 1 });
  const repeating = filled.filter((one) => {
    const isNew = inside.some(([row, column]) => row === one[0] && column === one[1]);
    return (isNew ? filled : inside).some((other) => repeats(one, other));
  });
  if (!repeating.length) return null;
  return { code: "digit_repeats", cells: repeating.map(([r, c]) => [r, c]) };
}

function repeats([r, c, digit], [row, column, other]) {
  const third = (n) => Math.ceil(n / 3);
  const sameBox = third(r) === third(row) && third(c) === third(column);
  return digit === other && (r !== row || c !== column) && (r === row || c === column || sameBox);
}
