"""The circumstances in which a command is judged, and the guards that many rules share."""

from msgspec import Struct

from contest.events.commands import Vouch
from contest.events.events import Phase, Refused
from contest.events.refusals import Code
from contest.events.setup import CHIEF
from contest.projections.state import State


class Case(Struct, frozen=True, gc=False):
    state: State
    by: str
    time: int
    vouches: tuple[Vouch, ...] = ()
    overruled: bool = False

    @property
    def late(self) -> bool:
        return bool(self.vouches) and Vouch.ENTERED_LATE in self.vouches

    @property
    def on_paper(self) -> bool:
        desks = self.state.setup.desks
        return Vouch.ON_PAPER in self.vouches or not desks.checkers or not desks.swappers


def refuse(code: Code, lifted_by: Vouch | None = None) -> Refused:
    return Refused(code=code, lifted_by=(lifted_by,) if lifted_by else ())


def weightiest(*refusals: Refused | None) -> Refused | None:
    """One that no vouch lifts, or else the first, with all the vouches that it would take."""
    if not any(refusals):
        return None
    found = [refusal for refusal in refusals if refusal]
    if firm := [refusal for refusal in found if not refusal.lifted_by]:
        return firm[0]
    vouches = {vouch for refusal in found for vouch in refusal.lifted_by}
    return Refused(code=found[0].code, lifted_by=tuple(sorted(vouches)))


def unknown_team(case: Case, team: int) -> Refused | None:
    return None if team in case.state.teams else refuse(Code.UNKNOWN_TEAM)


def absent_team(case: Case, team: int) -> Refused | None:
    if refusal := unknown_team(case, team):
        return refusal
    return refuse(Code.TEAM_WITHDRAWN) if case.state.teams[team].withdrawn else None


def unknown_problem(case: Case, problem: int) -> Refused | None:
    return None if problem in case.state.problems else refuse(Code.UNKNOWN_PROBLEM)


def unknown_desk(case: Case, desk: str) -> Refused | None:
    return None if case.state.has_desk(desk) else refuse(Code.UNKNOWN_DESK)


def wrong_desk(case: Case, desk: str) -> Refused | None:
    if case.by in (desk, CHIEF):
        return None
    return Refused(code=Code.WRONG_DESK, desk=desk if case.state.has_desk(desk) else None)


def not_started(case: Case) -> Refused | None:
    ready = case.state.clock.phase is Phase.READY
    return refuse(Code.NOT_STARTED) if ready and not case.overruled else None


def desk_closed(case: Case, desk: str) -> Refused | None:
    state = case.state
    closed = state.desks[desk].closed or (
        state.clock.phase is Phase.CLOSED and not state.has_desk(desk)
    )
    return refuse(Code.DESK_CLOSED) if closed and not case.late else None
