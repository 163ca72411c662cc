"""How did one team play in its world? A few frames of its picture, for the prize-giving."""

from collections.abc import Collection, Iterator

from contest.errors import GameError
from contest.plugin.board import BoardStep
from contest.plugin.drawing import Drawing, drawing_of
from contest.plugin.world import Now
from contest.projections import worlds
from contest.projections.standings import score_of
from contest.projections.state import State
from contest.projections.teams import Team
from contest.projections.world import MoveStep, PlayedWorld, Snapshot
from contest.projections.world_views import picture_of

MAX_FRAMES = 40
MAX_BYTES = 500_000
"""Of one team's maps together, so a large map gets fewer frames."""


class Frame(BoardStep, frozen=True):
    """The team's picture and score at a time on the clock of play."""

    time_ms: int
    score: int
    drawing: Drawing


def play_of(state: State, team: Team) -> list[Frame]:
    """After moves that are spread evenly over the team's, and at the end. It is cached, since the
    prize-giving is polled. There are none if the game fails to draw them."""
    cache = vars(worlds.world_of(state, team))
    if (key := f"_play_{team.registration.number}_{state.seq}") not in cache:
        try:
            cache[key] = _frames(state, team)
        except GameError:
            cache[key] = []
    frames: list[Frame] = cache[key]
    return frames


def _frames(state: State, team: Team) -> list[Frame]:
    number, key = team.registration.number, worlds.key_of(state, team.registration.room)
    world, end = state.worlds[key], worlds.now_in(state, key, state.time)

    def drawn(snapshot: Snapshot, now: Now) -> Drawing:
        return drawing_of(picture_of(snapshot, number, now), now.time)

    last = Frame(end.time, score_of(state, team), drawn(world.snapshot, end))
    own = [step.seq for step in world.steps() if type(step) is MoveStep and step.team == number]
    count = min(len(own), MAX_FRAMES - 1, MAX_BYTES // (len(last.drawing.svg) + 1))
    frames = []
    for snapshot, now in _after(world, {own[n * len(own) // count] for n in range(count)}):
        points = sum(state.problems[problem].points for problem in now.solved[number])
        score = points + snapshot.scores((number,), now)[0]
        frames.append(Frame(now.time, score, drawn(snapshot, now)))
    return [*frames, last]


def _after(world: PlayedWorld, seqs: Collection[int]) -> Iterator[tuple[Snapshot, Now]]:
    """The world just after each of these moves, played from the checkpoint before it."""
    for checkpoint in (*world.earlier, world.latest):
        snapshot = checkpoint.snapshot
        until = max((step.seq for step in checkpoint.steps if step.seq in seqs), default=0)
        for step in (step for step in checkpoint.steps if step.seq <= until):
            after = snapshot.after(step)
            assert isinstance(after, Snapshot)  # A standing move is never refused.
            snapshot = after
            if type(step) is MoveStep and step.seq in seqs:
                yield snapshot, snapshot.now(step.time, step.over)
