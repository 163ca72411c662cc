import { words } from "../../shared/words.js";

export const t = words({
  choose: [
    "Choose a team here, or click its name anywhere in the console.",
    "Vyberte tým zde, nebo kdekoli na pultu klikněte na jeho název.",
  ],
  rank: ["Rank", "Pořadí"],
  score: ["Score", "Body"],
  disqualified: ["This team is disqualified.", "Tento tým je diskvalifikovaný."],
  withdrawn: ["This team has withdrawn.", "Tento tým je odhlášený."],
  missing: ["Add a missing entry:", "Doplnit chybějící záznam:"],
  boards: ["Sheets and score", "Herní plány a body"],
  sheet: ["Sheet {sheet}", "Plán {sheet}"],
  adopted: ["From paper", "Z papíru"],
  blank: ["Blank sheets: {sheets}", "Prázdné plány: {sheets}"],
  total: ["Total", "Celkem"],
  pieces: ["Earned and not drawn", "Získané a nezakreslené kostky"],
  timeline: ["Timeline", "Průběh hry"],
  all: ["All", "Vše"],
  nothing: ["Nothing here.", "Nic tu není."],
  record: ["record {seq}", "záznam {seq}"],
  moment: ["Show this moment", "Ukázat tento okamžik"],
});
