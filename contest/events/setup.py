"""A contest's whole set-up, as its first record holds it."""

import re
from collections.abc import Mapping
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated, Literal

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from contest.events import limits
from contest.events.limits import Id, Label, Name, Points, ProblemText, TeamNumber, Text

CHIEF = "chief"
CONTEST_ID = re.compile(rf"[a-z0-9-]{{1,{limits.MAX_ID}}}")
"""Use with `fullmatch`."""

Span = Annotated[int, Meta(ge=1, le=limits.MAX_DURATION_S * 1000)]
DeskCount = Annotated[int, Meta(ge=0, le=limits.MAX_DESKS_OF_A_ROLE)]
Sha256 = Annotated[str, Meta(pattern="^[0-9a-f]{64}$")]
Checkers = Annotated[tuple[Id | None, ...], Meta(max_length=limits.MAX_PROBLEMS)]
Ties = Literal["shared", "problems"]
SettingValues = dict[Id, Annotated[str, Meta(max_length=limits.MAX_WORLD_SETTINGS)] | int | None]


class Role(StrEnum):
    CHIEF = "chief"
    CHECKER = "checker"
    SWAPPER = "swapper"
    DRAWER = "drawer"
    LEAD = "lead"


DESK_ROLES = (Role.CHECKER, Role.SWAPPER, Role.DRAWER)


def role_of(sender: str) -> Role:
    return Role(sender.partition("-")[0])


class Setting(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    pass


class Rules(Setting, frozen=True, kw_only=True):
    """A game may add its own."""

    duration_ms: Span = 90 * 60_000
    turn_lapse_ms: Span = 120_000
    hand: Annotated[int, Meta(ge=1, le=limits.MAX_PROBLEMS)] = 7
    give_ups: Annotated[int, Meta(ge=0, le=limits.MAX_PROBLEMS)] = 4
    draws_per_turn: Annotated[int, Meta(ge=1, le=limits.MAX_PROBLEMS)] = 3
    queues: Literal["vouched", "recorded"] = "vouched"
    paper_check: Literal["optional", "required"] = "optional"


class BaseScoring(Struct, frozen=True, forbid_unknown_fields=True):
    """A game lists what its points are worth, and then `ties`."""

    if TYPE_CHECKING:

        @property
        def ties(self) -> Ties: ...


class PlainScoring(BaseScoring, frozen=True):
    ties: Ties = "shared"


class Hall(Setting, frozen=True, kw_only=True):
    """What anyone without a key may see. A freeze of 0 is no freeze."""

    standings: Literal["hidden", "live"] = "hidden"
    freeze_ms: Annotated[int, Meta(ge=0, le=limits.MAX_DURATION_S * 1000)] = 0
    until: Literal["final", "reveal"] = "final"


class Desks(Setting, frozen=True, kw_only=True):
    """How many desks there are, in all rooms together."""

    checkers: DeskCount = 1
    swappers: DeskCount = 1
    drawers: DeskCount = 1

    def count(self, role: Role) -> int:
        return (self.checkers, self.swappers, self.drawers)[DESK_ROLES.index(role)]

    def ids(self, *roles: Role) -> list[str]:
        """The desks of these roles, or of all."""
        return [f"{role}-{n + 1}" for role in roles or DESK_ROLES for n in range(self.count(role))]


class Room(Setting, frozen=True, kw_only=True, omit_defaults=True):
    """`checkers` names the checker of problem 1, of problem 2, and so on."""

    name: Name
    lead: Id
    desks: Annotated[tuple[Id, ...], Meta(max_length=3 * limits.MAX_DESKS_OF_A_ROLE)]
    checkers: Checkers
    site: Label = ""


Rooms = Annotated[tuple[Room, ...], Meta(max_length=limits.MAX_ROOMS)]


class Registration(Setting, frozen=True, kw_only=True):
    """A team as registered. With no desk of a role, only the chief acts for it there."""

    number: TeamNumber
    name: Name
    school: Label = ""
    category: Label = ""
    swapper: str | None = None
    drawer: str | None = None
    room: Label = ""
    guest: bool = False


def as_meant(name: str) -> str:
    """Names and categories that differ only in case or spacing are the same."""
    return " ".join(name.casefold().split())


class Problem(Setting, frozen=True, kw_only=True):
    """Solving it earns `piece`, which only the game can read, or with no game `points`."""

    number: Annotated[int, Meta(ge=1, le=limits.MAX_PROBLEMS)]
    piece: str = ""
    answer: Text | None = None
    text: ProblemText = ""
    checker: str | None = None  # With rooms, each room names its own.
    points: Points = 1


Problems = Annotated[tuple[Problem, ...], Meta(max_length=limits.MAX_PROBLEMS)]


class Setup(Setting, frozen=True, kw_only=True, tag_field="game"):
    """Each game has a subclass, whose tag is the game's name."""

    id: str
    title: Label
    teams: Annotated[tuple[Registration, ...], Meta(max_length=limits.MAX_TEAMS)]
    problems: Problems
    desks: Desks = Desks()
    rules: Rules = Rules()
    scoring: BaseScoring = BaseScoring()
    hall: Hall = Hall()
    rooms: Rooms = ()
    formulas: Literal["latex"] | None = None
    statements: Sha256 | None = None  # The files themselves are kept outside the log.
    solutions: Sha256 | None = None
    diplomas: Sha256 | None = None

    @property
    def game(self) -> str:
        return str(self.__struct_config__.tag)


_PLAIN_SETTINGS = ("title", "formulas", "statements", "solutions", "diplomas")
_SECTIONS = ("rules", "scoring", "hall")


def settings_of(setup: Setup) -> SettingValues:
    """All that `change_settings` can change, by keys such as `rules.hand`."""
    sections = {name: msgspec.to_builtins(getattr(setup, name)) for name in _SECTIONS}
    settings = {name: getattr(setup, name) for name in _PLAIN_SETTINGS} | {
        f"{name}.{key}": value for name in _SECTIONS for key, value in sections[name].items()
    }
    if hasattr(setup, "world"):  # It holds lists and tables, so it is one setting, in JSON.
        settings["world"] = msgspec.json.encode(setup.world).decode()
    return settings


def shapes_play(setting: str) -> bool:
    """Whether a setting is fixed once play has started."""
    return setting.partition(".")[0] in ("rules", "scoring", "world")


def with_settings(setup: Setup, settings: Mapping[str, object]) -> Setup:
    """Raises `ValueError` for a key that is no setting, or a value that it cannot have."""
    if unknown := settings.keys() - settings_of(setup):
        raise ValueError(f"there is no setting {min(unknown)}")
    plain = msgspec.to_builtins(replace(setup, teams=(), problems=(), rooms=()))
    for key, value in settings.items():
        section, _, name = key.rpartition(".")
        (plain[section] if section else plain)[name] = (
            msgspec.json.decode(str(value)) if key == "world" else value
        )
    changed = msgspec.convert(plain, type(setup))
    return replace(changed, teams=setup.teams, problems=setup.problems, rooms=setup.rooms)
