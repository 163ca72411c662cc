"""What a game that is played in a world adds to a log: its settings, moves and rounds."""

from typing import Annotated, Generic, TypeVar, final

from msgspec import Meta, Struct

from contest.events import limits
from contest.events.commands import Command, EntryCommand, Vouches
from contest.events.events import Event, MoveMade
from contest.events.setup import PlainScoring, Rules, Setup

MovesPerProblem = Annotated[int, Meta(ge=0, le=limits.MAX_MOVES_PER_PROBLEM)]


class WorldSettings(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """The `[world]` section of a contest file. There a field such as `round_ms` is a duration,
    and is written `round = "10s"`."""

    round_ms: int = 60_000


class WorldRules(Rules, frozen=True, kw_only=True):
    moves_per_problem: MovesPerProblem = 1


class WorldSetup(Setup, frozen=True, kw_only=True):
    rules: WorldRules = WorldRules()
    scoring: PlainScoring = PlainScoring()
    world: WorldSettings


class Move(Struct, frozen=True, forbid_unknown_fields=True):
    """One of a game's moves. Each is a subclass, whose tag is the move's `type`."""


M = TypeVar("M", bound=Move)


@final
class MakeMove(EntryCommand, Generic[M], tag="make_move", frozen=True, kw_only=True):
    move: M
    vouch: Vouches = ()


class PlayFailedRounds(Command, tag="play_failed_rounds", frozen=True, kw_only=True):
    """Once the game is mended, play the rounds that it failed in, each in its place."""

    reason: limits.Reason
    with_dependents: bool = False


@final
class Moved(MoveMade, tag="moved", frozen=True, kw_only=True):
    """The move itself is in the command. `score` is the team's in the game, just after it."""

    cost: int
    score: int
    turn: int | None = None


@final
class RoundPlayed(Event, tag="round_played", frozen=True, kw_only=True):
    """`digest` is of the scores after it. If the game raised, `failure` says how, and the round
    changed nothing. There is a `room` where each has a world of its own."""

    round: int
    room: str = ""
    digest: str = ""
    failure: str = ""


class FailedRoundsPlayed(Event, tag="failed_rounds_played", frozen=True, kw_only=True):
    """`seqs` are the moves that are undone by it, since the game now refuses them."""

    seqs: tuple[int, ...]
    digest: str
