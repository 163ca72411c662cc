// One page of the standings.

import { h } from "../shared/dom.js";
import { icon } from "../shared/icons.js";
import { formatNumber, words } from "../shared/words.js";

const t = words("hall");

export function standingsPage(rows, pager, heading, perPage) {
  const shown = pager.cut(rows, perPage);
  const perColumn = Math.min(rows.length, perPage / 2);
  return h(
    "section.standings",
    { style: { "--rows": perColumn, "--room": perPage / 2 } },
    h("header", h("h2", heading), pageNumber(pager)),
    h("ol", { "data-key": pager.page }, shown.map(standingRow)),
  );
}

export function standingRow({ rank, team, name, score }) {
  return h(
    "li.row",
    { "data-team": team, class: rank && rank <= 3 && score > 0 && "podium" },
    h("span.rank", rank ? `${rank}.` : "–"),
    h("span.name", { style: { "--letters": name.length } }, name),
    h("span.number", `#${team}`),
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
