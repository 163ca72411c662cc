"""What the sender of a command is told. It follows from the record alone, so a repeat gets the
same answer from any process."""

from msgspec import UNSET, Struct, UnsetType

from contest.events import events
from contest.events.commands import Vouch
from contest.events.events import Event
from contest.events.refusals import Code
from contest.games.sudoku2012.sheet import Cell
from contest.projections.standings import Change
from contest.words import Words


class Outcome(Struct, frozen=True, omit_defaults=True, gc=False):
    """Whether a command was accepted, and the `seq` of the record that holds it."""

    ok: bool
    seq: int | None
    code: Code | None = None
    message: str | None = None
    lifted_by: tuple[Vouch, ...] = ()
    desk: str | None = None
    cells: tuple[Cell, ...] = ()
    dependents: tuple[int, ...] = ()
    problem: int | UnsetType | None = UNSET
    sheet: int | None = None
    differences: tuple[Cell, ...] | None = None
    changes: tuple[Change, ...] | None = None


ID_REUSED = Outcome(False, None, Code.ID_REUSED, Words().say("refusal.id_reused"))
_WITH_NO_DETAILS = (events.AnswerChecked, events.PieceDrawn)  # Too common to go through `match`.


def outcome_of(seq: int, event: Event) -> Outcome:
    if type(event) in _WITH_NO_DETAILS:
        return Outcome(True, seq)
    match event:
        case events.ProblemSwapped():
            return Outcome(True, seq, problem=event.handed)
        case events.Refused(code=code):
            details = (event.lifted_by, event.desk, event.cells, event.dependents)
            return Outcome(False, seq, code, Words().say(f"refusal.{code}"), *details)
        case events.SheetIssued():
            return Outcome(True, seq, sheet=event.sheet)
        case events.PaperChecked():
            return Outcome(True, seq, differences=event.differences)
        case events.EntryAmended() | events.RefusalOverruled():
            return outcome_of(seq, event.entry)
    return Outcome(True, seq)
