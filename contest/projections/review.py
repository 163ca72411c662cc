"""What must the chief look at before finalising?

The fold flags records as they come. A flag is an item for as long as its cause remains.
"""

from msgspec import Struct

from contest.events.events import PieceDrawn, ProblemSwapped, ReviewKind
from contest.projections.state import State
from contest.projections.teams import Entry, Team, shows_solved


class ReviewItem(Struct, frozen=True, omit_defaults=True):
    seq: int
    kind: ReviewKind
    team: int
    problem: int | None = None
    sheet: int | None = None


def flag_if_unconfirmed(state: State, team: Team, problem: int) -> None:
    if state.is_unconfirmed(team, problem):
        flag = (_first_showing_solved(team, problem).seq, ReviewKind.UNCONFIRMED)
        state.flagged.setdefault(flag, team.registration.number)


def review_list(state: State) -> list[ReviewItem]:
    return [item for seq, kind in sorted(state.flagged) if (item := _item(state, seq, kind))]


def kinds_open_at(state: State, seq: int) -> tuple[ReviewKind, ...]:
    return tuple(kind for kind in ReviewKind if _item(state, seq, kind))


def _item(state: State, seq: int, kind: ReviewKind) -> ReviewItem | None:
    number = state.flagged.get((seq, kind))
    if number is None or seq in state.superseded:
        return None
    if kind is ReviewKind.PAPER_DIFFERENCE:
        team = state.teams[number]
        for sheet, paper in team.papers.items():
            if paper.seq == seq and paper.grid != team.sheets[sheet]:
                return ReviewItem(seq, kind, number, sheet=sheet)
        return None
    if kind is ReviewKind.UNCONFIRMED and not _still_unconfirmed(state, state.entries[seq]):
        return None
    command = state.refused[seq] if kind is ReviewKind.LATE_REFUSAL else state.entries[seq].command
    problem, sheet_named = getattr(command, "problem", None), getattr(command, "sheet", None)
    return ReviewItem(seq, kind, number, problem, sheet_named)


def _still_unconfirmed(state: State, entry: Entry) -> bool:
    event = entry.event
    assert isinstance(event, PieceDrawn | ProblemSwapped)
    return state.is_unconfirmed(state.teams[event.team], event.problem)


def _first_showing_solved(team: Team, problem: int) -> Entry:
    return next(entry for entry in team.about[problem] if shows_solved(entry.event))
