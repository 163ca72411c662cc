"""Which world does each team play in, and what do the records do to it?

A game whose teams interact has one world. Otherwise each room has its own. A game that is played
on paper has none, and nothing here concerns it.
"""

from collections.abc import Collection, Iterable, Mapping
from hashlib import sha256
from typing import Any

from contest.errors import GameChangedError
from contest.events import events
from contest.events.world import MakeMove, Moved, RoundPlayed, WorldRules, WorldSetup
from contest.plugin.world import Now, Refusal, WorldGame
from contest.projections.clock import Clock
from contest.projections.state import State
from contest.projections.teams import Team
from contest.projections.world import (
    MoveStep,
    PlayedWorld,
    RosterStep,
    RoundStep,
    Seat,
    Step,
    digest_of,
)

SEATS_EVERYONE = (
    events.ProblemVoided,
    events.ProblemUnvoided,
    events.ProblemListChanged,
)
"""After these, what the game is told may have changed for any team."""


def has_one_world(state: State) -> bool:
    return isinstance(state.game, WorldGame) and state.game.teams_interact


def key_of(state: State, room: str) -> str:
    """Under which name `state.worlds` has this room's world."""
    return "" if has_one_world(state) else room


def world_of(state: State, team: Team) -> PlayedWorld:
    return state.worlds[key_of(state, team.registration.room)]


def clock_of(state: State, key: str) -> Clock:
    """The rooms of one world keep one time, though each closes its desks by itself."""
    return state.clock.rooms.get(key) or next(iter(state.clock.rooms.values()))


def now_in(state: State, key: str, time: int) -> Now:
    clock = clock_of(state, key)
    return state.worlds[key].snapshot.now(clock.elapsed_at(time), clock.is_over)


def round_ms(state: State) -> int:
    assert isinstance(state.setup, WorldSetup)
    return state.setup.world.round_ms


def moves_left(state: State, team: Team) -> int:
    assert isinstance(state.setup.rules, WorldRules)
    return state.setup.rules.moves_per_problem * len(team.solved()) - team.moves_spent


def game_score(state: State, team: Team) -> int:
    """Raises `GameError`."""
    clock = state.clock_of(team)
    time, number = clock.elapsed_at(state.time), team.registration.number
    return world_of(state, team).score(number, time, clock.is_over)


def digest_of_all(state: State) -> str:
    """Of every team's score in the game, as it stands. Raises `GameError`."""
    return digest_of([game_score(state, state.teams[number]) for number in sorted(state.teams)])


def begin(state: State) -> None:
    """Make the worlds anew, before any play. Raises `GameError`."""
    if isinstance(state.game, WorldGame):
        state.worlds = {}
        follow_rooms(state, {})
        seat(state, state.teams)


def follow_rooms(state: State, former: Mapping[str, str]) -> None:
    """Give each room the world that it had under its `former` name, or else a new one."""
    game, setup = state.game, state.setup
    if not (isinstance(game, WorldGame) and isinstance(setup, WorldSetup)):
        return
    # A practice must not give away the chance of real play.
    seed = sha256(f"practice {state.seed}".encode()).hexdigest() if state.practice else state.seed
    worlds = {}
    for key in ("",) if game.teams_interact else state.layout.rooms:
        played = clock_of(state, key).elapsed_at(state.time) // round_ms(state)
        kept = state.worlds.get(key if game.teams_interact else former.get(key, key))
        if kept is None or kept.snapshot.round != played:
            kept = PlayedWorld.new(game, setup.world, seed, played)
        worlds[key] = kept
    state.worlds = worlds


def may_change_seats(state: State, event: events.Event) -> bool:
    """Most records leave the worlds nothing new to be told about any team."""
    if type(event) is events.AnswerChecked or type(event) is events.ProblemSwapped:
        team = state.teams[event.team]
        told = world_of(state, team).snapshot.solved[event.team]
        return team.is_solved(event.problem) != (event.problem in told)
    return event.changes_results and type(event) is not Moved


def seat(state: State, numbers: Iterable[int]) -> None:
    """Tell the worlds what has changed about these teams. Raises `GameError`."""
    teams = [state.teams[number] for number in numbers if number in state.teams]
    keys = [key_of(state, team.registration.room) for team in teams]
    for key, world in state.worlds.items():
        seats = {}
        for team, its_key in zip(teams, keys, strict=True):
            due = Seat(tuple(team.solved()), not team.withdrawn) if its_key == key else None
            if due != world.snapshot.seat_of(team.registration.number):
                seats[team.registration.number] = due
        if seats:
            clock = clock_of(state, key)
            step = RosterStep(state.seq, clock.elapsed_at(state.time), clock.is_over, seats)
            _take(state, key, step)


def move_step(state: State, seq: int, time: int, command: MakeMove[Any]) -> MoveStep:
    clock = state.clock_of(state.teams[command.team])
    return MoveStep(seq, clock.elapsed_at(time), clock.is_over, command.team, command.move)


def play_move(state: State, command: MakeMove[Any], event: Moved) -> None:
    step = move_step(state, state.seq, state.time, command)
    key = key_of(state, state.teams[command.team].registration.room)
    snapshot = _take(state, key, step).snapshot
    if snapshot.scores((step.team,), snapshot.now(step.time, step.over)) != [event.score]:
        raise GameChangedError(state.seq, "gives the team another score after this move")


def play_round(state: State, event: RoundPlayed) -> None:
    step = RoundStep(state.seq, event.round * round_ms(state), failed=bool(event.failure))
    snapshot = _take(state, event.room, step).snapshot
    if step.failed:
        state.failed_rounds += ((state.seq, event.failure),)
    elif snapshot.digest(step.time) != event.digest:
        raise GameChangedError(state.seq, f"gives other scores after round {event.round}")


def take_back(state: State, seqs: Collection[int], *, mended: bool = False) -> None:
    """Play the worlds again without these moves; if `mended`, with the rounds that failed."""
    moves: dict[str, list[int]] = {key: [] for key in state.worlds} if mended else {}
    for seq in seqs:
        if type(event := state.entries[seq].event) is Moved:
            room = state.teams[event.team].registration.room
            moves.setdefault(key_of(state, room), []).append(seq)
    for key, own in moves.items():
        replayed = state.worlds[key].without(own, mended=mended)
        if replayed.fallen:
            raise GameChangedError(state.seq, f"would refuse the move at seq {replayed.fallen[0]}")
        state.worlds = {**state.worlds, key: replayed.world}
    if mended:
        state.failed_rounds = ()


def require_digest(state: State, digest: str) -> None:
    if digest_of_all(state) != digest:
        raise GameChangedError(state.seq, "gives other scores here")


def _take(state: State, key: str, step: Step) -> PlayedWorld:
    world = state.worlds[key].after(step)
    if isinstance(world, Refusal):
        raise GameChangedError(state.seq, f"refuses this move, with {world.code}")
    state.worlds = {**state.worlds, key: world}
    return world
