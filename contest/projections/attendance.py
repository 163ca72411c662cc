"""Which teams have come?"""

from msgspec import Struct

from contest.projections.standings import result_of
from contest.projections.state import State


class AttendanceView(Struct, frozen=True):
    """Of the teams that are `present`, those that have `played` are so whatever the check-in says.
    A practice does not count as play."""

    present: list[int]
    played: list[int]


def attendance_view(state: State, room: str | None = None) -> AttendanceView:
    """Of one room, or of all."""
    teams = sorted(n for n, team in state.teams.items() if room in (None, team.registration.room))
    real = state.before_practice or state
    played = {n for n in teams if n in real.teams and result_of(real, real.teams[n]).took_part}
    present = [n for n in teams if n in played or n in state.checked_in]
    return AttendanceView(present, sorted(played))
