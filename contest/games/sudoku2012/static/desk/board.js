// The drawer's pictures: the earned pieces, the team's sheets, and the one being drawn on.

import { action } from "/static/desk/parts.js";
import { h, svg } from "/static/shared/dom.js";
import { icon } from "/static/shared/icons.js";
import { words } from "/static/shared/words.js";
import { isInside, pieceShape, placed, sheetGrid, turned, withSquares } from "../grid.js";

const t = words("desk");

/** The earned pieces, and a tile for typing the number of one that the phone has not heard of. */
export function pieceTray({ team, problem, station, form, online }, rotation) {
  const earned = team.solved.filter((n) => !team.moved.has(n));
  const numbers =
    problem && !earned.includes(problem.number) ? [problem.number, ...earned] : earned;
  const tile = (n) => {
    const chosen = n === problem?.number;
    const props = { "aria-label": t("pieceNumber", { n }), "aria-pressed": chosen, "data-key": n };
    const { piece, piece_corrected: isCorrected } = station.problems.get(n);
    const rows = turned(piece, chosen ? rotation : 0);
    const shape = pieceShape(rows.join("|"));
    return h(
      "button.tile",
      { ...props, class: rows.length > 2 && "tall", onclick: () => form.choose("problem", n) },
      h("b", n, isCorrected && icon("warning")),
      shape,
    );
  };
  return h(
    "div.tray",
    { "data-key": team.number },
    numbers.map(tile),
    !numbers.length && online && team.isKnown && h("p.muted", t("noPieces")),
    h("button.other-piece", { onclick: () => form.focus("problem") }, t("otherPiece")),
  );
}

/** `more` are further tabs: for issuing a sheet, or for the team's card. */
export function sheetTabs(sheets, shown, onChoose, ...more) {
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
  return h("div.tabs", h("div.sheet-tabs", sheets.map(tab)), more);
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

/** A row of the digits, and of whatever `more` may be picked. */
export function digitPicker(label, chosen, onPick, more = []) {
  const choice = (mark) => {
    const props = { "aria-pressed": mark === chosen, onclick: () => onPick(mark) };
    if (mark !== ".") return h("button", props, mark);
    return h("button", { ...props, "aria-label": t("emptyCell") }, icon("erase"));
  };
  return h(
    "div.digits",
    { role: "group", "aria-label": label },
    [..."123456789", ...more].map(choice),
  );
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
