"""Who is winning?"""

from collections.abc import Iterable

from msgspec import Struct

from contest.games.sudoku2012.score import Scoring, score_sheet
from contest.games.sudoku2012.sheet import BLANK
from contest.projections.state import Standing, State
from contest.projections.teams import Merit, Team


class Change(Struct, frozen=True):
    """How a command would move a team, each as before and after."""

    team: int
    score: tuple[int | None, int | None]
    rank: tuple[int | None, int | None]


def merit_of(team: Team, scoring: Scoring) -> Merit:
    if team.merit is None:
        grids = (grid for grid in team.sheets.values() if grid != BLANK)
        score = team.adjustment + sum(score_sheet(grid, scoring).score for grid in grids)
        solved = team.solved() if scoring.ties == "problems" else []
        team.merit = (score, len(solved), *reversed(solved))
    return team.merit


def score_of(team: Team, scoring: Scoring) -> int:
    return merit_of(team, scoring)[0]


def ranked(teams: Iterable[Team], scoring: Scoring) -> list[tuple[int | None, Team]]:
    """Teams from first to last, with their ranks. Withdrawn teams are not listed."""
    listed = [team for team in teams if not team.withdrawn]
    listed.sort(key=lambda team: team.registration.number)
    playing = [team for team in listed if not team.disqualified]
    playing.sort(key=lambda team: merit_of(team, scoring), reverse=True)
    places: list[tuple[int | None, Team]] = []
    rank, above = 0, None
    for place, team in enumerate(playing, 1):
        if team.merit != above:
            rank, above = place, team.merit
        places.append((rank, team))
    return places + [(None, team) for team in listed if team.disqualified]


def standings_of(state: State) -> list[Standing]:
    scoring = state.setup.scoring
    return [
        Standing(rank, team.registration.number, team.registration.name, score_of(team, scoring))
        for rank, team in ranked(state.teams.values(), scoring)
    ]


def changes_between(before: list[Standing], after: list[Standing]) -> tuple[Change, ...]:
    """Every team whose score or rank differs. A team that is not listed has neither."""
    old, new = ({row.team: (row.score, row.rank) for row in rows} for rows in (before, after))
    unlisted = (None, None)
    moves = ((n, old.get(n, unlisted), new.get(n, unlisted)) for n in sorted(old.keys() | new))
    return tuple(
        Change(team, score=(was[0], now[0]), rank=(was[1], now[1]))
        for team, was, now in moves
        if was != now
    )
