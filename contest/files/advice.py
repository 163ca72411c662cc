"""Warnings about a set-up that is valid, but will hurt on the day."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

from contest.events.setup import Role, Setup
from contest.files.desks import Plan, Plans
from contest.files.faults import all_of, column_name, counted, numbered, quoted
from contest.files.game_part import game_files
from contest.files.labels import label_key
from contest.files.settings import Settings, fields_of
from contest.plugin.installed import game_named
from contest.projections.layout import Layout
from contest.words.speaking import say

UNEVEN_RATIO = 1.5


def advise(
    setup: Setup, plans: Plans, settings: Settings, teams_path: Path, problems_path: Path
) -> None:
    report, layout = settings.report, Layout.of(setup)
    for cause in _about_categories(setup):
        report.warn(teams_path, cause)
    for cause in _about_problems(setup):
        report.warn(problems_path, cause)
    for room, role, plan in ((r, role, p) for r in plans for role, p in plans[r].desks.items()):
        is_own = settings.value("rooms", room, f"{role}s") is not None
        place = settings.place(*(("rooms", room) if is_own else ("desks",)), f"{role}s")
        for cause in _about_desks(setup, layout, room, role, plan, is_own):
            in_room = say("fault.in_room", room=quoted(room), cause=cause)
            report.warn(place, in_room if room else cause)
    for section, key, cause in _about_settings(setup, settings):
        report.warn(settings.place(section, key), cause)


def _about_categories(setup: Setup) -> Iterator[str]:
    spellings = defaultdict(set)
    for team in setup.teams:
        spellings[label_key(team.category)].add(team.category)
    for alike in spellings.values():
        if len(alike) > 1:
            yield say("fault.categories_alike", names=all_of(map(quoted, sorted(alike))))
    without = [team.number for team in setup.teams if not team.category and not team.guest]
    if without and any(team.category for team in setup.teams):
        yield say("fault.lacking", what=column_name("category"), whom=numbered("team", without))
    if all(team.guest for team in setup.teams):
        yield say("fault.all_guests")


def _about_problems(setup: Setup) -> Iterator[str]:
    yield from game_files(setup.game).advise(setup)
    without = [problem.number for problem in setup.problems if problem.answer is None]
    if 0 < len(without) < len(setup.problems) and not setup.solutions:
        yield say("fault.lacking", what=column_name("answer"), whom=numbered("problem", without))


def _about_desks(
    setup: Setup, layout: Layout, room: str, role: Role, plan: Plan, is_own: bool
) -> Iterator[str]:
    if not plan.desks and not (role is Role.DRAWER and game_named(setup.game).has_moves):
        return  # That role works on paper alone.
    if role is Role.CHECKER:
        noun, desk_of = "problem", {p.number: plan.desk_of(p.number) for p in setup.problems}
    else:
        teams = (team for team in setup.teams if team.room == room)
        noun, desk_of = "team", {t.number: layout.local_number(getattr(t, role)) for t in teams}
    if not (served := desk_of.keys()):
        return
    if without := [number for number, desk in desk_of.items() if desk is None]:
        yield say("fault.unserved", role=say(f"noun.{role}", n=1), whom=numbered(noun, without))
    # A range may run over gaps, but a single number was meant to exist.
    singles = {span.first for span in plan.spans or () if span.first == span.last}
    if (unknown := singles - served) and (is_own or not room):
        yield say("fault.not_listed", what=numbered(noun, unknown))
    loads = Counter(filter(None, desk_of.values()))
    if idle := [desk for desk in range(1, plan.desks + 1) if desk not in loads]:
        yield say("fault.idle", noun=say(f"noun.{noun}", n=1), desks=numbered(role, idle))
    if loads:
        (busiest, most), (quietest, least) = loads.most_common()[0], loads.most_common()[-1]
        if most - least > 1 and most >= UNEVEN_RATIO * least:
            one, other = (
                numbered(role, [desk]) if room else f"{role}-{desk}" for desk in (busiest, quietest)
            )
            yield say("fault.uneven", one=one, most=counted(most, noun), other=other, least=least)


def _about_settings(setup: Setup, settings: Settings) -> Iterator[tuple[str, str, str]]:
    rules, hall = setup.rules, setup.hall
    if rules.hand > len(setup.problems):
        problems = counted(len(setup.problems), "problem")
        yield "rules", "hand", say("fault.short_hand", problems=problems, hand=rules.hand)
    if hall.freeze_ms and hall.standings == "hidden":
        yield "hall", "freeze", say("fault.idle_freeze")
    elif hall.freeze_ms >= rules.duration_ms:
        yield "hall", "freeze", say("fault.always_frozen")
    elif hall.standings == "live" and hall.until == "reveal" and not hall.freeze_ms:
        yield "hall", "standings", say("fault.no_freeze")
    for section in ("rules", "scoring"):
        for key in settings.table(section):
            if key not in fields_of(type(getattr(setup, section))):
                yield section, key, say("fault.not_in_game", game=setup.game)
