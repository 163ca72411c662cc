"""All that the core knows of a game: a team's board, and what it scores.

The defaults here are those of a contest with no game. A game overrides what it needs.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from enum import StrEnum
from functools import cached_property
from typing import TYPE_CHECKING, Self

from msgspec import Struct

from contest.errors import BadInputError
from contest.events.events import BoardEvent, EntryEvent
from contest.events.setup import Problem, Setup

if TYPE_CHECKING:
    from contest.projections.teams import Team


class BoardPart(Struct, frozen=True):
    """A part of a board, such as a sheet, as its game shows it in the team view."""


class BoardStep(Struct, frozen=True):
    """A board after one move, as its game shows it at the prize-giving."""


class Board(Struct, frozen=True, dict=True):
    """One team's side of the game. It never changes, so a score cached on it cannot go stale."""

    def after(self, seq: int, event: EntryEvent | BoardEvent) -> Self:
        """The board after one of the game's own events."""
        return self

    def without(self, seq: int, event: EntryEvent) -> Self:
        """The board after one of the game's entries is taken back."""
        return self

    def resting_on(self, event: EntryEvent) -> Iterable[int]:
        """The standing moves that need this entry of the game's, by seq."""
        return ()

    def locks(self, event: EntryEvent) -> StrEnum | None:
        """The refusal for an undo or amendment of this entry, if it can no longer change."""
        return None

    def spent_on_paper(self) -> Iterable[int]:
        """The problems that count as spent although no move says so."""
        return ()

    def unchecked(self) -> Iterable[tuple[int, int]]:
        """Each part that is not yet compared with its paper, and the seq of its latest move."""
        return ()

    def differing(self, seq: int) -> int | None:
        """The part that differs from the paper check at `seq`, if it still does."""
        return None

    def fault_of(self, event: EntryEvent | BoardEvent) -> str | None:
        """Why an event from a log that was tampered with cannot be applied, if it cannot."""
        return None

    def view(self) -> Sequence[BoardPart]:
        """The board in the team view."""
        return []

    def replay(self) -> Sequence[BoardStep]:
        """How the board filled, move by move, for the prize-giving."""
        return []


class Game(ABC):
    setup_type: type[Setup]
    has_moves = False
    """Whether solved problems are spent in moves, at drawers' desks."""

    @cached_property
    def name(self) -> str:
        return str(self.setup_type.__struct_config__.tag)

    def new_board(self, setup: Setup) -> Board:
        return Board()

    def check_piece(self, piece: str) -> None:
        """Raise `BadInputError`, naming the cause, unless a problem can earn `piece`."""
        if piece:
            raise BadInputError("in this game a problem earns points, and nothing else")

    @abstractmethod
    def score(self, team: "Team", problems: Mapping[int, Problem]) -> int:
        """The team's score, without the chief's adjustments."""
