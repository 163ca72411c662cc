import { words } from "../shared/words.js";

export const t = words({
  connecting: ["Connecting…", "Připojování…"],
  stale: [
    "No connection for {time}. This screen may be out of date.",
    "Už {time} bez spojení. Údaje nemusí být aktuální.",
  ],
  timeLeft: ["Time left", "Zbývající čas"],
  readyHelp: ["We start soon", "Za chvíli začínáme"],
  pausedHelp: ["The clock is stopped", "Čas je zastavený"],
  last_callHelp: [
    "Queues are closed. If you are in one, you get one last visit.",
    "Fronty jsou uzavřené. Kdo v nich stojí, přijde ještě jednou na řadu.",
  ],
  closedHelp: ["Play is over. Thank you!", "Hra skončila. Děkujeme!"],
  standings: ["Standings", "Průběžné pořadí"],
  frozen: ["Standings are frozen until the results", "Pořadí je až do vyhlášení zmrazené"],
  results: ["Final standings", "Konečné pořadí"],
  page: ["Page {page} of {pages}", "Strana {page} z {pages}"],
  previous: ["Previous page", "Předchozí strana"],
  next: ["Next page", "Další strana"],
  hold: ["Hold this page", "Zůstat na této straně"],
  fullScreen: ["Full screen", "Celá obrazovka"],
  prizeGiving: ["Prize-giving", "Vyhlášení výsledků"],
  soon: [
    "The results are in. Please take your seats.",
    "Výsledky jsou sečtené. Prosíme, posaďte se.",
  ],
  place: ["Place {rank}", "{rank}. místo"],
  shared: ["shared by {count} teams", "dělí se o něj {count} {count|tým|týmy|týmů}"],
  points: ["{score|point|points}", "{score|bod|body|bodů}"],
  sheet: ["Sheet {sheet}", "Herní plán {sheet}"],
});
