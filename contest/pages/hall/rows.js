// Rows of the standings, for the hall display and the home page. The order and the ties are the server's.

import { language, words } from "../shared/words.js";

const t = words("hall");

/** Once the results are final, a team with no entry is shown no place. */
export function placed(standings, phase) {
  const unplaced = (row) => ({ ...row, rank: null, category_rank: null, absent: true });
  return standings.map((row) =>
    phase === "final" && row.took_part === false ? unplaced(row) : row,
  );
}

/** All teams, if the public may see them. Hidden standings come with the prize-giving's table. */
export function publicStandings({ standings, reveal, clock }) {
  const isWhole = reveal?.table && !reveal.category && !reveal.room && !reveal.site;
  const rows = standings ?? (isWhole && reveal.places);
  return rows ? placed(rows, clock.phase) : null;
}

/** The same order and ties, counted among these rows alone. */
function rankedAmong(rows) {
  const rankIn = (rivals, { rank }) =>
    rank && 1 + rivals.filter((rival) => rival.rank && rival.rank < rank).length;
  return rows.map((row) => {
    const category = rows.filter((rival) => rival.category === row.category);
    const inCategory = row.category_rank && rankIn(category, row);
    return { ...row, rank: rankIn(rows, row), category_rank: inCategory };
  });
}

/** Ranks are within the category, and within the rooms of `among`. A `room` only picks its teams. */
export function rowsOf(standings, { room, category, among }) {
  const ranked = among
    ? rankedAmong(standings.filter((row) => among.includes(row.room)))
    : standings;
  const rows = ranked.filter((row) => !room || row.room === room);
  if (!category) return rows;
  return rows
    .filter((row) => row.category === category)
    .map((row) => ({ ...row, rank: row.category_rank, category: "" }));
}

/** Why a team has no rank, or else its rank in its category. */
export function remarkOn({ disqualified, guest, absent, category, category_rank }) {
  if (disqualified) return t("disqualified");
  if (guest) return t("guest");
  if (absent) return t("absent");
  return category && category_rank ? t("inCategory", { rank: category_rank, category }) : "";
}

export function titled(title, { category, site, room }) {
  return [title, category, site, room].filter(Boolean).join(" · ");
}

/** In the language's order, with numbers by their value. */
export function categoriesOf(standings) {
  const names = new Set(standings.map((row) => row.category).filter(Boolean));
  return [...names].sort(new Intl.Collator(language(), { numeric: true }).compare);
}

/** The name that was meant, whatever its case: null if none was typed, undefined if none fits. */
export function findName(typed, names) {
  const plain = (name) => name.normalize().toLowerCase().replace(/\s/g, "");
  if (!typed) return null;
  return names.includes(typed) ? typed : names.find((name) => plain(name) === plain(typed));
}
