"""A contest's whole set-up, as its first record holds it."""

import re
from enum import StrEnum
from typing import Annotated, Literal

from msgspec import Meta, Struct

from contest.events import limits
from contest.events.limits import Label, Name, TeamNumber, Text
from contest.games.sudoku2012.score import Scoring

CHIEF = "chief"
CONTEST_ID = re.compile(rf"[a-z0-9-]{{1,{limits.MAX_ID}}}")
"""Use with `fullmatch`."""

Span = Annotated[int, Meta(ge=1, le=limits.MAX_DURATION_S * 1000)]
DeskCount = Annotated[int, Meta(ge=0, le=limits.MAX_DESKS_OF_A_ROLE)]


class Role(StrEnum):
    CHIEF = "chief"
    CHECKER = "checker"
    SWAPPER = "swapper"
    DRAWER = "drawer"


DESK_ROLES = (Role.CHECKER, Role.SWAPPER, Role.DRAWER)


def role_of(sender: str) -> Role:
    return Role(sender.partition("-")[0])


class Setting(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    pass


class Rules(Setting, frozen=True, kw_only=True):
    duration_ms: Span = 90 * 60_000
    turn_lapse_ms: Span = 120_000
    hand: Annotated[int, Meta(ge=1, le=limits.MAX_PROBLEMS)] = 7
    give_ups: Annotated[int, Meta(ge=0, le=limits.MAX_PROBLEMS)] = 4
    sheets: Annotated[int, Meta(ge=0, le=limits.MAX_SHEETS)] = 4
    blank_sheets: Annotated[int, Meta(ge=0, le=limits.MAX_SHEETS)] = 1
    draws_per_turn: Annotated[int, Meta(ge=1, le=limits.MAX_PROBLEMS)] = 3
    queues: Literal["vouched", "recorded"] = "vouched"


class Hall(Setting, frozen=True, kw_only=True):
    """What anyone without a key may see. A freeze of 0 is no freeze."""

    standings: Literal["hidden", "live"] = "hidden"
    freeze_ms: Annotated[int, Meta(ge=0, le=limits.MAX_DURATION_S * 1000)] = 0


class Desks(Setting, frozen=True, kw_only=True):
    checkers: DeskCount = 1
    swappers: DeskCount = 1
    drawers: DeskCount = 1

    def count(self, role: Role) -> int:
        return (self.checkers, self.swappers, self.drawers)[DESK_ROLES.index(role)]

    def ids(self, *roles: Role) -> list[str]:
        """The desks of these roles, or of all."""
        return [f"{role}-{n + 1}" for role in roles or DESK_ROLES for n in range(self.count(role))]

    def in_turn(self, role: Role, number: int) -> str | None:
        """The desk that gets a team or problem when they are dealt round."""
        count = self.count(role)
        return f"{role}-{(number - 1) % count + 1}" if count else None


class Registration(Setting, frozen=True, kw_only=True):
    """A team as registered. With no desk of a role, only the chief acts for it there."""

    number: TeamNumber
    name: Name
    school: Label = ""
    category: Label = ""
    swapper: str | None = None
    drawer: str | None = None


class Problem(Setting, frozen=True, kw_only=True):
    number: Annotated[int, Meta(ge=1, le=limits.MAX_PROBLEMS)]
    piece: str
    answer: Text | None = None
    text: Annotated[str, Meta(max_length=limits.MAX_PROBLEM_TEXT)] = ""
    checker: str | None = None


class Setup(Setting, frozen=True, kw_only=True):
    id: str
    title: Label
    teams: Annotated[tuple[Registration, ...], Meta(max_length=limits.MAX_TEAMS)]
    problems: Annotated[tuple[Problem, ...], Meta(max_length=limits.MAX_PROBLEMS)]
    desks: Desks = Desks()
    rules: Rules = Rules()
    scoring: Scoring = Scoring()
    hall: Hall = Hall()
