// The standings, as far as the public may see them.

import { h } from "../shared/dom.js";
import { icon } from "../shared/icons.js";
import { formatNumber, words } from "../shared/words.js";

const t = words("home");

const AT_FIRST = 12;

/** Until `all` is asked for, only the leaders and the team `own` are listed. */
export function standingsCard({ standings, frozen }, { own, all, onAll }) {
  if (!standings)
    return h("section.card.board", h("h3", t("standings")), h("p.muted", t("secret")));
  const shown = standings.filter((row, index) => all || index < AT_FIRST || row.team === own);
  const best = Math.max(1, standings[0]?.score ?? 0);
  const line = ({ rank, team, name, score }) =>
    h(
      "tr",
      {
        class: team === own && "own",
        style: { "--share": `${Math.max(0, (100 * score) / best)}%` },
      },
      h("td", rank ? `${rank}.` : "–"),
      h("th", { scope: "row" }, h("bdi", name), h("small.muted", ` #${team}`)),
      h("td", formatNumber(score)),
    );
  return h(
    "section.card.board",
    h("h3", t("standings")),
    frozen && h("p.note.wait", icon("pause"), t("frozen")),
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
      h("button", { onclick: onAll }, t("showAll", { count: standings.length })),
  );
}
