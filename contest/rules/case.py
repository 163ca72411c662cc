"""The circumstances in which a command is judged, and the guards that many rules share."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from contest.events.commands import Command
from contest.events.events import Event, Phase, Refused, Vouch
from contest.events.refusals import Code
from contest.events.setup import CHIEF, Role
from contest.projections.clock import Clock
from contest.projections.state import State


class Handler(NamedTuple):
    """Declares a command: the function that judges it, the event that accepts it, and who may
    send it besides the chief. For an entry, `judge` can rely on the team being in play.

    `fault_of` says why such an event cannot be folded into a state, if it cannot. It guards the
    fold against a forged log, and can rely on the event's `team` and `problem` existing."""

    command: type[Command]
    judge: Callable[["Case", Any], Event]
    event: type[Event]
    fault_of: Callable[[State, Any], str | None]
    roles: tuple[Role, ...] = ()


class Case(Struct, frozen=True, gc=False):
    handlers: Mapping[type[Command], Handler]
    state: State
    by: str
    time: int
    room: str = ""  # The room of the team or desk in question: see `with_team`.
    vouches: tuple[Vouch, ...] = ()
    overruled: bool = False

    def with_team(self, team: int) -> "Case":
        room = self.state.teams[team].registration.room
        return self if room == self.room else replace(self, room=room)

    @property
    def clock(self) -> Clock:
        return self.state.clock.rooms[self.room]

    @property
    def late(self) -> bool:
        return bool(self.vouches) and Vouch.ENTERED_LATE in self.vouches

    @property
    def on_paper(self) -> bool:
        layout = self.state.layout
        return Vouch.ON_PAPER in self.vouches or not (
            layout.has_role(self.room, Role.CHECKER) and layout.has_role(self.room, Role.SWAPPER)
        )

    def desk_of(self, team: int, role: Role) -> str:
        """The team's swapper or drawer, or where the chief stands in for one."""
        desk: str | None = getattr(self.state.teams[team].registration, role)
        return desk or self.state.layout.stand_in(self.room, role)


def refuse(code: str, lifted_by: Vouch | None = None) -> Refused:
    return Refused(code=code, lifted_by=(lifted_by,) if lifted_by else ())


def combined_refusal(*refusals: Refused | None) -> Refused | None:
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


def unknown_desk(case: Case, desk: str, *roles: Role) -> Refused | None:
    return None if case.state.layout.has_desk(desk, *roles) else refuse(Code.UNKNOWN_DESK)


def unknown_room(case: Case, room: str) -> Refused | None:
    return None if room in case.state.layout.rooms else refuse(Code.UNKNOWN_ROOM)


def wrong_desk(case: Case, desk: str) -> Refused | None:
    if case.by in (desk, CHIEF):
        return None
    return Refused(code=Code.WRONG_DESK, desk=desk if case.state.has_desk(desk) else None)


def not_started(case: Case) -> Refused | None:
    ready = case.clock.phase is Phase.READY
    return refuse(Code.NOT_STARTED) if ready and not case.overruled else None


def desk_closed(case: Case, desk: str) -> Refused | None:
    state = case.state
    closed = state.desks[desk].closed or (
        case.clock.phase is Phase.CLOSED and not state.has_desk(desk)
    )
    return refuse(Code.DESK_CLOSED) if closed and not case.late else None
