"""A contest file and all that it names, read into a set-up that can be recorded."""

from collections.abc import Collection, Sequence
from hashlib import sha256
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from contest.attachments.diplomas import DiplomaDesign
from contest.errors import BadInputError
from contest.events import limits
from contest.events.setup import CONTEST_ID, Hall, Setup
from contest.files.advice import advise
from contest.files.attachments import read_attachments
from contest.files.desks import assign_desks
from contest.files.faults import Report
from contest.files.header import ListHeader, ListSource
from contest.files.headings import ROOM, SITE, TEAM_COLUMNS
from contest.files.identity import KnownTeam
from contest.files.latex import read_macro_file, typesettable, warn_of_latex
from contest.files.problems import problem_columns, read_problems
from contest.files.rooms import DESK_KEYS, ROOM_KEYS, check_rooms_have_teams, read_plans
from contest.files.seating import seat
from contest.files.settings import Settings, fields_of, missing
from contest.files.teams import read_teams
from contest.files.world import check_world, read_world
from contest.plugin.installed import DEFAULT_GAME, game_named, game_names, installed_games
from contest.words.speaking import say


def _section_type(game: str, section: str) -> Any:
    return fields_of(game_named(game).setup_type)[section].type


def _keys_in_any_game(section: str) -> Collection[str]:
    return {
        key: None
        for game in installed_games()
        for key in fields_of(_section_type(game.name, section))
    }


_SECTIONS: dict[str, Collection[str]] = {
    "desks": DESK_KEYS,
    "rooms": ROOM_KEYS,
    "rules": _keys_in_any_game("rules"),
    "scoring": _keys_in_any_game("scoring"),
    "hall": fields_of(Hall),
    "diplomas": fields_of(DiplomaDesign),
    "columns": [column.name for column in (*TEAM_COLUMNS, ROOM, SITE)],
    "problem_columns": {c.name: None for name in game_names() for c in problem_columns(name)},
}
_TOP = "id title teams problems game numbering pieces statements solutions formulas macros world"
CONTEST_FILE = "contest.toml"
"""Its name in an upload, and among a contest's stored files."""
LAYOUT = {"": [*_TOP.split(), *_SECTIONS], **_SECTIONS}


class ColumnsRead(Struct, frozen=True):
    """Which headings of a list were taken for what."""

    place: str
    taken: dict[str, list[str]]
    passed_over: list[str]


class ContestFiles(Struct, frozen=True):
    setup: Setup
    members: dict[int, str]
    """The pupils' names by team, which no log may hold."""
    pdfs: dict[str, bytes]
    """What the set-up's `statements`, `solutions` and `diplomas` are the hashes of."""
    numbered_by_rows: bool
    columns: dict[str, ColumnsRead]
    warnings: list[str]
    paths: list[Path]
    """Every file that was read."""
    contest_file: str

    def stored(self) -> dict[str, bytes]:
        """What is kept beside the log, by name."""
        by_hash = {sha256(content).hexdigest(): content for content in self.pdfs.values()}
        return by_hash | {CONTEST_FILE: self.contest_file.encode()}

    def pdf(self, digest: str) -> bytes:
        return self.stored()[digest]


def contest_id_of(path: Path) -> str:
    settings = Settings(path, LAYOUT, Report())
    contest_id = _id(settings)
    settings.report.raise_faults()
    return contest_id


def read_contest(
    path: Path,
    known: Sequence[KnownTeam] = (),
    report: Report | None = None,
    *,
    is_confined: bool = False,
) -> ContestFiles:
    """Raises `BadInputError` with every fault of every file. A row of the team list that might
    take the place of another team that is `known` is a fault."""
    report = report or Report()
    settings = Settings(path, LAYOUT, report, is_confined=is_confined)
    settings.section()
    contest_id, title = _id(settings), _title(settings)
    game = settings.choice("game", game_names()) or DEFAULT_GAME
    formulas = settings.choice("formulas", ["latex"])
    by_rows = settings.choice("numbering", ["rows"]) is not None
    cut_from = contest_id if settings.choice("pieces", ["cut"]) else None
    plans = read_plans(settings, has_drawers=game_named(game).has_moves)
    rules = settings.struct("rules", _section_type(game, "rules"))
    scoring = settings.struct("scoring", _section_type(game, "scoring"))
    hall = settings.struct("hall", Hall)
    world = read_world(settings, game_named(game))

    teams = problems = None
    sites = {plan.site for plan in plans.values()} - {""}
    with report.at(settings.place("teams")):
        team_source = list_source(settings, "teams")
        teams = read_teams(team_source, report, plans, by_rows=by_rows, known=known)
        if not report.faults:
            seated, staying = seat(teams, plans, known, settings)
        if not report.faults:
            check_rooms_have_teams(plans, seated, settings)
    with report.at(settings.place("problems")):
        problem_source = list_source(settings, "problems")
        problems = read_problems(problem_source, report, game=game, cut_from=cut_from)
    attachments = read_attachments(settings, len(problems.problems) if problems else 0, sites)
    macros, macro_paths = read_macro_file(settings, formulas)
    if problems and formulas:
        checked = typesettable(problems, macros, attachments.stated)
        problems = problems._replace(problems=checked)
    elif problems:
        warn_of_latex(problems, attachments.stated, report)
    report.raise_faults()
    assert teams
    assert problems

    fields: dict[str, Any] = {
        "formulas": formulas,
        **world,
        **assign_desks(plans, seated, problems.problems, staying),
        **{key: sha256(content).hexdigest() for key, content in attachments.contents.items()},
    }
    setup = game_named(game).setup_type(
        id=contest_id, title=title or contest_id, rules=rules, scoring=scoring, hall=hall, **fields
    )
    check_world(settings, game_named(game), setup)
    report.raise_faults()
    advise(setup, plans, settings, team_source.path, problem_source.path)
    return ContestFiles(
        setup=_recordable(setup),
        members=teams.members,
        pdfs=attachments.contents,
        numbered_by_rows=by_rows,
        columns={"teams": _columns(teams.header), "problems": _columns(problems.header)},
        warnings=report.warnings,
        paths=[path, team_source.path, problem_source.path, *attachments.paths, *macro_paths],
        contest_file=settings.text,
    )


def _id(settings: Settings) -> str:
    contest_id = settings.value("id")
    if isinstance(contest_id, str) and CONTEST_ID.fullmatch(contest_id):
        return contest_id
    cause = say("fault.bad_id", most=limits.MAX_ID)
    settings.report.fault(settings.place("id"), missing(cause) if contest_id is None else cause)
    return ""


def _title(settings: Settings) -> str:
    title = settings.value("title")
    if isinstance(title, str) and len(title) <= limits.MAX_NAME:
        return " ".join(title.split())
    if title is not None:
        cause = say("fault.as_text", most=limits.MAX_NAME)
        settings.report.fault(settings.place("title"), cause)
    return ""


def list_source(settings: Settings, key: str) -> ListSource:
    """Where the "teams" or "problems" are. An empty heading says that there is no such column."""
    named, section = {}, "columns" if key == "teams" else "problem_columns"
    for column, value in settings.section(section).items():
        place = settings.place(section, column)
        headings = value if isinstance(value, list) and column == "members" else [value]
        if not all(isinstance(heading, str) for heading in headings):
            several = say("fault.or_several") if column == "members" else ""
            settings.report.fault(place, say("fault.quote_the_heading") + several)
        elif column in ("room", "site") and not settings.value("rooms"):
            settings.report.warn(place, say("fault.unread_without_rooms"))
        elif (key, column) == ("teams", "number") and settings.value("numbering"):
            settings.report.warn(place, say("fault.unread_by_rows"))
        else:
            named[column] = [heading for heading in headings if heading.strip()]
    return ListSource(*settings.file(key), key, section, named)


def _columns(header: ListHeader) -> ColumnsRead:
    return ColumnsRead(header.table.place, header.taken(), header.passed_over())


def _recordable(setup: Setup) -> Setup:
    """Building a struct checks none of its constraints, and a log's reader checks them all."""
    try:
        return msgspec.json.decode(msgspec.json.encode(setup), type=type(setup))
    except msgspec.ValidationError as error:
        raise BadInputError(say("fault.unrecordable", cause=error)) from None
