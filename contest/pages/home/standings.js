// The standings, as far as the public may see them.

import { categoriesOf, publicStandings, remarkOn, rowsOf } from "../hall/rows.js";
import { h } from "../shared/dom.js";
import { icon } from "../shared/icons.js";
import { formatNumber, words } from "../shared/words.js";

const t = words("home");

const AT_FIRST = 12;

/** Until `all` is asked for, only the leaders and the team `own` are listed. */
export function standingsCard(hall, { own, all, category, choose }) {
  const everyone = publicStandings(hall);
  if (!everyone) return h("section.card.board", h("h3", t("standings")), h("p.muted", t("secret")));
  const categories = categoriesOf(everyone);
  const current = categories.includes(category) ? category : null;
  const standings = rowsOf(everyone, { category: current });
  const tab = (name) =>
    h(
      "button",
      { "aria-pressed": name === current, onclick: () => choose({ category: name }) },
      name ?? t("allCategories"),
    );
  const shown = standings.filter((row, index) => all || index < AT_FIRST || row.team === own);
  const best = Math.max(1, standings[0]?.score ?? 0);
  const line = ({ rank, team, name, score, ...more }) =>
    h(
      "tr",
      {
        class: team === own && "own",
        style: { "--share": `${Math.max(0, (100 * score) / best)}%` },
      },
      h("td", rank ? `${rank}.` : "–"),
      h(
        "th",
        { scope: "row" },
        h("bdi", name),
        h("small.muted", [`#${team}`, remarkOn(more)].filter(Boolean).join(" · ")),
      ),
      h("td", formatNumber(score)),
    );
  return h(
    "section.card.board",
    h("h3", t("standings")),
    hall.frozen && h("p.note.wait", icon("pause"), t("frozen")),
    categories.length > 1 && h("nav.categories", [null, ...categories].map(tab)),
    h(
      "table",
      h(
        "thead.unseen",
        h(
          "tr",
          ["rank", "team", "score"].map((word) => h("th", t(word))),
        ),
      ),
      h("tbody", shown.map(line)),
    ),
    shown.length < standings.length &&
      h(
        "button",
        { onclick: () => choose({ all: true }) },
        t("showAll", { count: standings.length }),
      ),
  );
}
