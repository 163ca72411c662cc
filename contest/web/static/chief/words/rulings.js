import { words } from "../../shared/words.js";

export const t = words({
  undo: ["Undo", "Zrušit"],
  undoHelp: [
    "The entry stops counting. It stays in the log, with your reason.",
    "Záznam přestane platit. V historii zůstane i s vaším důvodem.",
  ],
  amend: ["Amend", "Opravit"],
  amendHelp: [
    "The entry is replaced in one step. All other entries stand.",
    "Záznam se nahradí jedním krokem. Ostatní záznamy zůstanou v platnosti.",
  ],
  overrule: ["Overrule", "Dodatečně uznat"],
  overruleHelp: [
    "What was refused is accepted after all, as of now.",
    "Co bylo odmítnuto, se nyní přece jen přijme.",
  ],
  mark_reviewed: ["Mark as reviewed", "Označit za prověřené"],
  mark_reviewedHelp: [
    "The item leaves the review list, and the log stands as it is.",
    "Položka zmizí ze seznamu a záznamy zůstanou, jak jsou.",
  ],
  adopt_paper: ["Adopt the paper", "Převzít z papíru"],
  adopt_paperHelp: [
    "The sheet is scored as on paper, and its draws can no longer be changed.",
    "Plán se oboduje podle papíru a jeho tahy už nepůjde měnit.",
  ],
  adjust_score: ["Adjust the score", "Upravit body"],
  adjust_scoreHelp: [
    "The points are added to what the sheets score.",
    "Body se přičtou k bodům z herních plánů.",
  ],
  disqualify: ["Disqualify", "Diskvalifikovat"],
  disqualifyHelp: [
    "The team is listed last, with no rank.",
    "Tým bude uveden na konci, bez pořadí.",
  ],
  reinstate: ["Reinstate", "Vrátit do soutěže"],
  reinstateHelp: [
    "The team is ranked again, with all its points.",
    "Tým se vrátí do pořadí se všemi svými body.",
  ],
  add_team: ["Add a team", "Přidat tým"],
  add_teamHelp: [
    "It gets its desks by its number. Print its papers under Documents.",
    "Stoly dostane podle svého čísla. Papíry mu vytisknete v Dokumentech.",
  ],
  rename_team: ["Rename", "Přejmenovat"],
  rename_teamHelp: ["The new name shows everywhere.", "Nový název se objeví všude."],
  withdraw_team: ["Withdraw", "Odhlásit"],
  withdraw_teamHelp: [
    "The team leaves the standings and every queue. It can be reinstated.",
    "Tým zmizí z pořadí i ze všech front. Lze ho vrátit.",
  ],
  move_teams: ["Move teams", "Přesunout týmy"],
  move_teamsHelp: [
    "From now on this swapper or drawer serves them. Tell the teams.",
    "Od této chvíle je obsluhuje vybraný měnič nebo kreslič. Řekněte jim to.",
  ],
  move_problems: ["Move problems", "Přesunout příklady"],
  move_problemsHelp: [
    "From now on this checker checks them, and sees their answers.",
    "Od této chvíle je opravuje vybraný opravovatel a vidí jejich výsledky.",
  ],
  correct_answer: ["Correct the answer", "Opravit výsledek"],
  correct_answerHelp: [
    "The checker sees the new answer at once. Earlier verdicts stand until you amend them.",
    "Opravovatel uvidí nový výsledek hned. Dřívější hodnocení platí, dokud je neopravíte.",
  ],
  replace_key: ["Replace the key", "Vyměnit klíč"],
  replace_keyHelp: [
    "The old link and the printed desk card stop working at once. You then get the new QR code.",
    "Starý odkaz i vytištěná kartička ihned přestanou platit. Potom se ukáže nový QR kód.",
  ],
  check_answer: ["Check", "Kontrola odpovědi"],
  swap_problem: ["Swap", "Výměna"],
  issue_sheet: ["New sheet", "Nový plán"],
  draw_piece: ["Draw", "Tah"],
  enterHelp: [
    "You act at the team's desk, under that desk's rules.",
    "Zapisujete za stůl tohoto týmu a podle jeho pravidel.",
  ],
  placingHelp: [
    "Click the cell for the piece's top-left corner. Row or column 0 and less overhang.",
    "Klikněte na políčko pro levý horní roh kostky. S řádkem či sloupcem 0 a méně kostka přečnívá.",
  ],
  right: ["Right", "Správně"],
  wrong: ["Wrong", "Špatně"],
  solved: ["Solved", "Vyřešený"],
  givenUp: ["Given up", "Vzdaný"],
});
