import { words } from "../../shared/words.js";

export const t = words({
  confirm: ["Confirm", "Potvrdit"],
  cancel: ["Cancel", "Zpět"],
  trying: ["Trying it out…", "Počítá se náhled…"],
  refused: ["This would be refused.", "Tohle by neprošlo."],
  dependents: ["They are records {seqs}.", "Jsou to záznamy {seqs}."],
  liftedBy: ["You may vouch: {vouches}.", "Můžete se zaručit: {vouches}."],
  moves: [
    "Preview: {count} {count|team moves|teams move}.",
    "Náhled: změna u {count} {count|týmu|týmů|týmů}.",
  ],
  nothingMoves: ["Preview: no score or rank changes.", "Náhled: body ani pořadí se nezmění."],
  handOver: ["The team gets problem {problem}.", "Tým dostane příklad {problem}."],
  newSheet: ["The team gets sheet {sheet}.", "Tým dostane herní plán {sheet}."],
  recorded: ["{title} – saved as record {seq}", "{title} – uloženo jako záznam {seq}"],
  team: ["Team", "Tým"],
  score: ["Score", "Body"],
  rank: ["Rank", "Pořadí"],
});
