// The two ways to settle a difference between a sheet and the log.

import { Fetched } from "/static/chief/fetched.js";
import { model } from "/static/chief/model.js";
import { controlsOf, flag, reason } from "/static/chief/rulings/fields.js";
import { rule } from "/static/chief/rulings/simple.js";
import { button } from "/static/chief/widgets.js";
import { h } from "/static/shared/dom.js";
import { words } from "/static/shared/words.js";
import { cellsDiffering, pieceShape, sheetGrid } from "../grid.js";

const t = words("chief.paper");

const timeline = new Fetched(Infinity);
const board = new Fetched(1000);

const teamView = (team) => board.at(`/teams/${team}`).value;

export function reviewActions({ kind, seq, team, sheet }) {
  if (kind !== "paper_difference") return null;
  const checked = () => {
    const { value } = timeline.at(`/teams/${team}/timeline?sheet=${sheet}&until=${seq}`);
    return value?.lines.find((line) => line.seq === seq)?.command.grid;
  };
  return [adoptButton({ team, sheet }, checked), keepButton({ seq, team, sheet }, checked)];
}

/** `onPaper()` gives the grid to adopt, once it is known. It is the one that the dialog shows. */
export function adoptButton({ team, sheet }, onPaper, onDone) {
  const ticked = {};
  const undrawn = () => teamView(team)?.pieces ?? [];
  const ruling = (values) => {
    const [grid, problems] = [onPaper(), undrawn().filter((problem) => ticked[problem])];
    return grid && { type: "adopt_sheet", team, sheet, grid, problems, ...values };
  };
  const box = (problem) =>
    flag(problem, [pieceShape(model.setup.problems[problem - 1].piece), t("piece", { problem })]);
  const more = () => bothGrids(team, sheet, onPaper());
  const pinned = () =>
    undrawn().length > 0 && [
      h("p", t("whichPieces")),
      h("div.actions.ticks", controlsOf(undrawn().map(box), ticked)),
    ];
  const options = {
    about: t("about", { team, sheet }),
    fields: [reason()],
    ruling,
    more,
    pinned,
    onDone,
  };
  return button(`${t("adopt")}…`, () => rule("adopt_sheet", {}, options));
}

/** `seq` is that of the paper check. */
export function keepButton({ seq, team, sheet }, onPaper, onDone) {
  const title = `${t("keep")}: ${t("about", { team, sheet })}`;
  const options = { title, more: () => bothGrids(team, sheet, onPaper()), onDone };
  return button(`${t("keep")}…`, () => rule("review_items", { seqs: [seq] }, options));
}

function bothGrids(team, sheet, onPaper) {
  const inLog = teamView(team)?.sheets.find((each) => each.sheet === sheet)?.grid;
  if (!onPaper || !inLog) return null;
  const marks = { conflict: cellsDiffering(onPaper, inLog) };
  const figure = (word, rows) => h("figure", h("figcaption", t(word)), sheetGrid(rows, { marks }));
  return h("div.placing", figure("onPaper", onPaper), figure("inLog", inLog));
}
