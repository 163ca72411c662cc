import { words } from "../../shared/words.js";

export const t = words({
  title: ["Any past moment", "Libovolný okamžik hry"],
  played: ["Time played", "Odehráno"],
  record: ["Record {seq} of {last}", "Záznam {seq} z {last}"],
  slider: ["Record", "Záznam"],
  moment: ["Time played, or a record", "Odehraný čas, nebo záznam"],
  go: ["Go", "Přejít"],
  now: ["Now", "Teď"],
  noMoment: [
    "“{text}” is no moment of this contest. Give a time played so far, such as 47:30, or a record's number.",
    "„{text}“ není okamžik této soutěže. Zadejte už odehraný čas, třeba 47:30, nebo číslo záznamu.",
  ],
  standings: ["Standings then", "Tehdejší pořadí"],
  since: ["Since", "Od té doby"],
  rankNow: ["Rank now", "Pořadí teď"],
  boards: ["Sheets then", "Tehdejší herní plány"],
});
