"""The [desks] and [rooms] of a contest file."""

from collections.abc import Sequence

from contest.errors import BadInputError
from contest.events import limits
from contest.events.setup import DESK_ROLES, Registration, Role
from contest.files.desks import Plan, Plans, RoomPlan, parse_plan
from contest.files.faults import PlacedError, column_name, counted, quoted
from contest.files.labels import label_key, name_key
from contest.files.settings import Settings, must_be_one_of
from contest.words.speaking import say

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
                    report.warn(place, say("fault.role_unused", role=say("noun.drawer", n=2)))
        return plan

    having = {
        key: [name for name in names if settings.value("rooms", name, key) is not None]
        for key in ("site", "capacity")
    }
    for key, rooms in having.items():
        if rooms and (others := [quoted(name) for name in names if name not in rooms]):
            cause = say("fault.all_rooms_or_none", key=column_name(key), rooms=", ".join(others))
            report.fault(settings.place("rooms", rooms[0], key), cause)
    defaults = dict.fromkeys(DESK_ROLES, Plan()) | {Role.DRAWER: Plan(int(has_drawers))}
    common = read("desks", inherited=RoomPlan(defaults, in_turn=bool(having["capacity"])))
    plans = {name: read("rooms", name, inherited=common) for name in names} or {"": common}
    for role in DESK_ROLES:
        count = sum(each.desks[role].desks for each in plans.values())
        if count > (limit := limits.MAX_DESKS_OF_A_ROLE):
            cause = say("fault.too_many_in_rooms", desks=counted(count, role), most=limit)
            report.fault(settings.place("rooms"), cause)
    spellings: dict[str, str] = {}
    return {
        name: plan._replace(site=spellings.setdefault(label_key(plan.site), plan.site))
        for name, plan in plans.items()
    }


def _with(plan: RoomPlan, key: str, value: object) -> RoomPlan:
    if key == "deal":
        if value not in ("in_turn", "by_number"):
            raise BadInputError(must_be_one_of(("in_turn", "by_number")))
        return plan._replace(in_turn=value == "in_turn")
    if key == "site":
        if not isinstance(value, str) or room_name_fault(site := " ".join(value.split())):
            raise BadInputError(say("fault.as_a_name", most=limits.MAX_NAME))
        return plan._replace(site=site)
    if type(value) is not int or not 1 <= value <= limits.MAX_TEAMS:
        raise BadInputError(say("fault.bad_capacity", most=limits.MAX_TEAMS))
    return plan._replace(capacity=value)


def _room_names(settings: Settings) -> list[str]:
    written = settings.value("rooms")
    if written is not None and not isinstance(written, dict):
        cause = say("fault.as_rooms")
        raise PlacedError(settings.place("rooms"), cause)
    if len(written or ()) > limits.MAX_ROOMS:
        raise PlacedError(
            settings.place("rooms"), say("fault.too_many_rooms", most=limits.MAX_ROOMS)
        )
    names: dict[str, str] = {}
    for name in written or ():
        place = settings.place("rooms", name)
        if fault := room_name_fault(name):
            settings.report.fault(place, fault)
        elif (other := names.setdefault(name_key(name), name)) != name:
            settings.report.fault(place, say("fault.rooms_alike", other=quoted(other)))
    return list(names.values())


def room_name_fault(name: str) -> str | None:
    if 0 < len(name) <= limits.MAX_NAME and name.isprintable() and name == " ".join(name.split()):
        return None
    return say("fault.bad_room_name", most=limits.MAX_NAME)


def check_rooms_have_teams(plans: Plans, teams: Sequence[Registration], settings: Settings) -> None:
    """A room with a capacity may be waiting for teams that have yet to register."""
    used = {team.room for team in teams}
    for room, plan in plans.items():
        if room and room not in used:
            tell = settings.report.warn if plan.capacity else settings.report.fault
            tell(settings.place("rooms", room), say("fault.empty_room"))
