// A table of standings that can be searched, for the present or for a past moment.

import { h } from "../shared/dom.js";
import { formatNumber, words } from "../shared/words.js";
import { categories, update } from "./model.js";
import { controlsOf, oneOrAll, readFields, roomOrAll } from "./rulings/fields.js";
import { button, rankText, table, teamLink } from "./widgets.js";

const t = words("chief.shell");

const AT_FIRST = 50;

/** Folds case and accents, so that "zizaly" finds "Žížaly". */
const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

/** Why a row of the standings has no rank, if it has none. */
export function unrankedBadge({ guest, disqualified, absent }) {
  if (disqualified) return h("span.badge.bad", t("disqualified"));
  return (guest || absent) && h("span.badge", t(guest ? "guest" : "absent"));
}

export class StandingsTable {
  constructor() {
    Object.assign(this, { search: "", limit: AT_FIRST, filters: {} });
  }

  /** The place of a row: in the chosen category, or else in the whole contest. */
  rankOf(row) {
    return rankText(this.category ? row?.category_rank : row?.rank);
  }

  /** `more` adds columns, as `{heading: cell(row)}`. */
  show(standings, more = {}) {
    const filters = [...oneOrAll("category", categories()), ...roomOrAll()];
    const { category, room } = readFields(filters, this.filters).values;
    this.category = category;
    const search = folded(this.search.trim().replace(/^#/, ""));
    const found = standings
      .filter((row) => (!category || row.category === category) && (!room || row.room === room))
      .filter(({ team, name }) => String(team) === search || folded(name).includes(search));
    const headings = [t("rank"), t("team"), t("score"), ...Object.keys(more)];
    const lines = found.slice(0, this.limit).map((row) => this.line(row, more));
    return [
      h(
        "div.fields",
        h("input", {
          type: "search",
          value: this.search,
          placeholder: t("findTeam"),
          "aria-label": t("findTeam"),
          oninput: (event) => update(this, { search: event.target.value }),
        }),
        controlsOf(filters, this.filters),
      ),
      table(headings, lines, { class: "standings" }),
      found.length > this.limit &&
        button(t("showAll", { count: found.length }), () => update(this, { limit: Infinity })),
    ];
  }

  line(row, more) {
    const { category, category_rank: rank, room } = row;
    const place = category && (rank ? t("inCategory", { rank, category }) : category);
    const facts = [!this.category && place, room].filter(Boolean).join(" · ");
    return h(
      "tr",
      { "data-key": row.team },
      h("td", this.rankOf(row)),
      h("td", teamLink(row.team, row.name), " ", unrankedBadge(row), h("small.muted", facts)),
      h("td", formatNumber(row.score)),
      Object.values(more).map((cell) => h("td", cell(row))),
    );
  }
}
