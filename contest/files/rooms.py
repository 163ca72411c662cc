"""The [desks] and [rooms] of a contest file."""

from collections.abc import Sequence

from contest.events import limits
from contest.events.setup import DESK_ROLES, Registration, Role
from contest.files.desks import Plan, Plans, parse_plan
from contest.files.faults import PlacedError, quoted
from contest.files.labels import name_key
from contest.files.settings import Settings


def read_plans(settings: Settings, *, has_drawers: bool) -> Plans:
    """Each room takes from [desks] what it leaves out."""
    report = settings.report

    def read(*keys: str, inherited: dict[Role, Plan]) -> dict[Role, Plan]:
        plans = dict(inherited)
        for key, value in settings.section(*keys, like="desks").items():
            role = Role(key.removesuffix("s"))
            with report.at(place := settings.place(*keys, key)):
                if role is not Role.DRAWER or has_drawers:
                    plans[role] = parse_plan(value)
                elif value:
                    report.warn(place, "this is not read, as this game has no drawers")
        return plans

    defaults = dict.fromkeys(DESK_ROLES, Plan()) | {Role.DRAWER: Plan(int(has_drawers))}
    common = read("desks", inherited=defaults)
    names = _room_names(settings)
    plans = {name: read("rooms", name, inherited=common) for name in names} or {"": common}
    for role in DESK_ROLES:
        count, limit = sum(each[role].desks for each in plans.values()), limits.MAX_DESKS_OF_A_ROLE
        if count > limit:
            cause = f"the rooms have {count:,} {role}s, and the limit is {limit:,}"
            report.fault(settings.place("rooms"), cause)
    return plans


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
    used = {team.room for team in teams}
    for room in plans:
        if room and room not in used:
            cause = "no team of the list is in this room. Give it teams, or delete it"
            settings.report.fault(settings.place("rooms", room), cause)
