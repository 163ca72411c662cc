"""The closed list of refusals, and their words in each language."""

from enum import StrEnum
from typing import NamedTuple


class Code(StrEnum):
    WRONG_DESK = "wrong_desk"
    UNKNOWN_TEAM = "unknown_team"
    UNKNOWN_PROBLEM = "unknown_problem"
    UNKNOWN_SHEET = "unknown_sheet"
    UNKNOWN_DESK = "unknown_desk"
    WRONG_PHASE = "wrong_phase"
    NOT_STARTED = "not_started"
    DESK_CLOSED = "desk_closed"
    CONTEST_FINAL = "contest_final"
    NOT_IN_HAND = "not_in_hand"
    ALREADY_SOLVED = "already_solved"
    NOT_SOLVED = "not_solved"
    GIVE_UP_LIMIT = "give_up_limit"
    NO_PROBLEMS_LEFT = "no_problems_left"
    ALREADY_HANDED = "already_handed"
    TOO_MANY_BLANK_SHEETS = "too_many_blank_sheets"
    ALREADY_DRAWN = "already_drawn"
    OFF_SHEET = "off_sheet"
    CELL_TAKEN = "cell_taken"
    DIGIT_REPEATS = "digit_repeats"
    JOKER_NEEDED = "joker_needed"
    ALREADY_QUEUED = "already_queued"
    NOT_QUEUED = "not_queued"
    MUST_REQUEUE = "must_requeue"
    NOT_YOUR_TURN = "not_your_turn"
    QUEUE_CLOSED = "queue_closed"
    NOT_UNDOABLE = "not_undoable"
    ALREADY_UNDONE = "already_undone"
    ASK_THE_CHIEF = "ask_the_chief"
    HAS_DEPENDENTS = "has_dependents"
    NOT_OVERRULABLE = "not_overrulable"
    ALREADY_OVERRULED = "already_overruled"
    NO_PAPER_CHECK = "no_paper_check"
    SHEET_ADOPTED = "sheet_adopted"
    NOT_IN_REVIEW = "not_in_review"
    REVIEW_OPEN = "review_open"
    TEAM_EXISTS = "team_exists"
    TOO_MANY_TEAMS = "too_many_teams"
    TEAM_WITHDRAWN = "team_withdrawn"
    ID_REUSED = "id_reused"


class Words(NamedTuple):
    en: str
    cs: str


WORDS = {
    Code.WRONG_DESK: Words("This belongs to another desk.", "Tohle patří k jinému stolu."),
    Code.UNKNOWN_TEAM: Words("There is no such team.", "Takový tým neexistuje."),
    Code.UNKNOWN_PROBLEM: Words("There is no such problem.", "Takový příklad neexistuje."),
    Code.UNKNOWN_SHEET: Words("The team has no such sheet.", "Tým takový herní plán nemá."),
    Code.UNKNOWN_DESK: Words("There is no such desk.", "Takový stůl neexistuje."),
    Code.WRONG_PHASE: Words(
        "That cannot be done in this phase of the contest.", "V této fázi soutěže to nejde."
    ),
    Code.NOT_STARTED: Words("Play has not started yet.", "Hra ještě nezačala."),
    Code.DESK_CLOSED: Words("This desk is closed.", "Tento stůl je už zavřený."),
    Code.CONTEST_FINAL: Words("The results are final.", "Výsledky jsou konečné."),
    Code.NOT_IN_HAND: Words(
        "The team does not hold this problem.", "Tým tento příklad nemá v ruce."
    ),
    Code.ALREADY_SOLVED: Words("This problem is already solved.", "Tento příklad už je vyřešený."),
    Code.NOT_SOLVED: Words(
        "This problem is not solved: see the checker first.",
        "Příklad není vyřešený: nejdřív k opravovateli.",
    ),
    Code.GIVE_UP_LIMIT: Words(
        "The team has no give-ups left.", "Tým už nemůže vzdát další příklad."
    ),
    Code.NO_PROBLEMS_LEFT: Words(
        "No problem is left to hand out: keep this one.", "Další příklad už není: tento si nechte."
    ),
    Code.ALREADY_HANDED: Words(
        "The team has already been handed that problem.", "Ten příklad už tým dostal."
    ),
    Code.TOO_MANY_BLANK_SHEETS: Words(
        "Use the blank sheets first.", "Nejdřív použijte prázdné herní plány."
    ),
    Code.ALREADY_DRAWN: Words("This piece is already drawn.", "Tato kostka už je zakreslená."),
    Code.OFF_SHEET: Words(
        "At least one square must be on the sheet.", "Aspoň jeden čtvereček musí být na plánu."
    ),
    Code.CELL_TAKEN: Words("A cell is already filled.", "Políčko už je obsazené."),
    Code.DIGIT_REPEATS: Words(
        "A digit would repeat in a row, column or box.",
        "Číslice by se opakovala v řádku, sloupci nebo čtverci.",
    ),
    Code.JOKER_NEEDED: Words("Choose a digit for the joker.", "Vyberte číslici pro žolíka."),
    Code.ALREADY_QUEUED: Words("The team is already in this queue.", "Tým už v této frontě stojí."),
    Code.NOT_QUEUED: Words("The team is not in this queue.", "Tým v této frontě nestojí."),
    Code.MUST_REQUEUE: Words(
        "The turn is spent: back of the queue.", "Tahy jsou vyčerpané: zpátky na konec fronty."
    ),
    Code.NOT_YOUR_TURN: Words(
        "Another team is first: wait in the queue.", "Na řadě je jiný tým: počkejte ve frontě."
    ),
    Code.QUEUE_CLOSED: Words(
        "Time is up: the queue is closed.", "Čas vypršel: fronta je uzavřená."
    ),
    Code.NOT_UNDOABLE: Words(
        "That record is not an entry that can be changed this way.",
        "Tento záznam takto změnit nelze.",
    ),
    Code.ALREADY_UNDONE: Words(
        "That entry has already been undone or amended.", "Tento záznam už byl zrušen nebo opraven."
    ),
    Code.ASK_THE_CHIEF: Words(
        "Only the chief can change that entry.", "Tento záznam může změnit jen hlavní organizátor."
    ),
    Code.HAS_DEPENDENTS: Words(
        "Other entries rest on this one.", "Na tomto záznamu závisejí další."
    ),
    Code.NOT_OVERRULABLE: Words(
        "Only a refused check, swap, sheet issue or draw can be overruled.",
        "Uznat lze jen odmítnutou kontrolu, výměnu, vydání plánu nebo tah.",
    ),
    Code.ALREADY_OVERRULED: Words(
        "That refusal has already been overruled.", "Toto odmítnutí už bylo zrušeno."
    ),
    Code.NO_PAPER_CHECK: Words(
        "Type this sheet in with a paper check first.", "Nejdřív tento plán přepište z papíru."
    ),
    Code.SHEET_ADOPTED: Words(
        "This sheet was adopted from paper, so its draws cannot change.",
        "Tento plán byl převzat z papíru, jeho tahy už nelze měnit.",
    ),
    Code.NOT_IN_REVIEW: Words(
        "That record is not on the review list.", "Tento záznam není v seznamu k prověření."
    ),
    Code.REVIEW_OPEN: Words(
        "The review list is not empty: clear it, or give a reason.",
        "Seznam k prověření není prázdný: vyřiďte ho, nebo uveďte důvod.",
    ),
    Code.TEAM_EXISTS: Words("A team already has this number.", "Toto číslo už má jiný tým."),
    Code.TOO_MANY_TEAMS: Words(
        "The contest has as many teams as it can hold.", "Soutěž už má nejvyšší možný počet týmů."
    ),
    Code.TEAM_WITHDRAWN: Words("This team has withdrawn.", "Tento tým odstoupil."),
    Code.ID_REUSED: Words(
        "This id was already used for another command.", "Toto id už patří jinému příkazu."
    ),
}
