import { words } from "../../shared/words.js";

export const t = words({
  standings: ["Standings", "Pořadí"],
  hidden: ["Hidden from the public", "Veřejnost pořadí nevidí"],
  live: ["The public sees these", "Veřejnost pořadí vidí"],
  frozen: ["Frozen for the public, live for you", "Pro veřejnost zmrazené, pro vás aktuální"],
  desks: ["Desks", "Stoly"],
  allConnected: [
    "Every desk is connected and holds nothing.",
    "Všechny stoly jsou připojené a mají vše odeslané.",
  ],
  allDesks: ["All desks", "Všechny stoly"],
  more: ["and {left} more", "a další ({left})"],
  review: ["Review list", "K prověření"],
  noReview: ["Nothing to review.", "Není co prověřovat."],
  unconfirmed: [
    "Problem {problem} counts as solved, with no correct check",
    "Příklad {problem} se počítá jako vyřešený, ale chybí jeho kontrola",
  ],
  late_entry: [
    "Record {seq} was entered late, after the end",
    "Záznam {seq} dorazil dodatečně až po konci hry",
  ],
  late_refusal: [
    "Record {seq} was entered late and refused",
    "Dodatečný záznam {seq} byl odmítnut",
  ],
  late_amendment: [
    "Record {seq} is a desk's amendment after its two minutes",
    "Záznam {seq} je oprava, kterou stůl provedl po více než dvou minutách",
  ],
  paper_difference: ["Sheet {sheet} differs on paper", "Herní plán {sheet} se na papíře liší"],
  confirm: ["Enter the check…", "Zapsat kontrolu…"],
  alerts: ["Alerts", "Upozornění"],
  noAlerts: ["No sign of a wrong answer key.", "Nic nenasvědčuje chybě ve výsledcích příkladů."],
  teams: ["{count} {count|team|teams}", "{count} {count|tým|týmy|týmů}"],
});
