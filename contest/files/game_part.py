"""What a game adds to the files: its columns of the problem list, their samples, and advice."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Protocol

from contest.events import limits
from contest.events.setup import Setup
from contest.files.cells import whole_number
from contest.files.faults import quoted
from contest.files.headings import ListColumn
from contest.files.rows import ListRow
from contest.plugin.installed import game_named
from contest.words.speaking import say


class GameFiles(Protocol):
    """A game's `files.py`. A problem's fields go by the names of their columns."""

    COLUMNS: Sequence[ListColumn]

    def read_fields(self, row: ListRow) -> dict[str, Any]: ...

    def sample_fields(self, count: int, seed: int) -> list[dict[str, Any]]: ...

    def advise(self, setup: Setup) -> Iterator[str]:
        """Warnings about the problem list."""

    def starter_lines(self, setup: Setup) -> Mapping[str, str]:
        """The game's own lines of a new contest file, by section."""


class _PointsAlone:
    """With no game, a problem is worth its points."""

    COLUMNS: Sequence[ListColumn] = (ListColumn("points", "points, body, počet bodů", "bodů"),)

    def read_fields(self, row: ListRow) -> dict[str, Any]:
        if not (text := row.label("points")):
            return {}
        if (points := whole_number(text)) is None or points > limits.MAX_POINTS:
            row.fault(say("fault.bad_points", text=quoted(text), most=limits.MAX_POINTS))
            return {}
        return {"points": points}

    def sample_fields(self, count: int, seed: int) -> list[dict[str, Any]]:
        return [{"points": 1 + 3 * index // count} for index in range(count)]

    def advise(self, setup: Setup) -> Iterator[str]:
        return iter(())

    def starter_lines(self, setup: Setup) -> Mapping[str, str]:
        return {}


def game_files(game: str) -> GameFiles:
    return game_named(game).files() or _PointsAlone()
