// The prize-giving: a winner's sheets, filling in draw by draw.

import { h } from "/static/shared/dom.js";
import { words } from "/static/shared/words.js";
import { BLANK, cellsDiffering, sheetGrid } from "./grid.js";

const t = words("hall");

/** The sheets after the draws `made`, which are the first of `moves`. */
export function fillingBoard(moves, made, filling) {
  const numbers = [...new Set(moves.map((move) => move.sheet))].sort((a, b) => a - b);
  const figure = (sheet) => {
    const [now, before] = made.filter((move) => move.sheet === sheet).reverse();
    const isLatest = filling && now && now === made[made.length - 1];
    const fresh = isLatest ? cellsDiffering(before?.grid ?? BLANK, now.grid) : [];
    const props = { role: "img", "aria-label": t("sheet", { sheet }) };
    return sheetGrid(now?.grid ?? BLANK, { marks: { fresh }, ...props });
  };
  return h("div.sheets", { style: { "--sheets": numbers.length } }, numbers.map(figure));
}
