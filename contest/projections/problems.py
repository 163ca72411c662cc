"""Which problems are there, who checks them, and which are void?"""

from collections.abc import Mapping

from msgspec.structs import replace

from contest.events import events
from contest.events.events import PieceSpent, ReviewKind
from contest.events.setup import Problem, Role, Setup
from contest.projections.layout import Layout
from contest.projections.review import flag_if_unconfirmed
from contest.projections.state import State
from contest.projections.teams import Entry, Voiding


def correct(state: State, problem: Problem) -> None:
    number, old = problem.number, state.problems[problem.number]
    problems = tuple(problem if p.number == number else p for p in state.setup.problems)
    state.set_up(replace(state.setup, problems=problems))
    if problem.answer != old.answer:
        state.key_corrected = {**state.key_corrected, number: state.seq}
        checks = (entry for team in state.teams.values() for entry in team.entries_about(number))
        state.seen -= {entry.seq for entry in checks}
    if problem.piece != old.piece:
        first = {number: old.piece, **state.first_pieces}
        state.first_pieces = {n: was for n, was in first.items() if was != state.problems[n].piece}
        for entry in entries_spending(state, number):
            state.flagged[entry.seq, ReviewKind.PIECE_CHANGED] = entry.event.team


def entries_spending(state: State, problem: int) -> list[Entry]:
    """The standing moves that used what the problem earns."""
    entries = (entry for team in state.teams.values() for entry in team.evidence.get(problem, ()))
    return [entry for entry in entries if isinstance(entry.event, PieceSpent)]


def move(state: State, event: events.ProblemsMoved) -> None:
    setup, moved, desk = state.setup, set(event.problems), event.desk
    if not setup.rooms:
        problems = (replace(p, checker=desk) if p.number in moved else p for p in setup.problems)
        state.set_up(replace(setup, problems=tuple(problems)))
        return
    room = next(room for room in setup.rooms if desk in room.desks)
    checkers = tuple(desk if n in moved else old for n, old in enumerate(room.checkers, 1))
    rooms = tuple(replace(r, checkers=checkers) if r is room else r for r in setup.rooms)
    state.set_up(replace(setup, rooms=rooms))


def with_problem_list(setup: Setup, event: events.ProblemListChanged) -> Setup:
    """In each room, the added problems are dealt round its checkers."""
    layout, rooms = Layout.of(setup), []
    for room in setup.rooms:
        added = (layout.in_turn(room.name, Role.CHECKER, p.number) for p in event.added)
        rooms.append(replace(room, checkers=(*room.checkers[: event.keep], *added)))
    return replace(setup, problems=setup.problems[: event.keep] + event.added, rooms=tuple(rooms))


def void(state: State, event: events.ProblemVoided) -> None:
    earlier = state.voidings.get(event.problem)
    voiding = Voiding(earlier.seq if earlier else state.seq, event.award)
    set_voidings(state, {**state.voidings, event.problem: voiding})


def unvoid(state: State, problem: int) -> None:
    set_voidings(state, {n: voiding for n, voiding in state.voidings.items() if n != problem})
    for team in state.teams.values():
        flag_if_unconfirmed(state, team, problem)


def set_voidings(state: State, voidings: Mapping[int, Voiding]) -> None:
    state.voidings = {n: voiding for n, voiding in voidings.items() if n in state.problems}
    for team in state.teams.values():
        team.voidings = state.voidings
