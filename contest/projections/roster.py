"""Who plays, and at which desks?"""

from msgspec.structs import replace

from contest.events.events import TeamsMoved
from contest.events.setup import Role, role_of
from contest.projections.state import State


def withdraw(state: State, number: int) -> None:
    """A team that has gone must not hold up a queue."""
    state.teams[number].withdrawn = True
    for name, desk in list(state.desks.items()):
        state.desks[name] = desk.left(number)


def move_teams(state: State, event: TeamsMoved) -> None:
    role = role_of(event.desk)
    for number in event.teams:
        team = state.teams[number]
        if role is Role.DRAWER and team.registration.drawer != event.desk:
            _change_queue(state, number, team.registration.drawer or role, event.desk)
        team.registration = replace(team.registration, **{role.value: event.desk})


def _change_queue(state: State, team: int, old_desk: str, new_desk: str) -> None:
    """A waiting team goes to the back of its new queue, and keeps its right to a last visit."""
    old, new = state.desks[old_desk], state.desks[new_desk]
    if team in old.queue:
        new = new.joined(team)
    if team in old.queued_at_end:
        new = replace(new, queued_at_end=(*new.queued_at_end, team))
    state.desks[old_desk], state.desks[new_desk] = old.left(team), new
