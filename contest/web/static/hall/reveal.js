// The prize-giving: the latest place in the spotlight, and the winners' sheets filling in.

import { BLANK, cellsDiffering, sheetGrid } from "/static/games/sudoku-2012/grid.js";
import { h } from "../shared/dom.js";
import { icon } from "../shared/icons.js";
import { formatNumber, words } from "../shared/words.js";
import { pageNumber, standingRow } from "./standings.js";

const t = words("hall");

const FILLING_MS = 12_000;
const SLOWEST_MOVE_MS = 600;
const TEAMS_AT_ONCE = 4;
const EARLIER_PLACES = 3;

export class Reveal {
  constructor(pager, onChange) {
    this.pager = pager;
    this.onChange = onChange;
    this.view = null;
  }

  /** A reconnection sends the same step again, which must not start the sheets afresh. */
  set(view) {
    const isNew = JSON.stringify(view) !== JSON.stringify(this.view);
    this.view = view;
    if (!isNew) return;
    this.pager.rewind();
    this.movesShown = 0;
    clearInterval(this.timer);
    const moves = Math.max(0, ...view.places.map((place) => place.moves?.length ?? 0));
    if (!moves) return;
    const nextMove = () => {
      if (++this.movesShown > moves) clearInterval(this.timer);
      this.onChange();
    };
    this.timer = setInterval(nextMove, Math.min(SLOWEST_MOVE_MS, FILLING_MS / moves));
  }

  get hasBegun() {
    return Number.isInteger(this.view?.top);
  }

  screen() {
    const places = this.view?.places ?? [];
    if (!places.length) {
      return h("section.curtain", icon("flag"), h("h2", t("prizeGiving")), h("p", t("soon")));
    }
    const { rank } = places[0];
    const latest = places.filter((place) => place.rank === rank);
    const shown = this.pager.cut(latest, TEAMS_AT_ONCE);
    const earlier = places.slice(latest.length, latest.length + EARLIER_PLACES);
    return h(
      "section.reveal",
      { "data-key": rank, "data-rank": rank },
      h(
        "header",
        { role: "status" },
        h("h2", t("place", { rank })),
        latest.length > 1 && h("p", t("shared", { count: latest.length })),
        pageNumber(this.pager),
      ),
      h("div.spotlight", { style: { "--teams": shown.length } }, shown.map(this.team, this)),
      h("ol.earlier", earlier.map(standingRow)),
    );
  }

  team({ team, name, school, score, moves = [] }) {
    const made = moves.slice(0, this.movesShown);
    const filling = moves.length > 0 && this.movesShown <= moves.length;
    const shownScore = filling ? (made[made.length - 1]?.score ?? 0) : score;
    return h(
      "article.winner",
      { "data-key": team, class: [filling && "filling", moves.length > 0 && "with-sheets"] },
      h(
        "header",
        h("h3", name),
        school && h("p.school", school),
        h(
          "p.total",
          h("strong", formatNumber(shownScore)),
          " ",
          t("points", { score: shownScore }),
        ),
      ),
      moves.length > 0 && sheets(moves, made, filling),
    );
  }
}

function sheets(moves, made, filling) {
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
