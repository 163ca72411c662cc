"""Who plays, in which room and at which desks?"""

from msgspec.structs import replace

from contest.events import events
from contest.events.events import Phase, Seating
from contest.events.setup import Registration, Role, Setup, role_of
from contest.projections import freeze, worlds
from contest.projections.clock import Clock, ContestClock
from contest.projections.layout import Layout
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
        state.teams[number] = state.new_team(registration)
        return
    team = state.teams[number]
    old, team.registration = team.registration, registration
    if old.room != registration.room:
        _leave_queues(state, number, but_not_in=registration.room)
    if old.drawer != registration.drawer:
        stand_in = Layout.stand_in(registration.room, Role.DRAWER)
        _change_queue(state, number, old.drawer or stand_in, registration.drawer or stand_in)


def withdraw(state: State, number: int) -> None:
    """A team that has gone must not hold up a queue."""
    state.teams[number].withdrawn = True
    _leave_queues(state, number)


def move_teams(state: State, event: events.TeamsMoved) -> None:
    for number in event.teams:
        moved = {role_of(event.desk).value: event.desk}
        register(state, replace(state.teams[number].registration, **moved))


def former_rooms(state: State, setup: Setup) -> dict[str, str]:
    """For each room of a new set-up, the room whose clock and world it takes, if any. A new room
    takes those of its first team, so a room can be renamed or split."""
    former = {t.room: state.teams[t.number].registration.room for t in reversed(setup.teams)}
    return former | {name: name for name in Layout.of(setup).rooms if name in state.layout.rooms}


def arrange(state: State, event: events.RoomsArranged) -> None:
    setup, before = arranged(current_setup(state), event), state.clock
    former = former_rooms(state, setup)
    fresh = Clock(state.seq, state.time, Phase.READY, 0, setup.rules.duration_ms)
    if worlds.has_one_world(state):
        fresh = worlds.clock_of(state, "")
    state.set_up(setup)
    clocks = {
        name: before.rooms[former[name]] if name in former else fresh for name in state.layout.rooms
    }
    state.clock = ContestClock.of(state.seq, state.time, clocks)
    for name, clock in clocks.items():
        if clock.phase is Phase.CLOSED:  # So is a desk that is new to the room.
            for desk in state.layout.desks(Role.CHECKER, Role.DRAWER, room=name):
                state.desks[desk] = replace(state.desks[desk], closed=True)
    for registration in setup.teams:
        register(state, registration)
    worlds.follow_rooms(state, former)
    worlds.seat(state, state.teams)
    freeze.follow_clock(state, before)


def _seated(team: Registration, seating: Seating | None) -> Registration:
    if seating is None:
        return team
    return replace(team, room=seating.room, swapper=seating.swapper, drawer=seating.drawer)


def _leave_queues(state: State, team: int, but_not_in: str | None = None) -> None:
    state.teams[team].dequeued.clear()
    for name, desk in list(state.desks.items()):
        if but_not_in is None or state.layout.room_of(name) != but_not_in:
            state.desks[name] = desk.left(team)


def _change_queue(state: State, team: int, old_desk: str, new_desk: str) -> None:
    """A waiting team goes to the back of its new queue, and keeps its right to a last visit."""
    old, new = state.desks[old_desk], state.desks[new_desk]
    if team in old.queue:
        new = new.joined(team)
    if team in old.queued_at_end:
        new = replace(new, queued_at_end=(*new.queued_at_end, team))
    state.desks[old_desk], state.desks[new_desk] = old.left(team), new
    state.teams[team].dequeued.pop(old_desk, None)
