// A team's sheets and what each part of them scores, from its explanation.

import { model } from "/static/chief/model.js";
import { scorePart } from "/static/chief/score.js";
import { h } from "/static/shared/dom.js";
import { formatNumber, words } from "/static/shared/words.js";
import { pieceShape, sheetGrid } from "../grid.js";

const t = words("chief.team");

/** The cells of the draw `chosen` stand out. With `onChoose`, a cell leads to its draw. */
export function boards(explanation, { chosen, onChoose } = {}) {
  const { sheets, pieces } = explanation;
  const used = sheets.filter((sheet) => sheet.score > 0 || sheet.adopted);
  const blank = sheets.filter((sheet) => !used.includes(sheet)).map(({ sheet }) => sheet);
  const piece = (problem) => h("li", pieceShape(model.setup.problems[problem - 1].piece), problem);
  return [
    h(
      "div.boards",
      used.map((sheet) => board(sheet, chosen, onChoose)),
    ),
    blank.length > 0 && h("p.muted", t("blank", { sheets: blank.join(", ") })),
    pieces.length > 0 && [h("h3", t("pieces")), h("ul.pieces", pieces.map(piece))],
  ];
}

function board({ sheet, score, grid, adopted, parts, cells, draws }, chosen, onChoose) {
  const cellProps = (row, column) => {
    const draw = draws.find(({ seq }) => seq === cells[row - 1][column - 1]);
    return draw && { title: `${draw.clock} ${draw.text}`, onclick: () => onChoose?.(draw.seq) };
  };
  const fresh = cells.flatMap((seqs, r) =>
    seqs.flatMap((seq, c) => (seq === chosen ? [[r + 1, c + 1]] : [])),
  );
  return h(
    "figure",
    h(
      "figcaption",
      h("span", t("sheet", { sheet })),
      adopted && h("span.badge", t("adopted")),
      h("span", formatNumber(score)),
    ),
    sheetGrid(grid, { marks: { fresh }, cellProps, role: "img", "aria-label": grid.join(" ") }),
    h(
      "ul.parts",
      parts.map(({ text, points }) => scorePart(text, formatNumber(points))),
    ),
  );
}
