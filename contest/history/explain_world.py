"""A team's score in a world, taken apart by what made it."""

from collections.abc import Sequence
from typing import Literal, get_args

from msgspec import Struct
from msgspec.structs import replace

from contest.events import events
from contest.events.world import FailedRoundsPlayed, Moved, RoundPlayed
from contest.history.steps import Step, in_play
from contest.history.timeline import Line, lines_of, opening_of
from contest.plugin.drawing import Drawing
from contest.plugin.picture import Picture
from contest.projections.standings import game_points
from contest.projections.state import State
from contest.projections.world_views import world_view
from contest.words import Language, Words

Source = Literal["start", "moves", "rounds", "corrections", "other", "end"]

_CORRECTIONS = (
    events.EntriesUndone,
    events.EntryAmended,
    events.RefusalOverruled,
    FailedRoundsPlayed,
)


class WorldPart(Struct, frozen=True):
    """`text` names its source. Its `lines` have the game's points alone, and add up to `points`."""

    source: Source
    text: str
    points: int
    lines: list[Line]


class ExplainedWorld(Struct, frozen=True):
    """The `parts` add up to `score`. The picture is the one that the team's drawer sees."""

    score: int
    parts: list[WorldPart]
    picture: Picture
    drawing: Drawing


def explained_world(
    state: State, number: int, story: Sequence[Step], language: Language
) -> ExplainedWorld:
    team, words = state.teams[number], Words(language, state.setup.game)
    played = in_play(state, story, number)
    gains = [replace(step, moved=step.in_game) for step in played if number in step.in_game]
    parts = []
    for source in get_args(Source):
        steps = [step for step in gains if _source(step, number) == source]
        lines = lines_of(state, number, steps, story, language)
        if lines := opening_of(state, number, played, language) if source == "start" else lines:
            points = sum(line.points for line in lines)
            parts.append(WorldPart(source, words.say(f"history.source_{source}"), points, lines))
    view = world_view(state, team.registration.room, number, state.time)
    return ExplainedWorld(game_points(state, team), parts, view.picture, view.drawing)


def _source(step: Step, team: int) -> Source:
    match event := step.record.event:
        case Moved() if event.team == team:
            return "moves"
        case RoundPlayed():
            return "rounds"
        case events.ClockEvent():
            return "end"
    return "corrections" if isinstance(event, _CORRECTIONS) else "other"
