"""How did one team play in its world? A few frames of its picture, for the prize-giving."""

from collections.abc import Iterator, Set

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
    try:
        key = ("play", team.registration.number, state.seq)
        return worlds.world_of(state, team).cached(key, lambda: _frames(state, team))
    except GameError:
        return []


def frames_after(
    state: State, world: PlayedWorld, seqs: Set[int]
) -> Iterator[tuple[MoveStep, Frame]]:
    """What its team sees just after each of these moves. Raises `GameError`."""
    for checkpoint in (*world.earlier, world.latest):
        snapshot = checkpoint.snapshot
        until = max((step.seq for step in checkpoint.steps if step.seq in seqs), default=0)
        for step in (step for step in checkpoint.steps if step.seq <= until):
            after = snapshot.after(step)
            assert isinstance(after, Snapshot)  # A standing move is never refused.
            snapshot = after
            if type(step) is MoveStep and step.seq in seqs:
                now = snapshot.now(step.time, step.over)
                points = sum(state.problems[problem].points for problem in now.solved[step.team])
                score = points + snapshot.scores((step.team,), now)[0]
                yield step, Frame(now.time, score, _drawn(snapshot, step.team, now))


def _frames(state: State, team: Team) -> list[Frame]:
    number, key = team.registration.number, worlds.key_of(state, team.registration.room)
    world, end = state.worlds[key], worlds.now_in(state, key, state.time)
    last = Frame(end.time, score_of(state, team), _drawn(world.snapshot, number, end))
    own = [step.seq for step in world.steps() if type(step) is MoveStep and step.team == number]
    count = min(len(own), MAX_FRAMES - 1, MAX_BYTES // (len(last.drawing.svg) + 1))
    chosen = {own[n * len(own) // count] for n in range(count)}
    return [*(frame for _, frame in frames_after(state, world, chosen)), last]


def _drawn(snapshot: Snapshot, team: int, now: Now) -> Drawing:
    return drawing_of(picture_of(snapshot, team, now), now.time)
