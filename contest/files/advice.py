"""Warnings about a set-up that is valid, but will hurt on the day."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from contest.events.setup import Role, Setup
from contest.files.desks import Plan
from contest.files.faults import Report, counted, numbered, quoted
from contest.files.headings import TOTAL
from contest.files.settings import Settings
from contest.games.sudoku2012.piece import SQUARES
from contest.games.sudoku2012.sheet import BLANK, CELLS, placed, repeating_cells

UNEVEN_RATIO = 1.5


def advise(
    setup: Setup,
    plans: dict[Role, Plan],
    settings: Settings,
    teams_path: Path,
    problems_path: Path,
    report: Report,
) -> None:
    for cause in _about_teams(setup):
        report.warn(teams_path, cause)
    for cause in _about_problems(setup):
        report.warn(problems_path, cause)
    for role, plan in plans.items():
        for cause in _about_desks(setup, role, plan):
            report.warn(settings.place("desks", f"{role}s"), cause)
    for section, key, cause in _about_settings(setup):
        report.warn(settings.place(section, key), cause)


def _about_teams(setup: Setup) -> Iterator[str]:
    for team in setup.teams:
        if TOTAL.fullmatch(team.name):
            yield f"{quoted(team.name)} is read as team {team.number}. If it is a total, delete it"
    for teams in _alike((team.name, team.number) for team in setup.teams):
        if len(teams) > 1:
            numbers = numbered("team", (number for _, number in teams))
            yield f"{numbers} share the name {quoted(teams[0][0])}"
    for teams in _alike((team.category, team.number) for team in setup.teams):
        if len(spellings := sorted({category for category, _ in teams})) > 1:
            yield f"the categories {' and '.join(map(quoted, spellings))} will be ranked apart"
    without = [team.number for team in setup.teams if not team.category]
    if 0 < len(without) < len(setup.teams):
        yield f"there is no category for {numbered('team', without)}"


def _alike(labels: Iterable[tuple[str, int]]) -> Iterable[list[tuple[str, int]]]:
    groups = defaultdict(list)
    for label, number in labels:
        groups[label.casefold().replace(" ", "")].append((label, number))
    return groups.values()


def _about_problems(setup: Setup) -> Iterator[str]:
    for problem in setup.problems:
        if not _fits_whole(problem.piece):
            yield (
                f'the piece "{problem.piece}" of problem {problem.number} repeats a digit, so it'
                " can never be drawn whole, only overhanging the sheet"
            )
    without = [problem.number for problem in setup.problems if problem.answer is None]
    if 0 < len(without) < len(setup.problems):
        yield f"there is no answer for {numbered('problem', without)}"


def _fits_whole(piece: str) -> bool:
    # Turning need not be tried, as the sheet looks the same when it is turned too.
    places = (placed(piece, 0, row, column) for row, column in CELLS)
    return any(len(each) == SQUARES and not repeating_cells(BLANK, each) for each in places)


def _about_desks(setup: Setup, role: Role, plan: Plan) -> Iterator[str]:
    if not plan.desks and role is not Role.DRAWER:
        return  # That role works on paper alone.
    noun, served = ("problem", setup.problems) if role is Role.CHECKER else ("team", setup.teams)
    desk_of = {each.number: getattr(each, role) for each in served}
    if without := [number for number, desk in desk_of.items() if desk is None]:
        yield f"there is no {role} for {numbered(noun, without)}. Only the chief can stand in"
    # A range may run over gaps, but a single number was meant to exist.
    singles = {span.first for span in plan.spans or () if span.first == span.last}
    if unknown := singles - desk_of.keys():
        yield f"the list has no {numbered(noun, unknown)}"
    loads = Counter(filter(None, desk_of.values()))
    if idle := [n for n in range(1, plan.desks + 1) if f"{role}-{n}" not in loads]:
        yield f"there is no {noun} for {numbered(role, idle)}"
    if loads:
        (busiest, most), (quietest, least) = loads.most_common()[0], loads.most_common()[-1]
        if most - least > 1 and most >= UNEVEN_RATIO * least:
            yield f"the desks are uneven: {busiest} has {counted(most, noun)}, {quietest} {least}"


def _about_settings(setup: Setup) -> Iterator[tuple[str, str, str]]:
    rules, hall = setup.rules, setup.hall
    if rules.hand > len(setup.problems):
        cause = f"the list has only {counted(len(setup.problems), 'problem')}"
        yield "rules", "hand", f"{cause}, so teams start with fewer than {rules.hand}"
    if hall.freeze_ms and hall.standings == "hidden":
        yield "hall", "freeze", 'a freeze does nothing unless standings = "live"'
    elif hall.freeze_ms >= rules.duration_ms:
        yield "hall", "freeze", "the standings will be frozen from the start of play"
