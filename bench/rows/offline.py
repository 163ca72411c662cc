"""The commands that need no server, each timed as a whole process."""

import json
import subprocess
import sys
import tarfile
from functools import partial
from io import BytesIO
from pathlib import Path

from msgspec.json import encode

from bench.days import CONTEST_ID, PROBLEMS, Day
from bench.figures import BenchError, Runs, Sample, at_least, at_most
from bench.processes import CONTEST, ROOT, Run, peer, timed
from bench.rig import Rig
from bench.wire import HOST
from contest.events.record import hash_of
from contest.referee.codec import verified

FIRST_RELEASE = "75def46"
MIN_SECONDS = 1e-3
"""A tiny day may take no longer than no day at all."""


def _export(rig: Rig, lines: list[bytes]) -> Path:
    return rig.file(f"{hash_of(lines[-1])}.jsonl", lines)


def _quickest(rig: Rig, *commands: list[str], turns: int | None = None) -> list[Run]:
    """Each one's best of a few turns. A process this short is easily thrown by a busy moment."""
    sides = [partial(timed, command, rig.folder) for command in commands]
    all_turns = [rig.in_turn(turn, *sides) for turn in range(turns or rig.sizes.turns)]
    return [min(runs) for runs in zip(*all_turns, strict=True)]


def _replay(rig: Rig, lines: list[bytes]) -> list[str]:
    return [*CONTEST, "replay", str(_export(rig, lines)), "--head", hash_of(lines[-1]), "--json"]


def replays(rig: Rig, *logs: list[bytes]) -> list[Run]:
    return _quickest(rig, *(_replay(rig, lines) for lines in logs))


def replay(rig: Rig) -> Runs:
    lines = rig.day.lines
    database, teams, events = _library_store(rig, rig.day)
    for _ in rig.runs:
        ours, ours_idle, theirs, theirs_idle = _quickest(
            rig,
            _replay(rig, lines),
            _replay(rig, lines[:1]),
            peer("library", "replay", database, teams),
            peer("library", "replay", database, rig.file("none", [b"[]"])),
        )
        if (replayed := json.loads(theirs.output)["events"]) != events:
            raise BenchError(f"The library replayed {replayed} events, not {events}.")
        beside, unit = "`eventsourcing`'s replay", "events/s"
        yield [
            Sample(
                "Verified replay, per event",
                beside,
                unit,
                len(lines) / max(MIN_SECONDS, ours.seconds - ours_idle.seconds),
                events / max(MIN_SECONDS, theirs.seconds - theirs_idle.seconds),
                at_least(3, 6),
                f"Start-up took {ours_idle.seconds:.2f} s, and {theirs_idle.seconds:.2f} s with "
                "the peer.",
            ),
            Sample(
                "The same, with start-up counted in",
                beside,
                unit,
                len(lines) / ours.seconds,
                events / theirs.seconds,
            ),
        ]


def replay_beside_the_first_release(rig: Rig) -> Runs:
    """Both replay a day that the first release has played. It runs on today's libraries."""
    release, log = rig.folder / FIRST_RELEASE, rig.folder / "format-1.jsonl"
    archive = subprocess.run(["git", "archive", FIRST_RELEASE], cwd=ROOT, capture_output=True)
    if archive.returncode:
        raise BenchError(f"This needs a clone that has commit {FIRST_RELEASE}.")
    with tarfile.open(fileobj=BytesIO(archive.stdout)) as files:
        files.extractall(release, filter="data")
    day = f"from bench.days import *\nfor x in make_day({rig.sizes.teams}).lines: print(x.decode())"
    log.write_bytes(subprocess.check_output([sys.executable, "-Xutf8", "-c", day], cwd=release))
    command = [*CONTEST, "replay", str(log), "--json"]
    sides = [partial(timed, command, rig.folder, cwd) for cwd in (ROOT, release)]
    for _ in rig.runs:
        turns = [rig.in_turn(turn, *sides) for turn in range(rig.sizes.turns)]
        ours, theirs = (min(runs) for runs in zip(*turns, strict=True))
        beside, target = f"release {FIRST_RELEASE}", at_most(1.05, 0.7)
        yield [Sample("Replay time", beside, "s", ours.seconds, theirs.seconds, target)]


def _library_store(rig: Rig, day: Day) -> tuple[Path, Path, int]:
    """A database of the day's commands, a file of its teams, and how many events it holds."""
    commands = [record.command for record in verified(day.lines) if record.command]
    teams = sorted({getattr(command, "team", 0) for command in commands})
    database = rig.folder / "library.db"
    if not database.exists():
        file = rig.file("commands.jsonl", [encode(command) for command in commands])
        timed(peer("library", "fill", database, file), rig.folder)
    return database, rig.file("teams.json", [encode(teams)]), len(commands) + len(teams)


def replay_growth(rig: Rig) -> Runs:
    sizes, large_lines, lines = rig.sizes, rig.large_day.lines, rig.day.lines
    at, beside = f"at {sizes.teams * sizes.growth:,} teams", f"at {sizes.teams}"
    target = at_most(1.2 * sizes.growth, sizes.growth)
    note = f"The logs have {len(large_lines):,} and {len(lines):,} records."
    for _ in rig.runs:
        large, usual = _quickest(rig, _replay(rig, large_lines), _replay(rig, lines), turns=1)
        yield [
            Sample(f"Replay time {at}", beside, "s", large.seconds, usual.seconds, target, note),
            Sample(f"Replay memory {at}", beside, "MB", large.peak_mb, usual.peak_mb, target),
        ]


def version(rig: Rig) -> Runs:
    commands = [*CONTEST, "--version"], [sys.executable, "-c", "import msgspec"]
    work, beside = "Time for `contest --version`", '`python -c "import msgspec"`'
    for _ in rig.runs:
        ours, bare = _quickest(rig, *commands)
        yield [Sample(work, beside, "s", ours.seconds, bare.seconds, at_most(5, 2))]


def print_pack(rig: Rig) -> Runs:
    def create(teams: int, folder: Path) -> None:
        sizes = ["--teams", str(teams), "--problems", str(PROBLEMS)]
        timed([*CONTEST, "init", str(folder), "--id", CONTEST_ID, *sizes], folder)
        timed([*CONTEST, "create", str(folder / "contest.toml")], folder)

    def printed(folder: Path) -> tuple[Run, int]:
        flags = ["--out", str(folder / "out"), "--address", HOST, "--json"]
        done = timed([*CONTEST, "print", CONTEST_ID, *flags], folder)
        return done, json.loads(done.output)["pages"]

    teams, few = rig.sizes.teams, max(1, rig.sizes.teams // rig.sizes.growth)
    work, beside = f"the print pack at {teams} teams", f"at {few}"
    with rig.scratch() as folder, rig.scratch() as small_folder:
        create(teams, folder)
        create(few, small_folder)
        for _ in rig.runs:
            (large, pages), (small, few_pages) = printed(folder), printed(small_folder)
            plain = timed(peer("pages", pages, folder / "plain.pdf"), folder)
            typst = "typst setting as many pages of plain text"
            growth = at_most(pages / few_pages, pages / few_pages)
            note = f"The packs have {pages:,} and {few_pages:,} pages."
            yield [
                Sample(f"Time for {work}", typst, "s", large.seconds, plain.seconds, at_most(4, 2)),
                Sample(f"Time for {work}", beside, "s", large.seconds, small.seconds, growth, note),
                Sample(f"Memory for {work}", beside, "MB", large.peak_mb, small.peak_mb, growth),
            ]
