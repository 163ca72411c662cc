"""What a game adds to the telling of a log."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Protocol

from msgspec import Struct

from contest.events.commands import Command
from contest.history.steps import Step
from contest.projections.state import State
from contest.words import Language, Words


class ExplainedPart(Struct, frozen=True):
    """A part of a board, such as a sheet, as its game explains it."""

    score: int


class GameHistory(Protocol):
    def details(self, command: Command, facts: Mapping[str, object], words: Words) -> Iterable[str]:
        """What follows the deed in the sentence for one of the game's commands."""

    def explain(
        self, state: State, number: int, story: Sequence[Step], language: Language
    ) -> Sequence[ExplainedPart]:
        """The parts of a team's board, down to the moves that made it."""

    def as_text(
        self, parts: Sequence[Any], unspent: Sequence[int], table: Callable[[Any], list[str]]
    ) -> Iterable[str]:
        """Those parts, for a terminal."""
