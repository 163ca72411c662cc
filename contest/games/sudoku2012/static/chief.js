// The sudoku's share of the console. `/static/chief/game.js` says what each part is for.

import { choice } from "/static/chief/rulings/fields.js";
import { words } from "/static/shared/words.js";
import { pieceShape } from "./grid.js";

export { boards } from "./chief/boards.js";
export { moves } from "./chief/moves.js";
export { paperCheck } from "./chief/paper-check.js";
export { reviewActions } from "./chief/paper-rulings.js";

const t = words("chief.form");

export const problemPicture = (problem) => pieceShape(problem.piece);
export const outcomeText = ({ sheet }) => sheet && t("newSheet", { sheet });

export function timelineFilters({ sheets = [] }, all) {
  return [choice("sheet", [all, ...sheets.map(({ sheet }) => [sheet, sheet])])];
}
