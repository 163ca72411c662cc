// The prize-giving: the place that was revealed last, and the winners' boards filling in.

import { GAMES } from "../games/hall.js";
import { h } from "../shared/dom.js";
import { icon } from "../shared/icons.js";
import { formatNumber, words } from "../shared/words.js";
import { remarkOn, titled } from "./rows.js";
import { pageNumber, standingRow } from "./standings.js";

const t = words("hall");

const FILLING_MS = 12_000;
const SLOWEST_MOVE_MS = 600;
const TEAMS_IN_SPOTLIGHT = 4;
const TIED_ON_A_PAGE = 24;
const TIED_IN_TWO_COLUMNS = 12;
const EARLIER_TEAMS = 3;

export function curtain(view = {}) {
  const whose = titled("", view);
  return h("section.curtain", icon("flag"), h("h2", t("prizeGiving")), h("p", whose || t("soon")));
}

const tiedStyle = (teams) => ({
  "--teams": teams,
  "--across": teams > TIED_IN_TWO_COLUMNS ? 3 : 2,
});

export class Reveal {
  constructor(pager, onChange) {
    this.pager = pager;
    this.onChange = onChange;
    this.view = null;
  }

  /** The same step may be sent again, which must not start the boards afresh. */
  set(view) {
    const isNew = JSON.stringify(view) !== JSON.stringify(this.view);
    this.view = view;
    if (!isNew) return;
    this.pager.reset();
    this.movesShown = 0;
    clearInterval(this.timer);
    const moves = Math.max(0, ...(view?.places ?? []).map((place) => place.moves?.length ?? 0));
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

  screen(game) {
    const { places } = this.view;
    if (!places.length) return curtain(this.view);
    const { rank } = places[0];
    const latest = places.filter((place) => place.rank === rank);
    const shown = this.pager.cut(latest, TIED_ON_A_PAGE);
    const earlier = places.slice(latest.length, latest.length + EARLIER_TEAMS);
    const whose = titled("", this.view);
    return h(
      "section.reveal",
      { "data-key": `${rank} ${whose}`, "data-rank": rank },
      h(
        "header",
        { role: "status" },
        h("h2", t("place", { rank })),
        whose && h("p.whose", whose),
        latest.length > 1 && h("p", t("shared", { count: latest.length })),
        pageNumber(this.pager),
      ),
      latest.length > TEAMS_IN_SPOTLIGHT
        ? h("ol.tied", { style: tiedStyle(shown.length) }, shown.map(standingRow))
        : h(
            "div.spotlight",
            { style: { "--teams": shown.length } },
            shown.map((place) => this.winner(place, GAMES[game])),
          ),
      h("ol.earlier", earlier.map(standingRow)),
    );
  }

  winner(place, game) {
    const { team, name, school, score, moves = [] } = place;
    const hasBoard = moves.length > 0;
    const made = moves.slice(0, this.movesShown);
    const filling = hasBoard && this.movesShown <= moves.length;
    const shownScore = filling ? (made[made.length - 1]?.score ?? 0) : score;
    return h(
      "article.winner",
      { "data-key": team, class: [filling && "filling", hasBoard && "with-board"] },
      h(
        "header",
        h("h3.fit", h("bdi", name)),
        school && h("p.school.fit", h("bdi", school)),
        h(
          "p.total",
          h("strong", formatNumber(shownScore)),
          " ",
          t("points", { score: shownScore }),
        ),
        remarkOn(place) && h("p.remark", remarkOn(place)),
      ),
      hasBoard && game.fillingBoard(moves, made, filling),
    );
  }
}
