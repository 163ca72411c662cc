// The drawer's pictures: the earned pieces, the team's sheets, and the one being drawn on.

import { action } from "/static/desk/parts.js";
import { h, svg } from "/static/shared/dom.js";
import { icon } from "/static/shared/icons.js";
import { words } from "/static/shared/words.js";
import { isInside, pieceShape, placed, sheetGrid, withSquares } from "../grid.js";

const t = words("desk");

export function pieceTray({ team, problem, station, form }, rotation) {
  const numbers = new Set([...(team?.pieces ?? []), ...(problem ? [problem.number] : [])]);
  const chip = (n) => {
    const chosen = n === problem?.number;
    const props = { "aria-label": t("pieceNumber", { n }), "aria-pressed": chosen, "data-key": n };
    const shape = pieceShape(station.problems.get(n).piece, chosen ? rotation : 0);
    return h(
      "button.tile",
      { ...props, onclick: () => form.choose("problem", n) },
      h("b", n),
      shape,
    );
  };
  return h("div.tray", numbers.size ? [...numbers].map(chip) : team && h("p.muted", t("noPieces")));
}

export function sheetTabs(sheets, shown, { onChoose, onIssue }) {
  const following = sheets[(sheets.indexOf(shown) + 1) % sheets.length];
  const tab = (each) => {
    const props = {
      keys: each === following ? [t("sheetKey")] : null,
      "aria-label": t("sheetNumber", { n: each.sheet }),
      "aria-pressed": each === shown,
      onclick: () => onChoose(each.sheet),
    };
    return action(".tab", props, each.sheet, thumbnail(each.grid));
  };
  const issue = { "aria-label": t("issueSheet"), disabled: !onIssue, onclick: onIssue };
  return h("div.tabs", sheets.map(tab), h("button.issue", issue, icon("plus"), t("sheet")));
}

function thumbnail(grid) {
  const d = placed(grid.join("|")).map(([row, column]) => `M${column} ${row}h1v1h-1z`);
  return svg("svg.thumbnail", { viewBox: "0 0 9 9" }, svg("path", { d: d.join("") }));
}

/** The sheet with the piece held over it. Squares that overhang peep out past its edge. */
export function board({ grid }, squares, conflicts, onCell) {
  const overhang = squares
    .filter(([row, column]) => !isInside(row, column))
    .map(([row, column]) => h("span.overhang", { style: { "--row": row, "--column": column } }));
  const sheet = sheetGrid(withSquares(grid, squares), {
    marks: { fresh: squares, conflict: conflicts },
    cellProps: (row, column) => ({ onclick: () => onCell(row, column) }),
  });
  return h("div.board", h("div.paper", overhang, sheet));
}

export function jokerDigits(placement) {
  const digit = (n) => {
    const onclick = () => {
      placement.joker = n;
    };
    return h("button", { "aria-pressed": placement.joker === n, onclick }, n);
  };
  const props = { role: "group", "aria-label": t("jokerDigit") };
  return h("div.jokers", props, [1, 2, 3, 4, 5, 6, 7, 8, 9].map(digit));
}

export function movers(placement) {
  const mover = (name, keys, onclick) => {
    const props = { keys, hint: keys[0].length === 1 && keys[0], "aria-label": t(name) };
    return action(".mover", { ...props, disabled: !placement, onclick }, icon(name));
  };
  const nudger = (name, down, across) =>
    mover(name, [`arrow${name}`], () => placement.nudge(down, across));
  return [
    mover("turn", ["r"], () => placement.turn()),
    nudger("left", 0, -1),
    nudger("up", -1, 0),
    nudger("down", 1, 0),
    nudger("right", 0, 1),
  ];
}
