"""A contest file and its lists, read into a set-up that can be recorded."""

import unicodedata
from collections.abc import Collection
from pathlib import Path

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from contest.errors import BadInputError
from contest.events import limits
from contest.events.setup import (
    CONTEST_ID,
    DESK_ROLES,
    Desks,
    Hall,
    Problem,
    Registration,
    Role,
    Setup,
)
from contest.files.advice import advise
from contest.files.desks import Plan, parse_plan
from contest.files.faults import Report
from contest.files.lists import read_problems, read_teams
from contest.files.settings import Settings, fields_of
from contest.games.sudoku2012.commands import SudokuRules, SudokuSetup
from contest.games.sudoku2012.score import Scoring

_SECTIONS: dict[str, type[Struct]] = {
    "desks": Desks,
    "rules": SudokuRules,
    "scoring": Scoring,
    "hall": Hall,
}
LAYOUT: dict[str, Collection[str]] = {
    "": ("id", "title", "teams", "problems", *_SECTIONS),
    **{section: tuple(fields_of(kind)) for section, kind in _SECTIONS.items()},
}


class ContestFiles(Struct, frozen=True):
    """`members` are the pupils' names by team, which no log may hold. `paths` were read."""

    setup: Setup
    members: dict[int, str]
    warnings: list[str]
    paths: list[Path]


def read_contest(path: Path) -> ContestFiles:
    """Raises `BadInputError` with every fault of all three files."""
    report = Report()
    settings = Settings(path, report)
    top = settings.section("", LAYOUT)
    contest_id, title = _names(top, settings, report)
    plans = dict.fromkeys(DESK_ROLES, Plan())
    for key, value in settings.section("desks", LAYOUT).items():
        with report.at(settings.place("desks", key)):
            plans[Role(key.removesuffix("s"))] = parse_plan(value)
    rules = settings.struct("rules", SudokuRules, LAYOUT)
    scoring = settings.struct("scoring", Scoring, LAYOUT)
    hall = settings.struct("hall", Hall, LAYOUT)

    teams: list[Registration] = []
    members: dict[int, str] = {}
    problems: list[Problem] = []
    with report.at(settings.place("", "teams")):
        teams_path, sheet = _locate(top.get("teams"), path.parent)
        teams, members = read_teams(teams_path, sheet, report)
    with report.at(settings.place("", "problems")):
        problems_path, sheet = _locate(top.get("problems"), path.parent)
        problems = read_problems(problems_path, sheet, report)
    report.raise_faults()

    desks = Desks(**{f"{role}s": plan.desks for role, plan in plans.items()})

    def desk(role: Role, number: int) -> str | None:
        if plans[role].spans is None:
            return desks.in_turn(role, number)
        listed = plans[role].listed_desk(number)
        return f"{role}-{listed}" if listed else None

    setup = SudokuSetup(
        id=contest_id,
        title=title,
        teams=tuple(
            replace(t, swapper=desk(Role.SWAPPER, t.number), drawer=desk(Role.DRAWER, t.number))
            for t in teams
        ),
        problems=tuple(replace(p, checker=desk(Role.CHECKER, p.number)) for p in problems),
        desks=desks,
        rules=rules,
        scoring=scoring,
        hall=hall,
    )
    advise(setup, plans, settings, teams_path, problems_path, report)
    return ContestFiles(
        _recordable(setup), members, report.warnings, [path, teams_path, problems_path]
    )


def _names(top: dict[str, object], settings: Settings, report: Report) -> tuple[str, str]:
    contest_id = top.get("id")
    if not isinstance(contest_id, str) or not CONTEST_ID.fullmatch(contest_id):
        cause = f"write 1 to {limits.MAX_ID} lower-case letters a-z, digits or hyphens, in quotes"
        report.fault(settings.place("", "id"), cause if "id" in top else f"it is missing: {cause}")
        contest_id = ""
    title = top.get("title", contest_id)
    if not isinstance(title, str) or len(title) > limits.MAX_NAME:
        cause = f"write text of at most {limits.MAX_NAME} characters, in quotes"
        report.fault(settings.place("", "title"), cause)
        title = ""
    return contest_id, " ".join(title.split()) or contest_id


def _locate(value: object, folder: Path) -> tuple[Path, str | None]:
    """The list's file, and the sheet that `book.xlsx#Sheet` names."""
    if not isinstance(value, str) or not value.strip():
        cause = 'name a file in quotes, such as "list.csv"'
        raise BadInputError(f"it is missing: {cause}" if value is None else cause)
    if any(unicodedata.category(mark) == "Cc" for mark in value):
        raise BadInputError("write the path with / instead of \\")
    name, _, sheet = value.partition("#")
    for written, its_sheet in ((value, None), (name, sheet)):
        # The files may have come from Windows, or from a Mac, which takes accents apart.
        for spelling in (written, written.strip().replace("\\", "/")):
            for form in ("NFC", "NFD"):
                if _exists(path := folder / unicodedata.normalize(form, spelling)):
                    return path, its_sheet
    raise BadInputError(f"there is no file {str(folder / value)[:500]}")


def _exists(path: Path) -> bool:
    try:
        return path.is_file()
    except (OSError, ValueError):
        return False


def _recordable(setup: Setup) -> Setup:
    """Building a struct checks none of its constraints, and a log's reader checks them all."""
    try:
        return msgspec.json.decode(msgspec.json.encode(setup), type=SudokuSetup)
    except msgspec.ValidationError as error:
        raise BadInputError(f"The contest cannot be recorded: {error}.") from None
