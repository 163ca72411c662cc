"""What have the standing moves and the rounds made of one world?

This is the one fold that runs a game's code. A game writes no inverse: a correction plays the
world again from the last checkpoint before it.
"""

from bisect import bisect_left
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from hashlib import sha256
from types import MappingProxyType
from typing import Any, Self, TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from contest.errors import GameError
from contest.events.limits import MAX_GAME_SCORE, MAX_NUMBER
from contest.events.world import Move, WorldSettings
from contest.plugin.world import Now, Refusal, World, WorldGame

STEPS_PER_CHECKPOINT = 100
ROUNDS_PER_CHECKPOINT = 3

T = TypeVar("T")
AnyGame = WorldGame[Any, Any, Any]


class MoveStep(Struct, frozen=True, gc=False):
    seq: int
    time: int
    over: bool
    team: int
    move: Move


class RoundStep(Struct, frozen=True, gc=False):
    seq: int
    time: int
    failed: bool = False


class Seat(Struct, frozen=True, gc=False):
    """What a game is told of a team."""

    solved: tuple[int, ...]
    in_play: bool


class RosterStep(Struct, frozen=True, gc=False):
    """Teams that joined, withdrew or solved. A team with no seat has left for another room."""

    seq: int
    time: int
    over: bool
    seats: Mapping[int, Seat | None]


Step = MoveStep | RoundStep | RosterStep


class Snapshot(Struct, frozen=True, gc=False):
    """A world between two steps."""

    game: AnyGame
    seed: str
    world: World[Any, Any, Any]
    round: int
    teams: tuple[int, ...]
    solved: Mapping[int, tuple[int, ...]]

    def now(self, time: int, over: bool) -> Now:
        return Now(time, over, self.round, self.teams, self.solved, self.seed)

    def seat_of(self, team: int) -> Seat | None:
        return Seat(self.solved[team], self.is_in_play(team)) if team in self.solved else None

    def is_in_play(self, team: int) -> bool:
        at = bisect_left(self.teams, team)
        return self.teams[at : at + 1] == (team,)

    def after(self, step: Step) -> "Snapshot | Refusal":
        """Raises `GameError`."""
        if isinstance(step, RosterStep):
            return self._seated(step)
        if isinstance(step, MoveStep):
            now = self.now(step.time, step.over)
            world = called(self.game.move, self.world, step.team, step.move, now)
            return world if type(world) is Refusal else self._with(world, self.game.move)
        following = replace(self, round=self.round + 1)
        if step.failed:
            return following
        world = called(self.game.round, self.world, following.now(step.time, False))
        return following._with(world, self.game.round)

    def scores(self, teams: Sequence[int], now: Now) -> list[int]:
        """Raises `GameError`."""
        scores = called(self.game.scores, self.world, teams, now)
        if scores and (
            set(map(type, scores)) != {int} or max(max(scores), -min(scores)) > MAX_GAME_SCORE
        ):
            raise GameError(
                self.game.score, f"it must give a whole number up to {MAX_GAME_SCORE:,}"
            )
        return scores

    def digest(self, time: int) -> str:
        """Of the scores just after a round. Raises `GameError`."""
        return digest_of(self.scores(self.teams, self.now(time, False)))

    def _with(self, world: object, function: Callable[..., object]) -> "Snapshot":
        if type(world) is not World or len(world.players) != len(self.solved):
            raise GameError(function, "it must return the world, with a player for each team")
        return Snapshot(self.game, self.seed, world, self.round, self.teams, self.solved)

    def _seated(self, step: RosterStep) -> "Snapshot":
        solved, teams, world = self.solved | {}, self.teams, self.world  # type: ignore[operator]
        changed = set()
        for team, seat in step.seats.items():
            if seat:
                solved[team] = seat.solved
            else:
                del solved[team]
            if self.is_in_play(team) != bool(seat and seat.in_play):
                changed.add(team)
        if changed:
            teams = tuple(sorted(changed.symmetric_difference(teams)))
        seated = Snapshot(self.game, self.seed, world, self.round, teams, MappingProxyType(solved))
        if all(seat and team in self.solved for team, seat in step.seats.items()):
            return seated
        players = {team: player for team, player in world.players.items() if team in solved}
        world = replace(world, players=MappingProxyType(players))
        now = seated.now(step.time, step.over)
        for team in sorted(solved.keys() - players):
            players[team] = called(self.game.join, world, team, now)
        return replace(seated, world=world)


class Checkpoint(Struct, frozen=True, gc=False):
    """A kept copy of the world, and the steps that followed it."""

    snapshot: Snapshot
    steps: tuple[Step, ...] = ()


class PlayedWorld(Struct, frozen=True, dict=True):
    """A world as it stands, and how it came to be so. It never changes."""

    snapshot: Snapshot
    latest: Checkpoint
    earlier: tuple[Checkpoint, ...] = ()

    @classmethod
    def new(cls, game: AnyGame, settings: WorldSettings, seed: str, round: int = 0) -> Self:
        nobody: Mapping[int, Any] = MappingProxyType({})
        common = called(
            game.start, settings, Now(round * settings.round_ms, False, round, (), nobody, seed)
        )
        snapshot = Snapshot(game, seed, World(settings, nobody, common), round, (), nobody)
        return cls(snapshot, Checkpoint(snapshot))

    def steps(self) -> Iterator[Step]:
        return (step for checkpoint in (*self.earlier, self.latest) for step in checkpoint.steps)

    def score(self, team: int, time: int, over: bool) -> int:
        """Raises `GameError`. After the end a score may need every team, so all are kept."""
        snapshot = self.snapshot
        if not over:
            return snapshot.scores((team,), snapshot.now(time, over))[0]

        def all_scores() -> dict[int, int]:
            teams = tuple(snapshot.solved)
            return dict(zip(teams, snapshot.scores(teams, snapshot.now(time, over)), strict=True))

        return self.cached(("scores", time), all_scores)[team]

    def cached(self, key: object, work_out: Callable[[], T]) -> T:
        """The world never changes, so neither does what follows from it and the key."""
        cache: dict[object, T] = self.__dict__.setdefault("_cache", {})
        if key not in cache:
            cache[key] = work_out()
        return cache[key]

    def after(self, step: Step) -> "PlayedWorld | Refusal":
        """Raises `GameError`."""
        snapshot = self._recall(step) or self.snapshot.after(step)
        if isinstance(snapshot, Refusal):
            return snapshot
        latest = Checkpoint(self.latest.snapshot, (*self.latest.steps, step))
        is_due = snapshot.round - latest.snapshot.round >= ROUNDS_PER_CHECKPOINT
        if is_due or len(latest.steps) >= STEPS_PER_CHECKPOINT:
            return PlayedWorld(snapshot, Checkpoint(snapshot), (*self.earlier, latest))
        return PlayedWorld(snapshot, latest, self.earlier)

    def tried(self, step: Step) -> Snapshot | Refusal:
        """For a rule: what `after` would hold."""
        return self._remember(step, self.snapshot.after(step))

    def without(self, seqs: Collection[int], *, mended: bool = False) -> "Replayed":
        """As if these moves had never been made; if `mended`, as if no round had failed either.
        Raises `GameError`."""
        return self._recall((frozenset(seqs), mended)) or self._replayed(seqs, mended)

    def tried_without(self, seqs: Collection[int], *, mended: bool = False) -> list[int]:
        """For a rule: the other moves that would fall."""
        replayed = self._replayed(seqs, mended)
        self._remember((frozenset((*seqs, *replayed.fallen)), mended), Replayed(replayed.world, []))
        return replayed.fallen

    def _replayed(self, seqs: Collection[int], mended: bool) -> "Replayed":
        checkpoints, dropped = [*self.earlier, self.latest], frozenset(seqs)
        since = min((*dropped, *(self.failed_rounds() if mended else ())), default=None)
        if since is None:
            return Replayed(self, [])
        first = max(
            (n for n, each in enumerate(checkpoints) if each.steps and each.steps[0].seq < since),
            default=0,
        )
        snapshot, fallen, stopped = checkpoints[first].snapshot, [], set[int]()
        for at in range(first, len(checkpoints)):
            start, kept = snapshot, []
            for step in checkpoints[at].steps:
                if type(step) is MoveStep and (step.seq in dropped or step.team in stopped):
                    after: Snapshot | Refusal | None = None
                else:
                    if mended and type(step) is RoundStep:
                        step = replace(step, failed=False)
                    after = snapshot.after(step)
                if type(after) is Snapshot:
                    snapshot = after
                    kept.append(step)
                else:
                    assert type(step) is MoveStep
                    stopped.add(step.team)  # A team's later moves rest on its earlier ones.
                    fallen += [] if step.seq in dropped else [step.seq]
            checkpoints[at] = Checkpoint(start, tuple(kept))
        return Replayed(PlayedWorld(snapshot, checkpoints[-1], tuple(checkpoints[:-1])), fallen)

    def failed_rounds(self) -> list[int]:
        """By seq."""
        return [step.seq for step in self.steps() if type(step) is RoundStep and step.failed]

    # The fold does next just what a rule has tried, so the game's code need run only once. The
    # result is dropped when it is used, or every world would keep all the later ones alive.

    def _remember(self, question: object, answer: T) -> T:
        self.__dict__["_tried"] = question, answer
        return answer

    def _recall(self, question: object) -> Any:
        asked, answer = self.__dict__.pop("_tried", (None, None))
        return answer if asked == question else None


class Replayed(Struct, frozen=True):
    """`fallen` are the moves that rested on those left out, by seq."""

    world: PlayedWorld
    fallen: list[int]


def called(function: Callable[..., T], *arguments: object) -> T:
    """Call one of a game's functions. Whatever it raises becomes a `GameError`."""
    try:
        return function(*arguments)
    except Exception as error:
        raise GameError.raised(function, error) from error


def cost_of(game: AnyGame, move: Move) -> int:
    cost = called(game.cost, move)
    if type(cost) is not int or not 0 <= cost <= MAX_NUMBER:
        raise GameError(game.cost, "it must give a whole number, 0 or more")
    return cost


def faults_of(game: AnyGame, settings: WorldSettings) -> list[tuple[str, str]]:
    try:
        return [(key, cause) for key, cause in game.faults(settings)]
    except Exception as error:
        raise GameError.raised(game.faults, error) from error


def digest_of(scores: object) -> str:
    return sha256(msgspec.json.encode(scores)).hexdigest()[:16]
