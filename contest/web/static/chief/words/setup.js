import { words } from "../../shared/words.js";

export const t = words({
  teams: ["Teams", "Týmy"],
  teamsHelp: [
    "Open a team to rename or withdraw it.",
    "Přejmenovat nebo odhlásit tým můžete po jeho otevření.",
  ],
  team: ["Team", "Tým"],
  withdrawn: ["Withdrawn", "Odhlášen"],
  problems: ["Problems", "Příklady"],
  problem: ["No.", "Č."],
  problemNumber: ["problem {problem}", "příklad {problem}"],
  piece: ["Piece", "Kostka"],
  answer: ["Answer", "Výsledek"],
  showAnswers: ["Show the problems with their answers", "Ukázat příklady i s výsledky"],
  correct: ["Correct…", "Opravit…"],
});
