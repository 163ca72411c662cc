"""The team list."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from contest.events import limits
from contest.events.setup import Registration
from contest.files.desks import Plans
from contest.files.faults import Report, column_name, nearest, numbered, quoted
from contest.files.header import ListHeader, ListSource, find_header
from contest.files.headings import ROOM, SITE, TEAM_COLUMNS, TEAM_NUMBER, TOTAL, heading_key
from contest.files.identity import KnownTeam, TeamRow, identify
from contest.files.labels import label_key, name_key
from contest.files.pupils import names_in, without_contacts
from contest.files.rows import ListRow, read_rows
from contest.words.speaking import say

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
    for row in read_rows(header, "team", limits.MAX_TEAMS, report):
        number = len(found) + 1 if by_rows else row.number("team", limits.MAX_TEAM_NUMBER, seen)
        name, school, category = map(row.label, ("name", "school", "category"))
        if name == "":
            numbered_cause = say("fault.team_unnamed", n=number)
            row.fault(numbered_cause if number and seen else say("fault.unnamed"))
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
            report.warn(header.place, say("fault.numbers_unread", heading=quoted(heading)))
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
                row.warn(say("fault.room_elsewhere", room=quoted(found), site=quoted(site)))
            return found, its_site
        if room or not self._seats:
            hint = say("fault.seat_by_town")
            _unknown(row, team, "room", room, self._rooms, hint * (not self._seats))
        elif found := self._sites.get(label_key(site)):
            return "", found
        elif site or len(self._sites) > 1:
            hint = say("fault.name_the_site_column")
            _unknown(row, team, "site", site, self._sites, hint * ("site" not in row.cells))
        return "", next(iter(self._sites.values()), "")


def _unknown(
    row: ListRow, team: str, noun: str, written: str, known: Mapping[str, str], hint: str
) -> None:
    meant = nearest(name_key(written), known)
    listed = ", ".join(map(quoted, list(known.values())[:20]))
    cure = say("fault.meant", word=quoted(known[meant])) if meant else ""
    values = {"team": quoted(team), "noun": column_name(noun), "written": quoted(written)}
    values["cure"] = cure or say(f"fault.the_{noun}s", listed=listed)
    keys = ("fault.team_elsewhere", "fault.teams_elsewhere")
    one, many = keys if written else ("fault.team_nowhere", "fault.teams_nowhere")
    row.fault(say(one, **values), say(many, **values) + ("" if meant else hint))


def _is_guest(row: ListRow) -> bool:
    written = row.label("guest") or ""
    if (word := label_key(written).rstrip(".!")) not in (*_YES, *_NO):
        row.warn(say("fault.guest_unclear", text=quoted(written)))
    return word in _YES


def _members(row: ListRow, headings: list[str]) -> str:
    texts = [row.text_of(c, "members", limits.MAX_TEXT) or "" for c in row.cells.get("members", ())]
    names = list(map(without_contacts, texts))
    if names != texts:
        row.warn(say("fault.contacts_left_out"))
    members = ", ".join(names_in(zip(headings, names, strict=True)))
    if len(members) > limits.MAX_TEXT:
        sizes = {"n": len(members), "most": limits.MAX_TEXT}
        row.fault(say("fault.members_too_long", text=quoted(members), **sizes))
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
            each.row.fault(say("fault.number_too_high", most=limits.MAX_TEAM_NUMBER))
        renumbered.append(each._replace(team=replace(each.team, number=number)))
    return renumbered


def _warn_of_repeats(found: list[_Registered]) -> None:
    """A form that is sent again, to mend a mistake, adds a row."""
    by_name: dict[str, list[_Registered]] = defaultdict(list)
    by_pupils: dict[frozenset[str], list[_Registered]] = defaultdict(list)
    for each in found:
        name, number = each.team.name, each.team.number
        if TOTAL.fullmatch(name):
            each.row.warn(say("fault.total_as_team", name=quoted(name), n=number))
        by_name[label_key(name)].append(each)
        if each.members:
            by_pupils[frozenset(map(name_key, each.members.split(",")))].append(each)
    repeats = [
        (each, say("fault.same_name", name=quoted(each[0].team.name))) for each in by_name.values()
    ]
    for group in by_pupils.values():
        if len({name_key(each.team.name) for each in group}) > 1:
            repeats.append((group, say("fault.same_members")))
    for group, cause in repeats:
        if len(group) > 1:
            teams = numbered("team", (each.team.number for each in group))
            rows = numbered("row", (each.row.row for each in group))
            group[-1].row.warn(say("fault.repeated", teams=teams, cause=cause, rows=rows))
