"""Compares two set-ups, and says each difference in a line."""

from collections.abc import Iterator

from contest.events.setup import Registration, role_of, settings_of
from contest.files.faults import counted, numbered, quoted
from contest.projections.layout import Layout
from contest.projections.state import State
from contest.rulings.merge import PROBLEM_FIELDS, TEAM_FIELDS
from contest.rulings.update import key_in_file
from contest.words import Words
from contest.words.spans import spans
from contest.words.speaking import say, spoken

MANY_TEAMS = 4

_STORED_FILES = ("statements", "solutions", "diplomas")


def change(name: str, old: object, new: object) -> str:
    return f"{_named(name)} {_shown(old)} -> {_shown(new)}"


def setup_changes(before: State, after: State) -> Iterator[str]:
    yield from _settings(before, after)
    yield from _rooms(before, after)
    yield from _problems(before, after)
    yield from _teams(before, after)


def _named(name: str) -> str:
    """A list's column has a word. A setting is called by its key."""
    words = Words(spoken())
    return words.say(f"column.{name}") if words.has(f"column.{name}") else name


def _desk(layout: Layout, sender: str) -> str:
    if spoken() == "en":  # As the command line takes it.
        return layout.as_known(sender)
    name = Words(spoken()).desk(role_of(sender), layout.local_number(sender))
    return ", ".join(filter(None, (layout.room_of(sender), name.lower())))


def _shown(value: object) -> str:
    if isinstance(value, bool):
        return say("change.yes" if value else "change.no")
    return (
        say("change.none")
        if value in ("", None)
        else quoted(value)
        if isinstance(value, str)
        else str(value)
    )


def _differences(old: object, new: object, fields: tuple[str, ...]) -> list[str]:
    values = ((field, getattr(old, field), getattr(new, field)) for field in fields)
    return [change(*each) for each in values if each[1] != each[2]]


def _settings(before: State, after: State) -> Iterator[str]:
    old_settings = settings_of(before.setup)
    for key, new in settings_of(after.setup).items():
        if (old := old_settings[key]) == new:
            continue
        if key in (*_STORED_FILES, "world"):
            how = "removed" if new is None else "replaced" if old else "added"
            yield say(f"change.setting_{how}", key=key)
        elif key.endswith("_ms") and isinstance(old, int) and isinstance(new, int):
            yield say(
                "change.setting", change=f"{key_in_file(key)} {_duration(old)} -> {_duration(new)}"
            )
        else:
            yield say("change.setting", change=change(key, old, new))


def _duration(ms: int) -> str:
    return f"{ms / 1000:g}s" if ms % 60_000 else f"{ms // 60_000}m"


def _rooms(before: State, after: State) -> Iterator[str]:
    old, new = before.layout, after.layout
    kept = {key for key, _ in before.key_generations.items() & after.key_generations.items()}
    for name, room in new.rooms.items():
        was = next((old.room_of(key) for key in (room.lead, *room.desks) if key in kept), None)
        added = [_desk(new, desk) for desk in room.desks if desk not in kept]
        if was is None and name not in old.rooms:
            yield say("change.new_room", room=name, desks=counted(len(added), "desk"))
            continue
        if was and was != name:
            yield say("change.renamed_room", was=was, now=name or say("change.only_room"))
        if (had := old.rooms.get(was or name)) and had.site != room.site:
            yield say("change.room", room=name or was, change=change("site", had.site, room.site))
        if added:
            yield say("change.new_desks", desks="; ".join(added))
    if gone := [key for key in before.key_generations if key not in kept]:
        yield say("change.dead_cards", desks="; ".join(_desk(old, desk) for desk in gone))
    moved: dict[str, list[int]] = {}
    for room in new.rooms.values():
        for number, checker in enumerate(room.checkers[: len(before.problems)], 1):
            if checker and not (checker in kept and before.checks(checker, number)):
                moved.setdefault(checker, []).append(number)
    for checker, numbers in moved.items():
        yield say("change.checks", desk=_desk(new, checker), problems=numbered("problem", numbers))


def _problems(before: State, after: State) -> Iterator[str]:
    for number, new in after.problems.items():
        old = before.problems.get(number)
        if old and (differences := _differences(old, new, PROBLEM_FIELDS)):
            yield say("change.problem", number=number, change=", ".join(differences))
    if added := sorted(after.problems.keys() - before.problems.keys()):
        yield say("change.added", what=numbered("problem", added))
    if removed := sorted(before.problems.keys() - after.problems.keys()):
        yield say("change.removed", what=numbered("problem", removed))


def _teams(before: State, after: State) -> Iterator[str]:
    """A change that many teams share, as when a room or a category is renamed, is said once."""
    teams_with: dict[str, list[int]] = {}
    for number, team in sorted(before.teams.items()):
        old, new = team.registration, after.teams[number].registration
        differences = _differences(old, new, (*TEAM_FIELDS, "room"))
        differences += [
            say("change.now_at", desk=_desk(after.layout, desk))
            if desk
            else say("change.no_desk", role=role)
            for role in ("swapper", "drawer")
            if (desk := getattr(new, role)) != getattr(old, role)
        ]
        for difference in differences:
            teams_with.setdefault(difference, []).append(number)
    own: dict[int, list[str]] = {}
    for difference, numbers in teams_with.items():
        if len(numbers) >= MANY_TEAMS:
            yield say("change.teams", teams=spans(numbers), change=difference)
        else:
            for number in numbers:
                own.setdefault(number, []).append(difference)
    for number, team in sorted(after.teams.items()):
        was = before.teams.get(number)
        which = say("change.which", number=number, name=quoted((was or team).registration.name))
        if was is None:
            yield say(
                "change.new_team",
                team=which,
                details=_details(team.registration, after.layout) or say("change.no_details"),
            )
        if number in own:
            yield f"{which}: {'; '.join(own[number])}."
        if was and team.withdrawn != was.withdrawn:
            played = say("change.has_entries") * any(team.entries())
            yield (
                say("change.withdrawn", team=which) + played
                if team.withdrawn
                else say("change.back", team=which)
            )


def _details(team: Registration, layout: Layout) -> str:
    desks = [_desk(layout, desk) for desk in (team.swapper, team.drawer) if desk]
    details = (team.school, team.category, _named("guest") * team.guest, *(desks or [team.room]))
    return "; ".join(filter(None, details))
