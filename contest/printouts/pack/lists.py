"""Who goes where: a list for each room's door, an index by school, and the desks' volunteers."""

from collections.abc import Iterator, Sequence

from contest.printouts.pack.stack import Folder, Stack
from contest.printouts.text import one_line
from contest.projections.scope import site_of, sites_of
from contest.words.collation import sort_key

_SHARES = {"team": 1, "name": 4, "school": 5, "room": 2, "desk": 3, "volunteer": 5, "phone": 3}

Table = tuple[str, Sequence[Sequence[object]]]
"""Its title and its rows. Each begins on a new page."""


def lists(folder: Folder) -> Iterator[Stack]:
    if folder.room:
        rows = [(team.number, team.name, team.school) for team in folder.teams]
        yield _stack(folder, "door", ["team", "name", "school"], [(folder.room, rows)])
        return
    title = folder.state.setup.title
    sites = [(site or title, site) for site in (*sites_of(folder.state), "")]
    columns = ["school", "name", "team", *["room"] * folder.state.layout.has_rooms]
    index = [(name, [row[: len(columns)] for row in _by_school(folder, s)]) for name, s in sites]
    yield _stack(folder, "entrance", columns, index)
    desks = [(name, _desks(folder, site)) for name, site in sites]
    yield _stack(folder, "volunteers", ["desk", "volunteer", "phone"], desks)


def _by_school(folder: Folder, site: str) -> list[tuple[str, str, int, str]]:
    state, in_order = folder.state, sort_key(folder.words)
    teams = [team.registration for team in state.teams.values() if not team.withdrawn]
    rows = [(t.school, t.name, t.number, t.room) for t in teams if site_of(state, t.room) == site]
    return sorted(rows, key=lambda row: (in_order(row[0]), in_order(row[1])))


def _desks(folder: Folder, site: str) -> list[tuple[str, str, str]]:
    return [
        (folder._replace(room=name).full_name(desk), "", "")
        for name, room in folder.state.layout.rooms.items()
        if room.site == site
        for desk in [*[room.lead] * bool(name), *room.desks]
    ]


def _stack(folder: Folder, name: str, columns: list[str], tables: Sequence[Table]) -> Stack:
    say = folder.words.say
    shared = {
        "kind": say(f"print.lists.{name}"),
        "columns": [(say(f"print.columns.{key}"), _SHARES[key]) for key in columns],
    }
    pages = [
        {"title": one_line(title), "rows": [[one_line(str(cell)) for cell in row] for row in rows]}
        for title, rows in tables
        if rows
    ]
    return Stack(name, "lists", say(f"print.guide.{name}"), shared, pages, len(pages))
