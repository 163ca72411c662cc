// The two ways to settle a difference between a sheet and the log.

import { Fetched } from "/static/chief/fetched.js";
import { reason } from "/static/chief/rulings/fields.js";
import { rule } from "/static/chief/rulings/simple.js";
import { button } from "/static/chief/widgets.js";
import { h } from "/static/shared/dom.js";
import { words } from "/static/shared/words.js";
import { cellsDiffering, sheetGrid } from "../grid.js";

const t = words("chief.paper");

const timeline = new Fetched(Infinity);
const board = new Fetched(1000);

export const reviewActions = (item) => item.kind === "paper_difference" && settleButtons(item);

/** `seq` is that of the paper check. */
export function settleButtons({ seq, team, sheet }, onDone) {
  const about = t("about", { team, sheet });
  const more = () => bothGrids(seq, team, sheet);
  const adopt = () =>
    rule("adopt_paper", { team, sheet }, { about, more, onDone, fields: [reason()] });
  const keep = () =>
    rule("mark_reviewed", { seq }, { title: `${t("keep")}: ${about}`, more, onDone });
  return [button(`${t("adopt")}…`, adopt), button(`${t("keep")}…`, keep)];
}

function bothGrids(seq, team, sheet) {
  const lines = timeline.at(`/teams/${team}/timeline?sheet=${sheet}&until=${seq}`).value?.lines;
  const onPaper = lines?.find((line) => line.seq === seq)?.command.grid;
  const inLog = board.at(`/teams/${team}`).value?.sheets.find((each) => each.sheet === sheet)?.grid;
  if (!onPaper || !inLog) return null;
  const marks = { conflict: cellsDiffering(onPaper, inLog) };
  const figure = (word, rows) => h("figure", h("figcaption", t(word)), sheetGrid(rows, { marks }));
  return h("div.placing", figure("onPaper", onPaper), figure("inLog", inLog));
}
