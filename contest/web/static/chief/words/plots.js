import { words } from "../../shared/words.js";

export const t = words({
  scores: ["Scores over time", "Body v čase"],
  scoresHelp: [
    "The five leaders, the median, and a team of your choice.",
    "Pět nejlepších, medián a tým podle vašeho výběru.",
  ],
  median: ["Median", "Medián"],
  problems: ["Solves per problem", "Úspěšnost příkladů"],
  problem: ["Problem", "Příklad"],
  solved: ["Solved", "Vyřešeno"],
  givenUp: ["Given up", "Vzdáno"],
  wrongTries: ["Wrong tries", "Špatné pokusy"],
  tally: [
    "Problem {problem}: solved {solved}, given up {given_up}, wrong tries {wrong_tries}",
    "Příklad {problem}: vyřešeno {solved}, vzdáno {given_up}, špatné pokusy {wrong_tries}",
  ],
  asTable: ["As a table", "Jako tabulka"],
  load: ["Load per desk", "Vytížení stolů"],
  loadHelp: [
    "Checks, swaps, sheets and draws in steps of {step}. The tallest column is {high}.",
    "Kontroly, výměny, plány a tahy za každý úsek hry dlouhý {step}. Nejvyšší sloupec je {high}.",
  ],
  desk: ["Desk", "Stůl"],
  overTime: ["Over time", "Průběh"],
  sent: ["In all", "Celkem"],
  peak: ["Peak", "Špička"],
  refused: ["Refused", "Odmítnuto"],
});
