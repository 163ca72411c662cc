"""Who plays, in which room and at which desks?"""

from collections import Counter
from collections.abc import Mapping

from msgspec.structs import replace

from contest.events import events
from contest.events.events import Phase, Seating
from contest.events.setup import Registration, Role, Setup, role_of
from contest.projections import freeze, worlds
from contest.projections.clock import Clock, ContestClock
from contest.projections.layout import Layout
from contest.projections.queues import Desk
from contest.projections.state import State


def current_setup(state: State) -> Setup:
    """The whole set-up as it is now. Withdrawn teams are in it."""
    teams = tuple(state.teams[number].registration for number in sorted(state.teams))
    return replace(state.setup, teams=teams)


def arranged(setup: Setup, event: events.RoomsArranged) -> Setup:
    """The set-up with these rooms and desks."""
    seats = {seating.team: seating for seating in event.teams}
    checkers = dict(enumerate(event.checkers, 1))
    return replace(
        setup,
        desks=event.desks,
        rooms=event.rooms,
        teams=tuple(_seated(team, seats.get(team.number)) for team in setup.teams),
        problems=tuple(
            replace(p, checker=None if event.rooms else checkers.get(p.number, p.checker))
            for p in setup.problems
        ),
    )


def register(state: State, registration: Registration) -> None:
    """Add a team, or change what is registered about one."""
    number = registration.number
    if number not in state.teams:
        state.add_team(registration)
        return
    team = state.teams[number]
    old = team.registration
    state.change_team(registration, withdrawn=team.withdrawn)
    if old.room != registration.room:
        _leave_queues(state, number, but_not_in=registration.room)
    if old.drawer != registration.drawer:
        stand_in = Layout.stand_in(registration.room, Role.DRAWER)
        _change_queue(state, number, old.drawer or stand_in, registration.drawer or stand_in)


def withdraw(state: State, number: int) -> None:
    """A team that has gone must not hold up a queue."""
    state.change_team(state.teams[number].registration, withdrawn=True)
    _leave_queues(state, number)


def move_teams(state: State, event: events.TeamsMoved) -> None:
    for number in event.teams:
        moved = {role_of(event.desk).value: event.desk}
        register(state, replace(state.teams[number].registration, **moved))


def former_rooms(state: State, setup: Setup, *, by_leads: bool = False) -> dict[str, str]:
    """For each room of a new set-up, the room whose clock and world it takes, if any: the one
    that had its lead, or else its name, or else most of its teams.

    Up to format 2 it is the one that had its name, or else its first team, unless `by_leads`.
    """
    old, new = state.layout, Layout.of(setup)
    teams = [
        (team.room, state.teams[t]) for team in setup.teams if (t := team.number) in state.teams
    ]
    by_name = {name: name for name in new.rooms if name in old.rooms}
    if state.format < 3 and not by_leads:
        return {room: team.registration.room for room, team in reversed(teams)} | by_name
    moves = Counter((room, team.registration.room) for room, team in teams if not team.withdrawn)
    by_teams = dict(move for move, _ in reversed(moves.most_common()))
    by_lead = {name: was for name, room in new.rooms.items() if (was := old.room_of(room.lead))}
    return by_teams | by_name | by_lead


def keys_changing_hands(old: Layout, new: Layout, former: Mapping[str, str]) -> list[str]:
    """The desks and leads that go or come, even where a new one has the id of one that goes."""
    lasting = set(former.values())
    keys = dict.fromkeys((*old.desks(), *old.leads, *new.desks(), *new.leads))
    return [key for key in keys if old.room_of(key) not in lasting or new.room_of(key) is None]


def next_generation(state: State, key: str, time: int) -> int:
    """A restored log may lack an earlier replacement, so counting up could issue a lost key
    again. The time cannot repeat."""
    return max(state.replaced_keys.get(key, 0) + 1, time)


def arrange(state: State, event: events.RoomsArranged) -> None:
    setup, before = arranged(current_setup(state), event), state.clock
    former = former_rooms(state, setup)
    fresh = Clock(state.seq, state.time, Phase.READY, 0, setup.rules.duration_ms)
    if worlds.has_one_world(state):
        fresh = worlds.clock_of(state, "")
    if state.format > 2:
        _retire(state, keys_changing_hands(state.layout, Layout.of(setup), former))
    state.set_up(setup)
    state.clock = _inherited(state, before, former, fresh)
    if state.format > 2 and (real := state.before_practice):
        ready = Clock(state.seq, state.time, Phase.READY, 0, setup.rules.duration_ms)
        state.before_practice = replace(real, clock=_inherited(state, real.clock, former, ready))
    for name, clock in state.clock.rooms.items():
        if clock.phase is Phase.CLOSED:  # A desk that is new to a closed room is closed too.
            for desk in state.layout.desks(Role.CHECKER, Role.DRAWER, room=name):
                state.desks[desk] = replace(state.desks[desk], closed=True)
    for registration in setup.teams:
        register(state, registration)
    state.messages = state.messages.rearranged(state.layout, former)
    worlds.follow_rooms(state, former)
    worlds.seat(state, state.teams)
    freeze.follow_clock(state, before)


def _retire(state: State, keys: list[str]) -> None:
    generations = {key: next_generation(state, key, state.time) for key in keys}
    state.replaced_keys = {**state.replaced_keys, **generations}
    state.desks.update({key: Desk() for key in keys if key in state.desks})


def _inherited(
    state: State, before: ContestClock, former: Mapping[str, str], fresh: Clock
) -> ContestClock:
    clocks = {n: before.rooms[former[n]] if n in former else fresh for n in state.layout.rooms}
    return ContestClock.of(state.seq, state.time, clocks)


def _seated(team: Registration, seating: Seating | None) -> Registration:
    if seating is None:
        return team
    return replace(team, room=seating.room, swapper=seating.swapper, drawer=seating.drawer)


def _leave_queues(state: State, team: int, but_not_in: str | None = None) -> None:
    state.teams[team].dequeued.clear()
    for name in state.teams[team].visited:
        if but_not_in is None or state.layout.room_of(name) != but_not_in:
            state.desks[name] = state.desks[name].left(team)


def _change_queue(state: State, team: int, old_desk: str, new_desk: str) -> None:
    """A waiting team goes to the back of its new queue, and keeps its right to a last visit."""
    old, new = state.desks[old_desk], state.desks[new_desk]
    if team in old.queue:
        new = new.joined(team)
    if team in old.queued_at_end:
        new = replace(new, queued_at_end=(*new.queued_at_end, team))
    state.desks[old_desk], state.desks[new_desk] = old.left(team), new
    state.teams[team].dequeued.pop(old_desk, None)
    state.teams[team].visited |= {new_desk}
