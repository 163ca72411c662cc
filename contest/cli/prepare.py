"""`contest init`, `pieces` and `check`: a contest's files, before anything is recorded."""

import sys
from pathlib import Path

import msgspec

from contest.cli.common import JsonFlag, plain, print_json
from contest.errors import BadInputError
from contest.events import limits
from contest.events.setup import DESK_ROLES, Setup
from contest.files.contest_file import ContestFiles, read_contest
from contest.files.durations import write_duration
from contest.files.faults import counted
from contest.files.starter import write_starter


def init(
    folder: Path = Path(),
    /,
    *,
    id: str = "sample",
    teams: int = 24,
    problems: int = 40,
    seed: int = 0,
) -> None:
    """Write a commented contest file and sample lists, to replace with your own.

    Parameters
    ----------
    folder
        Where to write them. No file is overwritten.
    id
        The contest's id: lower-case letters, digits and hyphens.
    teams
        How many sample teams.
    problems
        How many sample problems.
    seed
        Another number gives other samples.
    """
    check_range("--teams", teams, 1, limits.MAX_TEAMS)
    check_range("--problems", problems, 1, limits.MAX_PROBLEMS)
    paths = write_starter(folder, id, teams, problems, seed)
    print(plain(f"Wrote {', '.join(map(str, paths))}."))
    print(plain(f"Put in your own teams and problems, then run `contest check {paths[0]}`."))


def check(file: Path, /, *, json: JsonFlag = False) -> None:
    """Read a contest's files, report every fault, and warn of what will hurt on the day.

    Parameters
    ----------
    file
        The contest file.
    """
    files = read_and_warn(file)
    if json:
        print_json(as_json(files))
    else:
        print(summary(files.setup))
        print(f"No faults, {counted(len(files.warnings), 'warning')}.")


def read_and_warn(file: Path) -> ContestFiles:
    files = read_contest(file)
    for warning in files.warnings:
        print(f"Warning: {warning}", file=sys.stderr)
    return files


def as_json(files: ContestFiles) -> dict[str, object]:
    setup = msgspec.to_builtins(files.setup)
    for team in setup["teams"]:
        team["members"] = files.members.get(team["number"], "")
    return {**setup, "warnings": files.warnings}


def summary(setup: Setup) -> str:
    sizes = [counted(len(setup.teams), "team"), counted(len(setup.problems), "problem")]
    sizes += (counted(setup.desks.count(role), role) for role in DESK_ROLES)
    duration = write_duration(setup.rules.duration_ms)
    return f"{plain(setup.title)} ({setup.id}): {', '.join(sizes)}, {duration} of play."


def check_range(name: str, value: float, least: int, most: int) -> None:
    if not least <= value <= most:
        raise BadInputError(f"{name} must be from {least} to {most}, not {value}.")
