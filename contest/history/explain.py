"""A team's score, taken apart down to the records that made it."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from contest.audit.moments import Moment
from contest.audit.reader import LogReader
from contest.events.events import ScoreAdjusted
from contest.history.explain_world import ExplainedWorld, explained_world
from contest.history.game_part import ExplainedPart
from contest.history.steps import Step, read_story
from contest.history.timeline import Line, lines_of, team_in
from contest.projections.standings import score_of, standings_of
from contest.projections.state import State
from contest.words import Language


class Explanation(Struct, frozen=True):
    """The points of `sheets`, `problems`, `world` and `adjustments` add up to `score`."""

    seq: int
    head: str
    team: int
    name: str
    rank: int | None
    score: int
    disqualified: bool
    withdrawn: bool
    sheets: Sequence[ExplainedPart]
    adjustments: list[Line]
    pieces: list[int]  # Earned and never spent in a move, so worth nothing.
    problems: dict[int, int]  # Where there are no moves: the points of each solved problem.
    game: str
    world: ExplainedWorld | None = None


def read_explanation(
    reader: LogReader, team: int, moment: Moment | None = None, language: Language = "en"
) -> Explanation:
    story = read_story(reader, team, moment)
    explanation = explanation_of(reader.state, team, story, language)
    reader.finish()
    return explanation


def explanation_of(
    state: State, number: int, story: Sequence[Step], language: Language = "en"
) -> Explanation:
    """`story` is the team's steps up to `state`."""
    team, game, has_pieces = team_in(state, number), state.game.history(), state.game.has_pieces
    adjustments = [
        replace(step, moved={number: event.points})
        for step in story
        if isinstance(event := step.record.event, ScoreAdjusted)
        and event.team == number
        and not state.was_practice(step.record.seq)
    ]
    return Explanation(
        seq=state.seq,
        head=state.hash,
        team=number,
        name=team.registration.name,
        rank=next((row.rank for row in standings_of(state) if row.team == number), None),
        score=score_of(state, team),
        disqualified=team.disqualified,
        withdrawn=team.withdrawn,
        sheets=game.explain(state, number, story, language) if game else [],
        adjustments=lines_of(state, number, adjustments, (), language),
        pieces=team.unspent() if has_pieces else [],
        problems={} if has_pieces else {n: state.problems[n].points for n in team.solved()},
        game=state.setup.game,
        world=explained_world(state, number, story, language) if state.worlds else None,
    )
