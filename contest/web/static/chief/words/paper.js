import { words } from "../../shared/words.js";

export const t = words({
  title: ["Paper check", "Kontrola herních plánů"],
  team: ["Team", "Tým"],
  sheet: ["Sheet", "Herní plán"],
  noTeam: ["There is no such team", "Takový tým neexistuje"],
  onPaper: ["On paper", "Na papíře"],
  inLog: ["In the log", "V záznamech"],
  gridLabel: [
    "The sheet on paper, row {row}, column {column}",
    "Plán na papíře, řádek {row}, sloupec {column}",
  ],
  record: ["Record the check", "Zapsat kontrolu"],
  which: [
    "Give the team's and the sheet's number first.",
    "Nejdřív zadejte číslo týmu a herního plánu.",
  ],
  notTyped: [
    "That key was left out: a sheet has 81 cells, each a digit or a gap.",
    "Tato klávesa se nezapsala: plán má 81 políček, v každém je číslice, nebo nic.",
  ],
  notPasted: [
    "What was pasted is not nine rows of nine cells.",
    "Vložený text nemá devět řádků po devíti políčkách.",
  ],
  agrees: [
    "Team {team}, sheet {sheet}: the paper agrees.",
    "Tým {team}, plán {sheet}: papír souhlasí.",
  ],
  differs: [
    "Team {team}, sheet {sheet}: {count} {count|cell differs|cells differ}. Mend a typing slip and record again, or settle it.",
    "Tým {team}, plán {sheet}: liší se {count} {count|políčko|políčka|políček}. Opravte překlep a zapište znovu, nebo rozhodněte.",
  ],
  settled: ["Team {team}, sheet {sheet}: settled.", "Tým {team}, plán {sheet}: rozhodnuto."],
  about: ["team {team}, sheet {sheet}", "tým {team}, plán {sheet}"],
  adopt: ["Adopt the paper", "Převzít z papíru"],
  keep: ["Keep the log's", "Ponechat záznamy"],
  keyDigit: ["a digit", "číslice"],
  keyGap: ["an empty cell", "prázdné políčko"],
  keyEnter: ["next row; after the last, record", "další řádek, po posledním zapsat"],
  keySame: ["copy the log's sheet", "opsat plán ze záznamů"],
  keyRecord: ["record now", "zapsat hned"],
  keyTeam: ["another team", "jiný tým"],
});
