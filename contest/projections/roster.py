"""Who plays, and at which desks?"""

from msgspec.structs import replace

from contest.events.events import (
    AnswerCorrected,
    ProblemsMoved,
    TeamAdded,
    TeamRenamed,
    TeamsMoved,
)
from contest.events.setup import Role, role_of
from contest.projections.state import State
from contest.projections.teams import Team


def change(
    state: State, event: TeamAdded | TeamRenamed | TeamsMoved | ProblemsMoved | AnswerCorrected
) -> None:
    state.roster = state.hash
    match event:
        case TeamAdded(registration=registration):
            team = Team.at_start(registration, state.setup.rules, len(state.setup.problems))
            state.teams[registration.number] = team
        case TeamRenamed():
            team = state.teams[event.team]
            team.registration = replace(team.registration, name=event.name)
        case TeamsMoved():
            _move_teams(state, event)
        case ProblemsMoved():
            for number in event.problems:
                state.problems[number] = replace(state.problems[number], checker=event.desk)
        case AnswerCorrected(problem=number):
            state.problems[number] = replace(state.problems[number], answer=event.answer)


def withdraw(state: State, number: int) -> None:
    """A team that has gone must not hold up a queue."""
    state.teams[number].withdrawn = True
    for name, desk in list(state.desks.items()):
        state.desks[name] = desk.left(number)


def _move_teams(state: State, event: TeamsMoved) -> None:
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
