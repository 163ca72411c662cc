"""Between the browser's form and a contest file. The form holds the file's values as JSON, with
a game's own `[world]` as the text that its author wrote."""

import re
import tomllib
from collections import Counter
from contextlib import suppress
from typing import Any

import msgspec
import tomli_w

from contest.errors import BadInputError
from contest.events.limits import MAX_PROBLEM_TEXT, MAX_PROBLEMS, MAX_TEAMS
from contest.files.contest_file import list_source
from contest.files.faults import Report
from contest.files.header import find_header
from contest.files.headings import PROBLEM_COLUMNS, ROOM, SITE, TEAM_COLUMNS, ListColumn
from contest.files.labels import label_key
from contest.files.rows import read_rows
from contest.files.samples import enough_desks
from contest.files.settings import Settings
from contest.formulas import looks_like_latex
from contest.plugin.installed import DEFAULT_GAME, game_names
from contest.printouts.text import one_line
from contest.words.speaking import say

_WORLD = re.compile(r"^\[world\].*\n((?:(?!\[+(?!world\.)[A-Za-z]).*\n?)*)", re.MULTILINE)


def contest_file_of(settings: dict[str, Any]) -> bytes:
    """Raises `BadInputError`."""
    world = settings.get("world")
    plain = {key: value for key, value in settings.items() if key != "world"}
    try:
        if isinstance(world, str):
            return f"{tomli_w.dumps(plain)}\n[world]\n{world.strip()}\n".encode()
        return tomli_w.dumps(settings).encode()
    except (TypeError, RecursionError):
        raise BadInputError(say("upload.malformed")) from None


def settings_in(contest_file: str) -> dict[str, Any]:
    """For a file that has been read without a fault."""
    settings: dict[str, Any] = msgspec.to_builtins(tomllib.loads(contest_file))
    world = _WORLD.search(contest_file)
    if world and tomllib.loads(world[0])["world"] == settings["world"]:
        settings["world"] = world[1].strip()
    return settings


def suggestions(form: dict[str, Any], settings: Settings) -> dict[str, Any]:
    """What the lists suggest, for the keys that the form has left as null."""
    found: dict[str, Any] = {}
    teams = _columns(settings, "teams", (*TEAM_COLUMNS, ROOM, SITE), MAX_TEAMS)
    problems = _columns(settings, "problems", PROBLEM_COLUMNS, MAX_PROBLEMS)
    if problems:
        texts = (*problems.get("text", ()), *problems.get("answer", ()))
        found["formulas"] = "latex" if any(map(looks_like_latex, texts)) else ""
    if "name" in teams:
        found["numbering"] = "" if "number" in teams else "rows"
        found["rooms"] = _rooms(teams)
        game = form["game"] if form.get("game") in game_names() else DEFAULT_GAME
        in_a_room = -(-len(teams["name"]) // (len(found["rooms"]) or 1))
        desks = enough_desks(in_a_room, len(problems.get("number", ())) or MAX_PROBLEMS, game)
        counts = {role: count for role, count in msgspec.to_builtins(desks).items() if count}
        found["desks"] = counts | {"deal": "in_turn"}
    return {key: value for key, value in found.items() if form.get(key, "") is None}


def _rooms(teams: dict[str, list[str]]) -> dict[str, dict[str, object]]:
    """The rooms that the list names, or else a room for each of its sites."""
    sites = teams.get("site", [])
    if any(rooms := teams.get("room", [])):
        site_of = dict(zip(rooms, sites, strict=False))
        return {r: {"site": site_of[r]} if site_of.get(r) else {} for r in filter(None, rooms)}
    spelt: dict[str, str] = {}
    sizes = Counter(spelt.setdefault(label_key(site), site) for site in sites if site)
    # With some seats to spare, for late teams.
    return {site: {"site": site, "capacity": size + 2 + size // 5} for site, size in sizes.items()}


def _columns(
    settings: Settings, key: str, columns: tuple[ListColumn, ...], limit: int
) -> dict[str, list[str]]:
    """The texts of each column that is there. The real reading reports any fault."""
    first = "name" if key == "teams" else "number"
    optional = [column._replace(required=column.name == first) for column in columns]
    names = {column.name for column in columns}
    with suppress(BadInputError):
        source = list_source(settings, key)
        header = find_header(
            source._replace(named={c: h for c, h in source.named.items() if c in names}),
            optional,
            Report(),
        )
        rows = list(read_rows(header, key.removesuffix("s"), limit, Report()))
        return {
            name: [one_line(row.text(name, MAX_PROBLEM_TEXT) or "") for row in rows]
            for name in header.found
        }
    return {}
