import { words } from "../../shared/words.js";

export const t = words({
  title: ["Prize-giving", "Vyhlášení výsledků"],
  help: [
    "The hall display reveals the places from last to first, one step at a time.",
    "Projekce v sále odkrývá pořadí po krocích od posledního místa k prvnímu.",
  ],
  openHall: ["Open the hall display", "Otevřít projekci"],
  notFinal: [
    "Finalise the contest first. Hidden or frozen standings stay off the hall display until you reveal them.",
    "Nejdřív potvrďte výsledky. Skryté ani zmrazené pořadí se na projekci neobjeví, dokud ho neodkryjete.",
  ],
  begin: ["Begin", "Zahájit"],
  reveal: ["Reveal place {rank}", "Odkrýt {rank}. místo"],
  showTable: ["Show the whole standings", "Ukázat celé pořadí"],
  back: ["Back", "Zpět"],
  keys: [
    "From these buttons, the arrow keys or a presenter's clicker step too.",
    "Po kliknutí na tlačítko fungují i šipky a prezentační ovladač.",
  ],
  top: ["Places to keep secret", "Kolik míst nechat skrytých"],
  jump: ["Jump to the top", "Přeskočit k nejlepším"],
  skip: ["Skip the ceremony", "Vynechat vyhlášení"],
  spoils: [
    "The hall sees every place at once, the winners too.",
    "Sál uvidí naráz všechna místa včetně vítězů.",
  ],
  cancel: ["Cancel", "Zpět"],
  hide: ["Hide everything again", "Znovu vše skrýt"],
  onScreen: ["On the screen", "Na projekci"],
  comesNext: ["Next (only you see this)", "Následuje (vidíte jen vy)"],
  place: ["Place {rank}", "{rank}. místo"],
  andMore: ["and {count} more", "a další ({count})"],
  table: ["The whole standings", "Celé pořadí"],
  notBegun: ["The prize-giving has not begun.", "Vyhlášení ještě nezačalo."],
  curtain: ["The title, and no place yet.", "Úvodní obrazovka, zatím bez pořadí."],
});
