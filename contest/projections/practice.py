"""What was play like before the practice began?"""

from contest.events.events import Phase
from contest.projections import worlds
from contest.projections.clock import Clock, ContestClock
from contest.projections.queues import Desk
from contest.projections.state import State

_PLAY = ("voidings", "entries", "latest_entry", "refused", "superseded", "flagged", "seen")
_WORLDS = ("worlds", "failed_rounds")


def start(state: State) -> None:
    state.before_practice = state.copy()
    worlds.begin(state)


def end(state: State) -> None:
    """Play goes back to how it was. Changes to teams, problems, desks and keys stay, and so does
    the check-in."""
    assert state.before_practice
    before = state.before_practice.copy()  # This may be a draft that is dropped.
    for name in (*_PLAY, *_WORLDS):
        setattr(state, name, getattr(before, name))
    for number, now in list(state.teams.items()):
        fresh = state.new_team(now.registration)
        team = state.teams[number] = before.teams.get(number, fresh)
        team.first_hand = fresh.first_hand  # Problems may have been added.
        team.registration, team.withdrawn = now.registration, now.withdrawn
    state.desks = dict.fromkeys(state.desks, Desk())  # No queue forms before the start.
    ready = Clock(state.seq, state.time, Phase.READY, 0, state.setup.rules.duration_ms)
    clocks = {name: before.clock.rooms.get(name, ready) for name in state.layout.rooms}
    state.clock = ContestClock.of(state.seq, state.time, clocks)
    state.frozen = state.freezes_at = state.before_practice = None
    state.messages = state.messages.before(before.seq)
    state.practices += (range(before.seq, state.seq + 1),)
    worlds.follow_rooms(state, {})
    worlds.seat(state, state.teams)
