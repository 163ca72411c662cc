"""Rounds. Like the end of play, each follows from the time alone, and whoever comes next records
it."""

from contest.errors import GameError
from contest.events.events import Phase, PlayEnded, Refused
from contest.events.limits import MAX_TEXT
from contest.events.refusals import Code
from contest.events.world import FailedRoundsPlayed, PlayFailedRounds, RoundPlayed
from contest.plugin.world import Refusal
from contest.projections import ledger, worlds
from contest.projections.state import State
from contest.projections.world import RoundStep
from contest.rules.case import Case, Handler, refuse
from contest.rules.clock import time_ran_out
from contest.rules.folding import unless
from contest.rules.moves import standing_moves


def next_due_at(state: State) -> int | None:
    """The real time of the next record that the clock alone brings."""
    return first[0] if (first := _next_round(state)) else state.clock.ends_at


def due(state: State, time: int) -> tuple[int, PlayEnded | RoundPlayed] | None:
    """That record's exact instant and its event, if it has come by `time`."""
    if state.worlds and (first := _next_round(state)):
        instant, key = first
        return (instant, _played(state, key)) if instant <= time else None
    return time_ran_out(state, time)


def _next_round(state: State) -> tuple[int, str] | None:
    """When and in which world, unless a room's play ends before it."""
    first = None
    for key, world in state.worlds.items():
        clock = worlds.clock_of(state, key)
        at_ms = (world.snapshot.round + 1) * worlds.round_ms(state)
        if clock.phase is Phase.RUNNING and at_ms <= clock.duration_ms:
            instant = clock.since + at_ms - clock.elapsed_ms
            first = first if first and first[0] <= instant else (instant, key)
    ends_at = state.clock.ends_at
    return first if first and ends_at is not None and first[0] <= ends_at else None


def _played(state: State, key: str) -> RoundPlayed:
    """A game that raises must not stop checks and swaps, so the round is recorded as failed."""
    world = state.worlds[key]
    number = world.snapshot.round + 1
    step = RoundStep(state.seq + 1, number * worlds.round_ms(state))
    try:
        after = world.tried(step)
        assert not isinstance(after, Refusal)
        return RoundPlayed(round=number, room=key, digest=after.digest(step.time))
    except GameError as error:
        return RoundPlayed(round=number, room=key, failure=error.cause[:MAX_TEXT])


def fault_of_round(state: State, event: RoundPlayed) -> str | None:
    world = state.worlds.get(event.room)
    is_next = world is not None and event.round == world.snapshot.round + 1
    return unless(is_next, "it is not the next round of any world")


def play_failed_rounds(case: Case, command: PlayFailedRounds) -> FailedRoundsPlayed | Refused:
    """Raises `GameError` while the game still fails."""
    state = case.state
    if not state.failed_rounds:
        return refuse(Code.NO_FAILED_ROUNDS)
    fallen = (seq for each in state.worlds.values() for seq in each.tried_without((), mended=True))
    seqs = tuple(sorted(fallen))
    if seqs and not command.with_dependents:
        return Refused(code=Code.HAS_DEPENDENTS, dependents=seqs)
    after = state.draft()
    after.time = case.time
    ledger.take_back(after, seqs, state.seq + 1, mended=True)
    return FailedRoundsPlayed(seqs=seqs, digest=worlds.digest_of_all(after))


def _fault_of_replay(state: State, event: FailedRoundsPlayed) -> str | None:
    standing = {seq for team in state.teams.values() for seq in standing_moves(team)}
    are_moves = len(standing.intersection(event.seqs)) == len(event.seqs)
    return unless(are_moves, "it takes back something that is no standing move")


HANDLERS = (Handler(PlayFailedRounds, play_failed_rounds, FailedRoundsPlayed, _fault_of_replay),)
