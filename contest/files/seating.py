"""Gives a room at its site to each team whose row names none."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from contest.events.setup import Registration
from contest.files.desks import Plans
from contest.files.faults import counted, quoted
from contest.files.identity import KnownTeam
from contest.files.labels import label_key
from contest.files.settings import Settings
from contest.files.teams import TeamList
from contest.words.speaking import say


def seat(
    listed: TeamList, plans: Plans, known: Sequence[KnownTeam], settings: Settings
) -> tuple[list[Registration], dict[int, KnownTeam]]:
    """The teams with their rooms, and the `known` ones that stay in theirs.

    A team keeps the room that it was last read with, so that a move by the chief stands. It takes
    up a seat in the room where it is today.
    """
    by_number = {team.today.number: team for team in known}
    names = _names_now(listed, plans, known)
    rooms, staying = {}, {}
    sitting: dict[str, list[Registration]] = {room: [] for room in plans}
    waiting: dict[str, list[Registration]] = defaultdict(list)
    for team in listed.teams:
        site, old = listed.sites[team.number], by_number.pop(team.number, None)
        was = today = None
        if old and (old.listed or old.is_late):
            was, today = names.get((old.listed or old.today).room), names.get(old.today.room)
        choices = [team.room] if team.room in plans else [was, today]
        room = next((r for r in choices if r is not None and plans[r].site == site), None)
        if room is None:
            waiting[site].append(team)
            continue
        rooms[team.number] = room
        if old and old.listed and room == was:
            staying[team.number], room = old, today or room
        if not (old and old.listed and old.withdrawn):
            sitting[room].append(team)
    for old in by_number.values():
        if old.is_late and old.today.room in names:
            sitting[names[old.today.room]].append(old.today)
    for room, plan in plans.items():
        if 0 < plan.capacity < len(sitting[room]):
            cause = say("fault.overfull", teams=counted(len(sitting[room]), "team"))
            settings.report.warn(settings.place("rooms", room, "capacity"), cause)
    for site, teams in waiting.items():
        capacities = {room: plan.capacity for room, plan in plans.items() if plan.site == site}
        free = sum(max(0, capacity - len(sitting[room])) for room, capacity in capacities.items())
        if (short := len(teams) - free) > 0:
            which = say("fault.site_is", site=quoted(site)) if site else say("fault.rooms_are")
            sizes = {"short": counted(short, "team"), "teams": counted(len(teams), "team")}
            cause = say("fault.too_small", which=which, free=counted(free, "free_place"), **sizes)
            settings.report.fault(settings.place("rooms", next(iter(capacities))), cause)
        else:
            rooms |= dict(_spread(teams, capacities, sitting))
    return [replace(team, room=rooms.get(team.number, "")) for team in listed.teams], staying


def _names_now(listed: TeamList, plans: Plans, known: Sequence[KnownTeam]) -> dict[str, str]:
    """What each room is called now. One that is gone was renamed if, at the site of its teams,
    there is a new room that holds them. Several are paired in the order of the file."""
    names = {room: room for room in plans}
    used = {each.room for team in known for each in (team.today, team.listed) if each}
    new = [room for room in plans if room not in used]
    gone: dict[tuple[int, str], list[str]] = defaultdict(list)
    for team in known:
        room, site = team.listed_in, listed.sites.get(team.today.number)
        if room and room.name and room.name not in plans and site is not None:
            gone[int(room.lead.removeprefix("lead-")), room.name].append(site)
    for (_, name), sites in sorted(gone.items()):
        ((site, size),) = Counter(sites).most_common(1)
        fitting = (r for r in new if plans[r].site == site and plans[r].capacity >= size)
        if heir := next(fitting, None):
            names[name] = heir
            new.remove(heir)
    return names


def _spread(
    teams: list[Registration],
    capacities: Mapping[str, int],
    sitting: Mapping[str, list[Registration]],
) -> Iterator[tuple[int, str]]:
    """Each room is due the same share of its capacity. The largest schools go first, each team to
    the room with the fewest of its school, and then to the one that is due the most."""
    sizes = {room: len(sitting[room]) for room in capacities}
    due = dict(sizes)
    for _ in teams:
        due[min(due, key=lambda room: due[room] / capacities[room])] += 1
    mates = Counter((label_key(team.school), room) for room in sizes for team in sitting[room])
    schools: dict[str, list[int]] = defaultdict(list)
    for team in teams:
        schools[label_key(team.school)].append(team.number)
    for school in sorted(schools, key=lambda school: -len(schools[school]) if school else 0):
        for number in schools[school]:
            *_, room = min(
                (mates[school, room] if school else 0, size - due[room], position, room)
                for position, (room, size) in enumerate(sizes.items())
                if size < capacities[room]
            )
            sizes[room] += 1
            mates[school, room] += 1
            yield number, room
