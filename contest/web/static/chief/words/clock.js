import { words } from "../../shared/words.js";

export const t = words({
  start_clock: ["Start", "Odstartovat"],
  pause_clock: ["Pause", "Pozastavit"],
  resume_clock: ["Resume", "Pokračovat"],
  extend: ["Change the time", "Změnit čas"],
  extendHelp: [
    "5 adds five minutes, 0:30 half a minute, and -2 takes two away.",
    "5 přidá pět minut, 0:30 půl minuty a -2 dvě minuty ubere.",
  ],
  extendEnds: ["This ends play at once.", "Tím hra ihned skončí."],
  extendReopens: [
    "Play starts again for {time}. Desks reopen and last visits are forgotten.",
    "Hra se znovu rozběhne na {time}. Stoly se otevřou a poslední návštěvy se počítají znovu.",
  ],
  left: ["Time left after this: {time}", "Potom bude zbývat {time}"],
  end: ["End play", "Ukončit hru"],
  endHelp: [
    "{time} is still left. Queues close at once, and teams in them get one last visit.",
    "Zbývá ještě {time}. Fronty se ihned uzavřou a týmy v nich přijdou naposledy na řadu.",
  ],
  closeAll: ["Close all desks", "Zavřít všechny stoly"],
  closeOne: ["Close the desk: {desk}", "Zavřít stůl: {desk}"],
  closeHelp: [
    "Teams that still wait there lose their last visit. Entries made offline still arrive.",
    "Týmy, které tam ještě čekají, přijdou o poslední návštěvu. Záznamy pořízené bez spojení ještě dorazí.",
  ],
  finalise: ["Finalise", "Potvrdit výsledky"],
  finaliseHelp: [
    "After this nothing can be entered or corrected, unless you reopen the contest.",
    "Potom už nepůjde nic zapsat ani opravit, dokud soutěž znovu neotevřete.",
  ],
  reviewOpen: [
    "The review list has {count} {count|item|items}.",
    "K prověření {count|zbývá|zbývají|zbývá} {count} {count|položka|položky|položek}.",
  ],
  desksTroubled: [
    "These desks may hold entries that would never be counted:",
    "Tyto stoly mohou mít záznamy, které by se už nezapočítaly:",
  ],
  reopen: ["Reopen", "Znovu otevřít"],
  reopenHelp: [
    "Corrections are possible again, and the prize-giving starts afresh.",
    "Půjde znovu opravovat a vyhlášení začne od začátku.",
  ],
});
