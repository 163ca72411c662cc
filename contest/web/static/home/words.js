import { words } from "../shared/words.js";

export const t = words({
  tagline: ["A maths contest on paper, counted live", "Matematická soutěž na papíře, sečtená živě"],
  unreachable: [
    "The server does not answer. Trying again…",
    "Server neodpovídá. Zkoušíme to znovu…",
  ],
  none: ["There is no contest here yet", "Zatím tu není žádná soutěž"],
  noneHelp: ["The organiser makes one with", "Organizátor ji založí příkazem"],
  others: ["All contests on this server", "Všechny soutěže na tomto serveru"],
  demo: ["Demo with sample teams", "Ukázka se vzorovými týmy"],
  hall: ["Hall display", "Projekce do sálu"],
  hallHelp: ["The countdown, for a projector.", "Odpočet pro projektor."],
  console: ["Chief's console", "Pult hlavního organizátora"],
  consoleHelp: ["Clock, disputes, plots and prizes.", "Čas, spory, grafy a vyhlášení."],
  keyed: ["Desks and the chief's console", "Stoly a pult hlavního organizátora"],
  keyedHelp: [
    "Scan the QR code on your desk card, or type your key here.",
    "Načtěte QR kód z kartičky svého stolu, nebo sem napište svůj klíč.",
  ],
  key: ["Key", "Klíč"],
  open: ["Open", "Otevřít"],
  standings: ["Standings", "Pořadí"],
  frozen: ["Frozen until the results", "Zmrazeno až do vyhlášení"],
  secret: ["The standings are announced in the hall.", "Pořadí se dozvíte při vyhlášení v sále."],
  showAll: ["Show all {count} teams", "Ukázat všech {count} týmů"],
  rank: ["Rank", "Pořadí"],
  team: ["Team", "Tým"],
  score: ["Score", "Body"],
  work: ["Work a desk yourself", "Vyzkoušejte si práci u stolu"],
  workHelp: [
    "Team {team}, {name}, is yours. Walk it round the hall and watch its score.",
    "Tým {team}, {name}, je váš. Projděte s ním sál a sledujte jeho body.",
  ],
  over: [
    "Play is over. To go on, add time in the console (reopen the contest first if it is final).",
    "Hra skončila. Chcete-li pokračovat, přidejte na pultu čas (ukončenou soutěž nejdřív znovu otevřete).",
  ],
  checker: [
    "Enter team {team} and problem {problem}, and mark the answer as right. That earns a piece.",
    "Zadejte tým {team} a příklad {problem} a uznejte odpověď. Tým tím získá kostku.",
  ],
  swapper: [
    "Enter team {team} and swap a solved problem. The desk says which slip to hand over.",
    "Zadejte tým {team} a vyměňte vyřešený příklad. Stůl ukáže, které zadání vydat.",
  ],
  drawer: [
    "Enter team {team}, tap a piece, tap a cell and confirm. Try a fourth draw in a row!",
    "Zadejte tým {team}, klepněte na kostku, pak na políčko a potvrďte. Zkuste i čtvrtý tah v řadě!",
  ],
  allDesks: ["All desks", "Všechny stoly"],
});
