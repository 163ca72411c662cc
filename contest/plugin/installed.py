"""The installed games. Each, built in or not, is an entry point in the group `contest.games`."""

from functools import cache
from importlib.metadata import EntryPoint, entry_points

from contest.errors import GameMissingError
from contest.plugin.game import Game

GROUP = "contest.games"

DEFAULT_GAME = "sudoku-2012"
"""The game of a contest file that names none, and of every log in format 1."""

RELEASED_TOGETHER = (DEFAULT_GAME, "none")
"""These two shared one codec and one catalogue in format 2. So any contest knows their commands
and words, if only to refuse them with `not_in_this_game`."""


@cache
def _entry_points() -> dict[str, EntryPoint]:
    return {each.name: each for each in entry_points(group=GROUP)}


def game_names() -> list[str]:
    return sorted(_entry_points(), key=lambda name: (name != DEFAULT_GAME, name))


def game_named(name: str) -> Game:
    """Raises `GameMissingError`."""
    if name not in _entry_points():
        raise GameMissingError(name, "it is not installed")
    return _loaded(_entry_points()[name])


@cache
def _loaded(entry_point: EntryPoint) -> Game:
    name = entry_point.name
    try:
        game = entry_point.load()()
        if not isinstance(game, Game) or game.name != name:
            raise TypeError(f"{entry_point.value} is not the class of a game with that name")
    except Exception as error:  # It is anybody's code.
        cause = f"it cannot be loaded ({type(error).__name__}: {error})"
        if isinstance(error, AttributeError | ModuleNotFoundError):
            cause += (
                f". If {entry_point.value} was renamed, mend pyproject.toml and install it again"
            )
        raise GameMissingError(name, cause) from error
    return game


def installed_games() -> list[Game]:
    """Without those that cannot be loaded, which must not stop other games' contests."""
    games = []
    for name in game_names():
        try:
            games.append(game_named(name))
        except GameMissingError:
            continue
    return games


def package_of(name: str) -> str:
    """The package that a game comes from, with its version, such as `maso-contest 1.0.0`."""
    package = _entry_points()[name].dist
    return f"{package.name} {package.version}" if package else ""
