"""The team list."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from contest.events import limits
from contest.events.setup import Registration
from contest.files.desks import Plans
from contest.files.faults import Report, nearest, numbered, quoted
from contest.files.header import ListHeader, ListSource, find_header
from contest.files.headings import ROOM, SITE, TEAM_COLUMNS, TEAM_NUMBER, TOTAL, heading_key
from contest.files.identity import KnownTeam, TeamRow, identify
from contest.files.labels import label_key, name_key
from contest.files.pupils import names_in, without_contacts
from contest.files.rows import ListRow, read_rows

_YES = ("yes", "ano", "x", "y", "a", "1", "true", "pravda", "guest", "host", "✓", "✔")
_NO = ("", "no", "ne", "n", "0", "false", "nepravda", "-", "–")


class TeamList(NamedTuple):
    """The teams by number, with no desks yet; and apart from them, their pupils and sites."""

    teams: list[Registration]
    members: dict[int, str]
    sites: dict[int, str]
    header: ListHeader


class _Registered(NamedTuple):
    row: ListRow
    team: Registration
    members: str
    site: str


def read_teams(
    source: ListSource,
    report: Report,
    plans: Plans,
    *,
    by_rows: bool = False,
    known: Sequence[KnownTeam] = (),
) -> TeamList:
    """With `by_rows` the list has no numbers, and a team that is `known` keeps its own."""
    columns = [column for column in TEAM_COLUMNS if not (by_rows and column is TEAM_NUMBER)]
    places = _Places(plans)
    columns += places.columns
    faults, header = len(report.faults), find_header(source, columns, report)
    headings = header.taken().get("members", [])
    found: list[_Registered] = []
    seen: dict[int, int] = {}
    for row in read_rows(header, columns, "teams", limits.MAX_TEAMS, report):
        number = len(found) + 1 if by_rows else row.number("team", limits.MAX_TEAM_NUMBER, seen)
        name, school, category = map(row.label, ("name", "school", "category"))
        if name == "":
            row.fault(f"team {number} has no name" if number and seen else "there is no name")
        room, site = places.of(row, name) if places.columns and name else ("", "")
        members, is_guest = _members(row, headings), _is_guest(row)
        if number and name:
            team = Registration(
                number=number,
                name=name,
                school=school or "",
                category=category or "",
                room=room,
                guest=is_guest,
            )
            found.append(_Registered(row, team, members, site))
    for heading in header.passed_over() if by_rows else ():
        if heading_key(heading) in map(heading_key, TEAM_NUMBER.headings.split(",")):
            report.warn(header.place, f'{quoted(heading)} is not read, as numbering = "rows"')
    if known and len(report.faults) == faults:  # A row that could not be read would seem deleted.
        found = _identified(found, known, by_rows=by_rows)
    _warn_of_repeats(found)
    found.sort(key=lambda each: each.team.number)
    members_of = {each.team.number: each.members for each in found if each.members}
    sites = {each.team.number: each.site for each in found}
    return TeamList([each.team for each in found], members_of, sites, header)


class _Places:
    """The rooms and sites that a row may name."""

    def __init__(self, plans: Plans) -> None:
        self._plans, self._seats = plans, any(plan.capacity for plan in plans.values())
        self._rooms = {name_key(room): room for room in plans if room}
        self._sites = {label_key(plan.site): plan.site for plan in plans.values() if plan.site}
        room = ROOM._replace(required=not self._seats)
        self.columns = [SITE] * bool(self._sites) + [room] * bool(self._rooms)

    def of(self, row: ListRow, team: str) -> tuple[str, str]:
        """A room that is named decides the site. With none, the team is yet to be seated."""
        room, site = row.label("room"), row.label("site")
        if room is None or site is None:
            return "", ""
        if found := self._rooms.get(name_key(room)):
            its_site = self._plans[found].site
            if self._sites.get(label_key(site), its_site) != its_site:
                row.warn(f"{quoted(found)} is not at the site {quoted(site)}. The room decides")
            return found, its_site
        if room or not self._seats:
            hint = ". To seat teams by their town, give each room a site and a capacity"
            _unknown(row, team, "room", room, self._rooms, hint * (not self._seats))
        elif found := self._sites.get(label_key(site)):
            return "", found
        elif site or len(self._sites) > 1:
            hint = '. If the list has a column for it, name it under [columns]: site = "…"'
            _unknown(row, team, "site", site, self._sites, hint * ("site" not in row.cells))
        return "", next(iter(self._sites.values()), "")


def _unknown(
    row: ListRow, team: str, noun: str, written: str, known: Mapping[str, str], hint: str
) -> None:
    meant = nearest(name_key(written), known)
    listed = ", ".join(map(quoted, list(known.values())[:20]))
    cure = f"Did you mean {quoted(known[meant])}?" if meant else f"The {noun}s are {listed}"
    where = f"in {quoted(written)}, which is not in [rooms]"
    one = f"is {where}" if written else f"has no {noun}"
    many = f"are {where}" if written else f"have no {noun}"
    of_many = f"these teams {many}. {cure}{'' if meant else hint}"
    row.fault(f"the team {quoted(team)} {one}. {cure}", of_many)


def _is_guest(row: ListRow) -> bool:
    written = row.label("guest") or ""
    if (word := label_key(written).rstrip(".!")) not in (*_YES, *_NO):
        row.warn(f"the guest column says {quoted(written)}, which is read as no. Write yes or no")
    return word in _YES


def _members(row: ListRow, headings: list[str]) -> str:
    texts = [row.text_of(c, "members", limits.MAX_TEXT) or "" for c in row.cells.get("members", ())]
    names = list(map(without_contacts, texts))
    if names != texts:
        row.warn("an e-mail address or a telephone number among the members was left out")
    members = ", ".join(names_in(zip(headings, names, strict=True)))
    if len(members) > limits.MAX_TEXT:
        cause = f"have {len(members):,} characters, and the limit is {limits.MAX_TEXT:,}"
        row.fault(f"the members {quoted(members)} {cause}")
    return members


def _identified(
    found: list[_Registered], known: Sequence[KnownTeam], *, by_rows: bool
) -> list[_Registered]:
    numbers, doubts = identify([TeamRow(*each[1:]) for each in found], known, by_rows=by_rows)
    for at, cause, refuses in sorted(doubts):
        (found[at].row.fault if refuses else found[at].row.warn)(cause)
    renumbered = []
    for each, number in zip(found, numbers, strict=True):
        if number > limits.MAX_TEAM_NUMBER:
            each.row.fault(f"its number would be past the limit of {limits.MAX_TEAM_NUMBER:,}")
        renumbered.append(each._replace(team=replace(each.team, number=number)))
    return renumbered


def _warn_of_repeats(found: list[_Registered]) -> None:
    """A form that is sent again, to mend a mistake, adds a row."""
    by_name: dict[str, list[_Registered]] = defaultdict(list)
    by_pupils: dict[frozenset[str], list[_Registered]] = defaultdict(list)
    for each in found:
        name, number = each.team.name, each.team.number
        if TOTAL.fullmatch(name):
            each.row.warn(f"{quoted(name)} is read as team {number}. If it is a total, delete it")
        by_name[label_key(name)].append(each)
        if each.members:
            by_pupils[frozenset(map(name_key, each.members.split(",")))].append(each)
    repeats = [(each, f"share the name {quoted(each[0].team.name)}") for each in by_name.values()]
    for group in by_pupils.values():
        if len({name_key(each.team.name) for each in group}) > 1:
            repeats.append((group, "have the same members"))
    for group, cause in repeats:
        if len(group) > 1:
            teams = numbered("team", (each.team.number for each in group))
            rows = numbered("row", (each.row.row for each in group))
            group[-1].row.warn(f"{teams} {cause}. If it is one team, keep only one of {rows}")
