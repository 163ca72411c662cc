"""`contest init` and `check`: a contest's files, before anything is recorded."""

import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import msgspec

from contest.cli.common import JsonFlag, plain, print_json
from contest.errors import BadInputError
from contest.events import limits
from contest.events.setup import DESK_ROLES, Setup, role_of
from contest.files.contest_file import ColumnsRead, ContestFiles, read_contest
from contest.files.durations import write_duration
from contest.files.faults import counted, quoted, sentence
from contest.files.identity import KnownTeam
from contest.files.labels import name_key
from contest.files.rooms import room_name_fault
from contest.files.samples import sample_setup
from contest.files.starter import write_starter
from contest.plugin.installed import DEFAULT_GAME, game_named, game_names
from contest.words import Language
from contest.words.speaking import speaking


def init(
    folder: Path = Path(),
    /,
    *,
    id: str = "sample",
    teams: int = 24,
    problems: int = 40,
    rooms: str = "0",
    game: str = DEFAULT_GAME,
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
    rooms
        How many rooms, or their names: "M1, M2, Brno".
    game
        What a solved problem earns. With "none", it earns points.
    seed
        Another number gives other samples.
    """
    check_range("--teams", teams, 1, limits.MAX_TEAMS)
    check_range("--problems", problems, 1, limits.MAX_PROBLEMS)
    check_game(game)
    names = _rooms(rooms, teams)
    setup = sample_setup(id, teams, problems, seed, game=game, rooms=names, formulas=True)
    paths = write_starter(folder, setup)
    print(plain(f"Wrote {', '.join(map(str, paths))}."))
    print(plain(f"Put in your own teams and problems, then run `contest check {paths[0]}`."))


def _rooms(written: str, teams: int) -> int | list[str]:
    """Each sample room needs a team."""
    most = min(teams, limits.MAX_ROOMS)
    if written.removeprefix("-").isdecimal() and len(written) < 10:
        check_range("--rooms", int(written), 0, most)
        return int(written)
    names = [" ".join(name.split()) for name in written.split(",")]
    check_range("The number of --rooms", len(names), 1, most)
    if len(set(map(name_key, names))) < len(names):
        raise BadInputError("--rooms names a room twice.")
    if cause := next(filter(None, map(room_name_fault, names)), None):
        raise BadInputError(sentence("--rooms", cause))
    return names


def check(file: Path, /, *, lang: Language = "en", json: JsonFlag = False) -> None:
    """Read a contest's files, report every fault, and warn of what will hurt on the day.

    Parameters
    ----------
    file
        The contest file.
    lang
        The language of the faults and warnings.
    """
    with speaking(lang):
        files = read_and_warn(file)
    if json:
        print_json(as_json(files))
        return
    for columns in files.columns.values():
        print(_columns_read(columns))
    for line in _room_summaries(files.setup):
        print(line)
    print(summary(files.setup))
    if files.setup.statements or any(problem.text for problem in files.setup.problems):
        print(_slip_advice(files))
    print(f"No faults, {counted(len(files.warnings), 'warning')}.")


def _slip_advice(files: ContestFiles) -> str:
    from contest.printouts.pack.problems import most_slips_per_page
    from contest.referee.offline import OfflineReferee

    most = most_slips_per_page(OfflineReferee(files.setup).state, files.pdf)
    return f"Slips of one size fit every problem with `print --slips-per-page {most}`."


def read_and_warn(file: Path, known: Sequence[KnownTeam] = ()) -> ContestFiles:
    files = read_contest(file, known)
    for warning in files.warnings:
        print(f"Warning: {warning}", file=sys.stderr)
    return files


def as_json(files: ContestFiles) -> dict[str, object]:
    setup = msgspec.to_builtins(files.setup)
    for team in setup["teams"]:
        team["members"] = files.members.get(team["number"], "")
    return {**setup, "columns": msgspec.to_builtins(files.columns), "warnings": files.warnings}


def summary(setup: Setup) -> str:
    sizes = [counted(len(setup.teams), "team"), counted(len(setup.problems), "problem")]
    sizes += [counted(len(setup.rooms), "room")] if setup.rooms else []
    sizes += _desk_counts(setup, setup.desks.ids())
    duration = write_duration(setup.rules.duration_ms)
    return f"{plain(setup.title)} ({setup.id}): {', '.join(sizes)}, {duration} of play."


def _room_summaries(setup: Setup) -> Iterator[str]:
    teams = Counter(team.room for team in setup.teams)
    for room in setup.rooms:
        sizes = [counted(teams[room.name], "team"), *_desk_counts(setup, room.desks)]
        yield sentence(f"Room {room.name}{room.site and f' ({room.site})'}", ", ".join(sizes))


def _desk_counts(setup: Setup, desks: Iterable[str]) -> list[str]:
    counts = Counter(map(role_of, desks))
    roles = DESK_ROLES if game_named(setup.game).has_moves else DESK_ROLES[:-1]
    return [counted(counts[role], role) for role in roles]


def _columns_read(columns: ColumnsRead) -> str:
    taken = (
        name if headings == [name] else f"{name} from {' + '.join(map(quoted, headings))}"
        for name, headings in columns.taken.items()
    )
    others = ", ".join(map(quoted, columns.passed_over))
    return sentence(columns.place, f"read {', '.join(taken)}{others and f'; passed over {others}'}")


def check_range(name: str, value: float, least: int, most: int) -> None:
    if not least <= value <= most:
        raise BadInputError(f"{name} must be from {least} to {most}, not {value}.")


def check_game(name: str) -> None:
    if name not in game_names():
        raise BadInputError(
            sentence("--game", f"it must be {' or '.join(map(quoted, game_names()))}")
        )
