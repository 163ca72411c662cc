import { words } from "../../shared/words.js";

export const t = words({
  title: ["Make a document", "Vytvořit dokument"],
  make: ["Make it", "Vytvořit"],
  made: ["From the last hour", "Z poslední hodiny"],
  none: ["Nothing yet.", "Zatím nic."],
  pack: ["Print pack", "Podklady k tisku"],
  results: ["Results", "Výsledková listina"],
  diplomas: ["Diplomas", "Diplomy"],
  "take-home": ["Take-home pages", "Listy pro týmy na památku"],
  statistics: ["Problem statistics", "Statistiky příkladů"],
  cards: ["Team cards", "Hrací listy"],
  pieces: ["Pieces", "Kostky"],
  sheets: ["Sheets", "Herní plány"],
  slips: ["Problem slips", "Zadání příkladů"],
  answers: ["Answer lists", "Výsledky pro opravovatele"],
  desks: ["Desk cards", "Kartičky stolů"],
  rules: ["Rules", "Pravidla"],
  tallies: ["Paper tallies", "Náhradní záznamové archy"],
  noPages: ["Tick at least one kind of page.", "Zaškrtněte aspoň jeden druh stránek."],
  provisional: [
    "The contest is not final, so this will be provisional.",
    "Výsledky ještě nejsou potvrzené, dokument bude předběžný.",
  ],
  queued: ["Waiting", "Čeká"],
  running: ["Being made", "Vytváří se"],
  failed: ["Failed", "Nezdařilo se"],
  download: ["Download", "Stáhnout"],
  noWorker: [
    "No worker is running to make it. Start one, or use the command line, which needs none.",
    "Neběží proces, který dokumenty vytváří. Spusťte ho, nebo použijte příkazovou řádku.",
  ],
});
