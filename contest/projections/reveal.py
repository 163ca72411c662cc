"""What has the prize-giving shown, and how did the winners' sheets fill?"""

from collections.abc import Iterator

from msgspec import Struct

from contest.events.events import PieceDrawn
from contest.games.sudoku2012.piece import SQUARES
from contest.games.sudoku2012.score import Scoring, score_sheet
from contest.games.sudoku2012.sheet import BLANK, Square, drawn, rows_of, squares_in
from contest.projections.standings import ranked, score_of
from contest.projections.state import State
from contest.projections.teams import Team

PODIUM = 3
MAX_WITH_SHEETS = 4
"""More teams than this on one rank do not fit on a projector with their sheets."""


class Move(Struct, frozen=True):
    """A sheet after one move, and the sum of the team's sheets by then."""

    sheet: int
    grid: list[str]
    score: int


class Place(Struct, frozen=True, omit_defaults=True):
    """`moves` are there for the winners that have just been revealed."""

    rank: int | None
    team: int
    name: str
    school: str
    score: int
    moves: list[Move] | None = None


def places_below(state: State, top: int, *, table: bool) -> list[Place]:
    """The teams ranked below `top`, best first. Only the table lists the disqualified."""
    scoring = state.setup.scoring
    shown = [
        (rank, team)
        for rank, team in ranked(state.teams.values(), scoring)
        if table or (rank is not None and rank > top)
    ]
    latest = sum(rank == shown[0][0] for rank, _ in shown)
    with_sheets = 0 if table or latest > MAX_WITH_SHEETS else latest
    return [
        Place(
            rank,
            team.registration.number,
            team.registration.name,
            team.registration.school,
            score_of(team, scoring),
            moves_of(team, scoring) if index < with_sheets and rank and rank <= PODIUM else None,
        )
        for index, (rank, team) in enumerate(shown)
    ]


def moves_of(team: Team, scoring: Scoring) -> list[Move]:
    grids = dict.fromkeys(team.sheets, BLANK)
    scores = dict.fromkeys(team.sheets, 0)
    moves = []
    for sheet, squares in _strokes(team):
        grids[sheet] = drawn(grids[sheet], squares)
        scores[sheet] = score_sheet(grids[sheet], scoring).score
        moves.append(Move(sheet, rows_of(grids[sheet]), sum(scores.values())))
    return moves


def _strokes(team: Team) -> Iterator[tuple[int, list[Square]]]:
    """The standing draws in order, then whatever only an adopted paper shows."""
    missing = {sheet: set(squares_in(grid)) for sheet, grid in team.sheets.items()}
    for entry in sorted(team.entries(), key=lambda entry: entry.seq):
        if isinstance(draw := entry.event, PieceDrawn):
            kept = [square for square in draw.squares if square in missing[draw.sheet]]
            missing[draw.sheet].difference_update(kept)
            if kept:
                yield draw.sheet, kept
    for sheet in sorted(missing):
        squares = sorted(missing[sheet])
        for start in range(0, len(squares), SQUARES):
            yield sheet, squares[start : start + SQUARES]
