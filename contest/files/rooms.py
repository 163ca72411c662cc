"""The [desks] and [rooms] of a contest file."""

from collections.abc import Sequence

from contest.errors import BadInputError
from contest.events import limits
from contest.events.setup import DESK_ROLES, Registration, Role
from contest.files.desks import Plan, Plans, RoomPlan, parse_plan
from contest.files.faults import PlacedError, quoted
from contest.files.labels import label_key, name_key
from contest.files.settings import Settings

DESK_KEYS = (*(f"{role}s" for role in DESK_ROLES), "deal")
ROOM_KEYS = (*DESK_KEYS, "site", "capacity")


def read_plans(settings: Settings, *, has_drawers: bool) -> Plans:
    """Each room takes from [desks] what it leaves out."""
    report, names = settings.report, _room_names(settings)

    def read(*keys: str, inherited: RoomPlan) -> RoomPlan:
        plan = inherited._replace(desks=dict(inherited.desks))
        for key, value in settings.section(*keys, like=keys[0]).items():
            with report.at(place := settings.place(*keys, key)):
                if key in ("deal", "site", "capacity"):
                    plan = _with(plan, key, value)
                elif key != "drawers" or has_drawers:
                    plan.desks[Role(key.removesuffix("s"))] = parse_plan(value)
                elif value:
                    report.warn(place, "this is not read, as this game has no drawers")
        return plan

    having = {
        key: [name for name in names if settings.value("rooms", name, key) is not None]
        for key in ("site", "capacity")
    }
    for key, rooms in having.items():
        if rooms and (others := [quoted(name) for name in names if name not in rooms]):
            cause = f"give a {key} to every room or to none. It is missing in {', '.join(others)}"
            report.fault(settings.place("rooms", rooms[0], key), cause)
    defaults = dict.fromkeys(DESK_ROLES, Plan()) | {Role.DRAWER: Plan(int(has_drawers))}
    common = read("desks", inherited=RoomPlan(defaults, in_turn=bool(having["capacity"])))
    plans = {name: read("rooms", name, inherited=common) for name in names} or {"": common}
    for role in DESK_ROLES:
        count = sum(each.desks[role].desks for each in plans.values())
        if count > (limit := limits.MAX_DESKS_OF_A_ROLE):
            cause = f"the rooms have {count:,} {role}s, and the limit is {limit:,}"
            report.fault(settings.place("rooms"), cause)
    spellings: dict[str, str] = {}
    return {
        name: plan._replace(site=spellings.setdefault(label_key(plan.site), plan.site))
        for name, plan in plans.items()
    }


def _with(plan: RoomPlan, key: str, value: object) -> RoomPlan:
    if key == "deal":
        if value not in ("in_turn", "by_number"):
            raise BadInputError('it must be "in_turn" or "by_number"')
        return plan._replace(in_turn=value == "in_turn")
    if key == "site":
        if not isinstance(value, str) or room_name_fault(site := " ".join(value.split())):
            raise BadInputError(f"write a name of 1 to {limits.MAX_NAME} characters, in quotes")
        return plan._replace(site=site)
    if type(value) is not int or not 1 <= value <= limits.MAX_TEAMS:
        raise BadInputError(f"it must be a number of teams from 1 to {limits.MAX_TEAMS}")
    return plan._replace(capacity=value)


def _room_names(settings: Settings) -> list[str]:
    written = settings.value("rooms")
    if written is not None and not isinstance(written, dict):
        cause = 'write a section for each room, such as [rooms.M1] or [rooms."Sál 2"]'
        raise PlacedError(settings.place("rooms"), cause)
    if len(written or ()) > limits.MAX_ROOMS:
        raise PlacedError(settings.place("rooms"), f"the limit is {limits.MAX_ROOMS} rooms")
    names: dict[str, str] = {}
    for name in written or ():
        place = settings.place("rooms", name)
        if fault := room_name_fault(name):
            settings.report.fault(place, fault)
        elif (other := names.setdefault(name_key(name), name)) != name:
            settings.report.fault(place, f"a team list could not tell it from {quoted(other)}")
    return list(names.values())


def room_name_fault(name: str) -> str | None:
    if 0 < len(name) <= limits.MAX_NAME and name.isprintable() and name == " ".join(name.split()):
        return None
    return f"a room's name has 1 to {limits.MAX_NAME} characters, with single spaces between words"


def check_rooms_have_teams(plans: Plans, teams: Sequence[Registration], settings: Settings) -> None:
    """A room with a capacity may be waiting for teams that have yet to register."""
    used = {team.room for team in teams}
    for room, plan in plans.items():
        if room and room not in used:
            say = settings.report.warn if plan.capacity else settings.report.fault
            cause = "no team of the list is in this room. Give it teams, or delete it"
            say(settings.place("rooms", room), cause)
