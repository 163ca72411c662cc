"""What has the prize-giving shown, and how did the winners' boards fill?"""

from collections.abc import Sequence

from msgspec import Struct

from contest.projections.game import BoardStep
from contest.projections.standings import ranking, results_of
from contest.projections.state import State

PODIUM = 3
MAX_WITH_BOARDS = 4
"""More teams than this on one rank do not fit on a projector with their boards."""


class Place(Struct, frozen=True, omit_defaults=True):
    """`moves` are there for the winners that have just been revealed."""

    rank: int | None
    team: int
    name: str
    school: str
    score: int
    moves: Sequence[BoardStep] | None = None


def places_below(state: State, top: int, *, table: bool) -> list[Place]:
    """The teams ranked below `top`, best first. Only the table lists those with no rank."""
    shown = [
        (team, row) for team, row in ranking(results_of(state)) if table or (row.rank or 0) > top
    ]
    latest = sum(row.rank == shown[0][1].rank for _, row in shown)
    with_boards = 0 if table or latest > MAX_WITH_BOARDS else latest
    return [
        Place(
            row.rank,
            row.team,
            row.name,
            team.registration.school,
            row.score,
            team.board.replay() if index < with_boards and (row.rank or 0) <= PODIUM else None,
        )
        for index, (team, row) in enumerate(shown)
    ]
