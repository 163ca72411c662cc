// The sudoku's share of the console. `/static/chief/game.js` says what each part is for.

import { oneOrAll, text } from "/static/chief/rulings/fields.js";
import { words } from "/static/shared/words.js";
import { pieceShape } from "./grid.js";

export { boards } from "./chief/boards.js";
export { moves, tallies } from "./chief/moves.js";
export { paperCheck, partButton } from "./chief/paper-check.js";
export { reviewActions } from "./chief/paper-rulings.js";

const t = words("chief.paper");

export const reward = ({ piece }) => pieceShape(piece);
export const rewardFields = () => [text("piece", { placeholder: "12|34" })];
export const outcomeText = ({ sheet }) => sheet && t("newSheet", { sheet });
export const partsText = (sheets) => t("sheets", { sheets });

export function timelineFilters({ sheets = [] }) {
  const numbers = sheets.map(({ sheet }) => sheet);
  return oneOrAll("sheet", numbers);
}
