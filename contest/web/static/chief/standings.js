// A table of standings that can be searched, for the present or for a past moment.

import { h } from "../shared/dom.js";
import { formatNumber, words } from "../shared/words.js";
import { redraw } from "./model.js";
import { button, plain, rankText, table, teamLink } from "./widgets.js";

const t = words("chief.shell");

const AT_FIRST = 50;

export class StandingsTable {
  constructor() {
    this.search = "";
    this.limit = AT_FIRST;
  }

  set(changes) {
    Object.assign(this, changes);
    redraw();
  }

  /** `more` adds columns, as `{heading: cell(row)}`. */
  show(standings, more = {}) {
    const search = plain(this.search.trim().replace(/^#/, ""));
    const found = standings.filter(
      ({ team, name }) => !search || String(team) === search || plain(name).includes(search),
    );
    const line = (row) =>
      h(
        "tr",
        { "data-key": row.team },
        h("td", rankText(row.rank)),
        h("td", teamLink(row.team, row.name)),
        h("td", formatNumber(row.score)),
        Object.values(more).map((cell) => h("td", cell(row))),
      );
    const headings = [t("rank"), t("team"), t("score"), ...Object.keys(more)];
    return [
      h("input", {
        type: "search",
        value: this.search,
        placeholder: t("findTeam"),
        "aria-label": t("findTeam"),
        oninput: (event) => this.set({ search: event.target.value }),
      }),
      table(headings, found.slice(0, this.limit).map(line), { class: "standings" }),
      found.length > this.limit &&
        button(t("showAll", { count: found.length }), () => this.set({ limit: Infinity })),
    ];
  }
}
