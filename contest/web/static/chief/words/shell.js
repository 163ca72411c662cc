import { words } from "../../shared/words.js";

export const ALARMS = {
  redis_unreachable: ["Redis does not answer", "Redis neodpovídá"],
  redis_full: ["Redis is full", "Redis je plný"],
  redis_unsafe: ["Redis may lose entries", "Redis může ztratit záznamy"],
  disk_full: ["The disk is full", "Disk je plný"],
  disk_low: ["The disk is nearly full", "Na disku dochází místo"],
  worker_down: ["No backups or documents", "Nevznikají zálohy ani dokumenty"],
  backup_failed: ["A backup failed", "Záloha se nezdařila"],
  log_broken: ["The log is damaged", "Záznamy soutěže jsou poškozené"],
  projections_differ: ["Live scores differ from the log", "Průběžné body nesouhlasí se záznamy"],
  history_changed: ["The log has lost records", "Některé záznamy se ztratily"],
};
export const alarmName = words(ALARMS);

export const t = words({
  title: ["Chief's console", "Pult hlavního organizátora"],
  tabs: ["Parts of the console", "Části pultu"],
  overviewTab: ["Overview", "Přehled"],
  teamTab: ["Team", "Tým"],
  desksTab: ["Desks", "Stoly"],
  paperTab: ["Paper check", "Kontrola plánů"],
  historyTab: ["History", "Historie"],
  plotsTab: ["Plots", "Grafy"],
  setupTab: ["Teams and problems", "Týmy a příklady"],
  documentsTab: ["Documents", "Dokumenty"],
  prizesTab: ["Prize-giving", "Vyhlášení"],
  loading: ["Loading…", "Načítání…"],
  unreachable: ["The server does not answer.", "Server neodpovídá."],
  logUnavailable: [
    "The server cannot reach its log.",
    "Server se nemůže dostat k záznamům soutěže.",
  ],
  stale: [
    "What you see may be out of date. The console keeps trying.",
    "Údaje nemusí být aktuální. Pult se dál zkouší připojit.",
  ],
  sendAgain: [
    "Send it again: it will not count twice.",
    "Odešlete to znovu: dvakrát se to nezapočítá.",
  ],
  team: ["Team", "Tým"],
  rank: ["Rank", "Pořadí"],
  score: ["Score", "Body"],
  chooseTeam: ["Choose a team", "Vyberte tým"],
  findTeam: ["Find a team by number or name", "Najít tým podle čísla nebo názvu"],
  showAll: ["Show all {count} teams", "Ukázat všech {count} týmů"],
});
