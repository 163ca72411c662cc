"""A contest as its log shows it, at its end or at any moment."""

from msgspec import Struct

from contest.audit.moments import Moment
from contest.audit.reader import LogReader
from contest.events.events import Phase
from contest.projections.standings import Standing, standings_of
from contest.projections.state import State
from contest.projections.views import TeamView, team_view
from contest.projections.world_views import require_scores


class Replay(Struct, frozen=True):
    """The standings and the team views as of record `seq`, whose hash is `head`."""

    seq: int
    phase: Phase
    standings: list[Standing]
    head: str
    id: str
    title: str
    clock_ms: int
    teams: list[TeamView]


def replay_of(state: State, teams: list[TeamView] | None = None) -> Replay:
    """With every team's view, unless `teams` gives the ones to show. Raises `GameError`."""
    require_scores(state)
    return Replay(
        seq=state.seq,
        phase=state.clock.phase,
        standings=standings_of(state),
        head=state.hash,
        id=state.setup.id,
        title=state.setup.title,
        clock_ms=state.clock.elapsed_at(state.time),
        teams=[team_view(state, n) for n in sorted(state.teams)] if teams is None else teams,
    )


def read_replay(reader: LogReader, moment: Moment | None = None) -> Replay:
    replay = replay_of(reader.skip_to(moment))
    reader.finish()
    return replay
