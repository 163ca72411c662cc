"""What a game adds to the printouts: its `printouts.py`, beside a `templates/game.typ`."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, Protocol

from contest.events.setup import Setup
from contest.plugin.installed import game_named
from contest.projections.teams import Team
from contest.words import Words


class Backdrop(NamedTuple):
    """Pages that are the same for every team, and so are typeset once.

    `headings` says for each page where a team's heading goes, in mm from the top.
    """

    template: str
    data: Mapping[str, object]
    headings: Sequence[Sequence[float]]


class GamePrintouts(Protocol):
    KINDS: tuple[str, ...]
    """The kinds of page that the game adds to a team's kit. Each names a template."""

    def kit_pages(self, kind: str, setup: Setup) -> Backdrop: ...

    def spare_pages(self, kind: str, setup: Setup, teams: int) -> tuple[Backdrop, int] | None:
        """A page with no team's name, and how many copies of it the desks need."""

    def rules(self, setup: Setup, words: Words) -> tuple[dict[str, list[str]], object]:
        """The game's sections of the rules, and the data for `scoring-rules` in `game.typ`."""

    def take_home(self, team: Team, words: Words) -> object:
        """The data for `team-board` in `game.typ`."""


def printouts_of(game: str) -> GamePrintouts | None:
    return game_named(game).printouts()
