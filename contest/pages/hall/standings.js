// One page of the standings.

import { h } from "../shared/dom.js";
import { icon } from "../shared/icons.js";
import { formatNumber, words } from "../shared/words.js";
import { remarkOn } from "./rows.js";

const t = words("hall");

/** Columns of `mostRows`, or a longer one on an upright screen. */
export function standingsPage(rows, pager, heading, mostRows, columns = 2) {
  const isUpright = innerHeight >= innerWidth;
  const perColumn = isUpright ? mostRows + 2 : mostRows;
  const shown = pager.cut(rows, isUpright ? perColumn : columns * perColumn);
  return h(
    "section.standings",
    { style: { "--most-rows": perColumn } },
    h("header", h("h2", heading), pageNumber(pager)),
    h("ol", { "data-key": pager.page }, shown.map(standingRow)),
  );
}

export function standingRow(row) {
  const { rank, team, name, score } = row;
  const details = [`#${team}`, remarkOn(row)].filter(Boolean).join(" · ");
  return h(
    "li.row",
    { "data-team": team, class: rank && rank <= 3 && score > 0 && "podium" },
    h("span.rank", rank ? `${rank}.` : "–"),
    h("div.who", h("p.name.fit", h("bdi", name)), h("p.details.fit", h("span", details))),
    h("span.score", formatNumber(score)),
  );
}

export function pageNumber(pager) {
  const { page, pages, held } = pager;
  const button = (name, label, onclick, more) =>
    h("button.quiet", { "aria-label": t(label), onclick, ...more }, icon(name));
  return (
    pages > 1 &&
    h(
      "nav.pages",
      button("left", "previous", () => pager.turn(-1)),
      h("span", t("page", { page: page + 1, pages })),
      button("right", "next", () => pager.turn(1)),
      button(held ? "play" : "pause", "hold", () => pager.toggleHold(), { "aria-pressed": held }),
    )
  );
}
