"""The base class of a game that is played in a world. `docs/games.md` teaches it."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from hashlib import sha256
from types import MappingProxyType
from typing import Any, ClassVar, Generic, Literal, Self, TypeVar

import msgspec
from msgspec import Struct

from contest.events.world import WorldRules, WorldSettings, WorldSetup
from contest.plugin.game import Game
from contest.plugin.moves import form_of
from contest.plugin.picture import Picture

S = TypeVar("S", bound=WorldSettings)
P = TypeVar("P")
C = TypeVar("C")

Reader = int | Literal["public", "chief"]
"""Whom a picture is for. A number is a team's drawer."""


class World(Struct, Generic[S, P, C], frozen=True):
    """The settings, each team's facts by its number, and what is common to all. It never changes:
    each `with_…` gives a new world."""

    settings: S
    players: Mapping[int, P]
    common: C

    def with_player(self, team: int, player: P) -> Self:
        return self.with_players({team: player})

    def with_players(self, changed: Mapping[int, P]) -> Self:
        players = MappingProxyType(self.players | changed)  # type: ignore[operator]
        return type(self)(self.settings, players, self.common)

    def with_common(self, common: C) -> Self:
        return type(self)(self.settings, self.players, common)


class Now(Struct, frozen=True):
    """All that a game may know besides its world."""

    time: int  # On the clock of play, in ms.
    over: bool  # Whether play has ended. Last visits come after that.
    round: int  # The round that is being played, or else the latest one.
    teams: Sequence[int]  # Those in play, ascending. A withdrawn team keeps its player.
    solved: Mapping[int, Sequence[int]]  # Each player's solved problems.
    _seed: str

    def chance(self, key: object, below: int) -> int:
        """A number from 0 to `below` - 1. In one round, the same key gives the same number."""
        digest = sha256(msgspec.json.encode((self._seed, self.round, key))).digest()
        return int.from_bytes(digest) % below


class Refusal(Struct, frozen=True):
    """Why a move cannot be made. The game's words have a sentence for `refusal.CODE`."""

    code: str


class WorldGame(Game, ABC, Generic[S, P, C]):
    """Its functions are pure: what they return follows from their arguments alone."""

    name: str
    settings: type[S]
    sample: ClassVar[str] = ""
    """A `[world]` section, without that heading, for `contest init`, the demo and the checks."""
    words: ClassVar[Mapping[str, Mapping[str, str | list[str]]]]
    """By language, and then by key."""
    teams_interact: ClassVar[bool] = True
    """If not, each room has a world and a clock of its own."""
    secrets: ClassVar[Sequence[str]] = ()
    """The fields of a player that only its own drawer may learn."""
    moves_per_problem: ClassVar[int] = 1
    draws_per_turn: ClassVar[int] = 3

    def faults(self, settings: S) -> Iterable[tuple[str, str]]:
        """Each key of the settings that cannot be played with, and why."""
        return ()

    def start(self, settings: S, now: Now) -> C:
        """The world's `common`, before any team has joined."""
        return None  # type: ignore[return-value]

    @abstractmethod
    def join(self, world: World[S, P, C], team: int, now: Now) -> P:
        """A team's player, as it begins."""

    def cost(self, move: Any) -> int:
        return 1

    @abstractmethod
    def move(
        self, world: World[S, P, C], team: int, move: Any, now: Now
    ) -> World[S, P, C] | Refusal: ...

    def round(self, world: World[S, P, C], now: Now) -> World[S, P, C]:
        return world

    @abstractmethod
    def score(self, world: World[S, P, C], team: int, now: Now) -> int:
        """The team's points in the game. Those of its problems are added to them."""

    def scores(self, world: World[S, P, C], teams: Sequence[int], now: Now) -> list[int]:
        """Override it too if `score` has to look at every team, so that this is done once."""
        return [self.score(world, team, now) for team in teams]

    def facts(self, world: World[S, P, C], team: int, now: Now) -> object:
        """The team view's `player`, for its drawer and the chief: a struct or a dict."""
        return world.players[team]

    @abstractmethod
    def picture(self, world: World[S, P, C], reader: Reader, now: Now) -> Picture: ...

    # The rest is what the core derives from the above.

    has_moves = True

    def __init__(self) -> None:
        """Raises `TypeError` for a declaration that the core cannot use."""
        for name in ("moves", "secrets"):
            if not isinstance(getattr(self, name), tuple | list):
                raise TypeError(f"`{name}` must be a tuple. Write a comma after its only item")
        if "en" not in getattr(self, "words", ()):
            raise TypeError('a game needs `words`, with a table for "en"')
        if not (self.moves and issubclass(self.settings, WorldSettings)):
            raise TypeError("a game needs `moves`, and `settings` that are a `WorldSettings`")
        self.forms = tuple(map(form_of, self.moves))
        if len({form.type for form in self.forms}) < len(self.forms):
            raise TypeError("two moves have one tag")
        self.refusals = [
            key.removeprefix("refusal.") for key in self.texts("en") if key.startswith("refusal.")
        ]
        defaults = [
            (field.name, field.type, getattr(self, field.name))
            for field in msgspec.structs.fields(WorldRules)
            if field.name in ("moves_per_problem", "draws_per_turn")
        ]
        rules = _subclass(WorldRules, defaults)
        fields = [("rules", rules, rules()), ("world", self.settings)]
        self.setup_type = _subclass(WorldSetup, fields, tag=self.name)

    def texts(self, language: str) -> Mapping[str, Any]:
        """A language that the game lacks gets its English."""
        own = {**self.words["en"], **self.words.get(language, {})}
        return {k if k.startswith("refusal.") else f"game.{k}": text for k, text in own.items()}


def _subclass(base: type[Struct], fields: Iterable[Any], **options: Any) -> Any:
    return msgspec.defstruct(base.__name__, fields, bases=(base,), kw_only=True, **options)
