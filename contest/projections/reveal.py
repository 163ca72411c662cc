"""What has the prize-giving shown, and which step comes next?"""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from contest.events.events import Phase
from contest.events.limits import MAX_TEAMS, Label, Name
from contest.plugin.board import BoardStep
from contest.projections.scope import Scope
from contest.projections.standings import Standing, standings_of
from contest.projections.state import State
from contest.projections.world_play import play_of

PODIUM = 3
MAX_WITH_BOARDS = 4
"""More teams than this on one rank do not fit on a projector with their boards."""


class Position(Struct, frozen=True, forbid_unknown_fields=True):
    """Ranks up to `top` are still secret; null hides all. `table` ends on the standings. With a
    `category` or a `site`, the ranks are those within it. A `room` shows its own teams, which keep
    their ranks unless `within_room`."""

    top: Annotated[int, Meta(ge=0, le=MAX_TEAMS)] | None
    table: bool = False
    category: Name | None = None
    room: Name | None = None
    site: Label | None = None
    within_room: bool = False

    def __post_init__(self) -> None:
        if self.table and self.top != 0:
            raise ValueError("`table` shows every rank, so `top` must be 0")

    @property
    def shows_everything(self) -> bool:
        return self.table and not (self.category or self.room or self.site)


NOT_BEGUN = Position(None)


class Place(Struct, frozen=True, omit_defaults=True):
    """In one category's prize-giving `rank` is the rank within it, and the overall one stays
    secret. `moves` are there for the winners that have just been revealed. A team that never
    `took_part` is in the table alone, and is shown no place there."""

    rank: int | None
    team: int
    name: str
    school: str
    score: int
    category: str = ""
    category_rank: int | None = None
    room: str = ""
    guest: bool = False
    disqualified: bool = False
    moves: Sequence[BoardStep] | None = None
    took_part: bool = True


class RevealView(Struct, frozen=True, omit_defaults=True):
    """`places` are those revealed so far, best first. Ranks up to `top` are still secret."""

    phase: Phase
    top: int | None
    table: bool
    places: list[Place]
    category: str | None = None
    room: str | None = None
    site: str | None = None


class RevealSteps(Struct, frozen=True):
    """The positions one step on and one step back, and the teams to call now and next."""

    position: Position
    next: Position | None
    back: Position | None
    next_rank: int | None
    on_screen: list[Place]
    comes_next: list[Place]


def reveal_view(state: State, position: Position) -> RevealView:
    top, table = position.top, position.table
    places = [] if top is None else _places(state, position)
    if not table:
        places = [place for place in places if place.took_part and (place.rank or 0) > (top or 0)]
        latest = _first_rank(places)
        if len(latest) <= MAX_WITH_BOARDS and latest and (latest[0].rank or 0) <= PODIUM:
            places[: len(latest)] = (replace(each, moves=_moves(state, each)) for each in latest)
    whose = () if top is None else (position.category, position.room, position.site)
    return RevealView(state.clock.phase, top, table, places, *whose)


def reveal_steps(state: State, position: Position) -> RevealSteps:
    """The curtain comes first, then each rank from the last up, then the table."""
    ranked = [place for place in _places(state, position) if place.rank and place.took_part]
    top = position.top

    def at(top: int | None, *, table: bool = False) -> Position:
        return replace(position, top=top, table=table)

    if top is None:
        return RevealSteps(position, at(ranked[-1].rank if ranked else 0), None, None, [], [])
    if position.table:
        return RevealSteps(position, None, at(0), None, [], [])
    secret = [place for place in ranked if (place.rank or 0) <= top]
    on_screen, comes_next = _first_rank(ranked[len(secret) :]), _first_rank(secret[::-1])[::-1]
    rank = comes_next[0].rank if comes_next else None
    onward = at(rank - 1) if rank else at(0, table=True)
    back = at(on_screen[0].rank if on_screen else None)
    return RevealSteps(position, onward, back, rank, on_screen, comes_next)


def _places(state: State, position: Position) -> list[Place]:
    """Every team of the position's category, site and room, secret or not."""

    def place(row: Standing) -> Place:
        in_category = row.category_rank or None
        return Place(
            in_category if position.category else row.rank,
            row.team,
            row.name,
            state.teams[row.team].registration.school,
            row.score,
            row.category,
            None if position.category else in_category,
            row.room,
            row.guest,
            row.disqualified,
            took_part=row.took_part,
        )

    scope = Scope(position.site, position.room if position.within_room else None)
    return [
        place(row)
        for row in standings_of(state, scope)
        if position.category in (None, row.category) and position.room in (None, row.room)
    ]


def _moves(state: State, place: Place) -> Sequence[BoardStep]:
    team = state.teams[place.team]
    return play_of(state, team) if state.worlds else team.board.replay()


def _first_rank(places: list[Place]) -> list[Place]:
    return [place for place in places if place.rank == places[0].rank]
