"""One team's side of a game that is played on paper."""

from collections.abc import Iterable, Mapping, Sequence
from enum import StrEnum
from typing import Self

from msgspec import Struct

from contest.events.events import BoardEvent, EntryEvent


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

    def without_check(self, seq: int) -> Self:
        """The board without the paper check at `seq`. It is this very one if that cannot go."""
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

    def reported(self) -> Mapping[int, Mapping[str, str]]:
        """For each part, what its paper showed at each spot that differed at its last check."""
        return {}

    def fault_of(self, event: EntryEvent | BoardEvent) -> str | None:
        """Why an event from a log that was tampered with cannot be applied, if it cannot."""
        return None

    def view(self) -> Sequence[BoardPart]:
        """The board in the team view."""
        return []

    def replay(self) -> Sequence[BoardStep]:
        """How the board filled, move by move, for the prize-giving."""
        return []
