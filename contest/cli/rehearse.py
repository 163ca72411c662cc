"""`contest rehearse`: simulate the day, to see where the queues will be."""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter, validators
from rich.console import Console

from contest.cli.common import JsonFlag, print_json
from contest.cli.tables import show, table
from contest.errors import BadInputError
from contest.events.limits import MAX_DESKS_OF_A_ROLE
from contest.events.setup import DESK_ROLES, Role
from contest.files.contest_file import read_contest
from contest.files.output import check_output, write_file
from contest.plugin.installed import game_named
from contest.rehearsal import Assumptions
from contest.rehearsal.forecast import Forecast, forecast
from contest.rehearsal.measures import Load, Measures, minutes
from contest.rehearsal.plot import svg_of, text_plot
from contest.rehearsal.staffing import restaffed

BUSIEST = 3
USUAL = Assumptions()

DeskCount = Annotated[
    int | None, Parameter(validator=validators.Number(gte=0, lte=MAX_DESKS_OF_A_ROLE))
]


def rehearse(
    file: Path,
    /,
    *,
    checkers: DeskCount = None,
    swappers: DeskCount = None,
    drawers: DeskCount = None,
    seed: int = 0,
    plot: Path | None = None,
    json: JsonFlag = False,
    assumptions: Annotated[Assumptions, Parameter(name="*", group="Assumptions")] = USUAL,
) -> None:
    """Simulate the day through the real rules, and predict its waits and volunteers.

    Parameters
    ----------
    file
        The contest file.
    checkers
        Try this many checkers' desks, in each room, in place of the file's.
    swappers
        The same for swappers.
    drawers
        The same for drawers.
    seed
        Another seed gives another day, with other hard problems.
    plot
        Also draw the waits and the desks' loads in this SVG file.
    """
    files = read_contest(file)
    if plot:
        check_output(plot, files.paths)
        if plot.suffix.lower() != ".svg":
            raise BadInputError(
                f"{plot}: the plot is an SVG picture, so its name must end in .svg."
            )
    if drawers and not game_named(files.setup.game).has_moves:
        raise BadInputError(f"{file}: this contest has no game, and so no drawers.")
    tried = zip(DESK_ROLES, (checkers, swappers, drawers), strict=True)
    setup = restaffed(files.setup, {role: count for role, count in tried if count is not None})
    with Console(stderr=True).status("") as status:
        result = forecast(setup, assumptions, seed, status.update)
    if plot:
        write_file(plot, svg_of(result), files.paths)
    if json:
        print_json(result)
    else:
        show(*_report(result), *([f"The plot is in {plot}."] if plot else []))


def _report(result: Forecast) -> Iterator[str]:
    planned, needed = result.planned, result.needed
    yield f"{result.title} ({result.id}): {result.teams} teams, seed {result.seed}"
    yield from ("", f"As planned, with {planned.volunteers} volunteers at desks (times in min:s)")
    yield from _day(planned)
    roles = [r for r in DESK_ROLES if r is not Role.DRAWER or game_named(result.game).has_moves]
    unstaffed = [role for role in roles if role not in planned.waits_s]
    if Role.DRAWER in unstaffed and game_named(result.game).moves:
        unstaffed.remove(Role.DRAWER)
        yield "With no drawers, the chief enters every move."
    if on_paper := [f"{role}s" for role in unstaffed]:
        yield f"The {' and '.join(on_paper)} work on paper alone, so their queues are not known."
    if planned.busiest_desk:
        yield from ("", f"The busiest desk is {planned.busiest_desk.name}.")
        yield from _loads(sorted(planned.desks, key=Load.strain, reverse=True)[:BUSIEST])
        is_unicode = (sys.stdout.encoding or "").lower().startswith("utf")
        yield from ("", *text_plot(result, blocks=is_unicode))
    wait = minutes(result.assumptions.wait_seconds)
    yield from ("", f"Volunteers needed for mean waits within {wait}: {needed.volunteers}")
    yield from _day(needed.day)
    sections = {f'[rooms."{room}"]': desks for room, desks in needed.rooms.items()}
    for section, desks in (sections or {"[desks]": needed.desks}).items():
        *first, last = (f"{role}s = {desks.count(role)}" for role in roles)
        yield f"That is {', '.join(first)} and {last} under {section}."
    if needed.checkers_per_desk > 1:
        yield f"Each checker's desk has {needed.checkers_per_desk} volunteers."
    if not needed.enough:
        yield "On this day they fell short of that wait. Add a desk where it is longest."
    yield from ("", "Assumptions (estimates: change any with its flag)")
    rows = [
        (f"{value:g}", flag, means)
        for flag, value, means in result.assumptions.stated()
        if Role.DRAWER in roles or flag != "--draw-seconds"
    ]
    yield from table(("Value", "Flag", "Meaning"), rows, right=1)


def _day(day: Measures) -> Iterator[str]:
    if day.roles:
        yield from _loads(day.roles)
    solved = f"The mean team solves {day.solved_per_team} problems."
    yield f"Last call takes {minutes(day.last_call_s)}. {solved}"


def _loads(loads: list[Load]) -> list[str]:
    header = ("", "Volunteers", "Visits", "Busy", "Mean wait", "9 in 10 within", "Longest")
    rows = [
        (
            *(load.name, load.volunteers, load.visits, f"{load.busy:.0%}"),
            *map(minutes, (load.mean_wait_s, load.p90_wait_s, load.longest_wait_s)),
        )
        for load in loads
    ]
    return table(header, rows, right=len(header))
