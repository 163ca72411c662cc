"""The commands that need no server, each timed as a whole process."""

import json
from functools import partial
from pathlib import Path

from msgspec.json import encode

from bench.days import CONTEST_ID, PROBLEMS, Day
from bench.figures import BenchError, Sample, at_least, at_most
from bench.processes import CONTEST, Run, peer, timed
from bench.rig import Rig
from bench.wire import HOST
from contest.events.record import hash_of
from contest.referee.codec import verified

MIN_SECONDS = 1e-3
"""A tiny day may take no longer than no day at all."""


def _export(rig: Rig, lines: list[bytes]) -> Path:
    return rig.file(f"{hash_of(lines[-1])}.jsonl", lines)


def _quickest(rig: Rig, *commands: list[str]) -> list[Run]:
    """Each one's best of a few turns. A process this short is easily thrown by a busy moment."""
    sides = [partial(timed, command, rig.folder) for command in commands]
    turns = [rig.in_turn(*sides) for _ in range(rig.sizes.turns)]
    return [min(runs) for runs in zip(*turns, strict=True)]


def _replay(rig: Rig, lines: list[bytes]) -> list[str]:
    return [*CONTEST, "replay", str(_export(rig, lines)), "--head", hash_of(lines[-1]), "--json"]


def replay(rig: Rig) -> list[Sample]:
    lines = rig.day.lines
    database, teams, events = _library_store(rig, rig.day)
    ours, ours_idle, theirs, theirs_idle = _quickest(
        rig,
        _replay(rig, lines),
        _replay(rig, lines[:1]),
        peer("library", "replay", database, teams),
        peer("library", "replay", database, rig.file("none", [b"[]"])),
    )
    if (replayed := json.loads(theirs.output)["events"]) != events:
        raise BenchError(f"The library replayed {replayed} events, not {events}.")
    beside, unit = "eventsourcing's replay", "events/s"
    return [
        Sample(
            "`contest replay`, per event, less start-up",
            beside,
            unit,
            len(lines) / max(MIN_SECONDS, ours.seconds - ours_idle.seconds),
            events / max(MIN_SECONDS, theirs.seconds - theirs_idle.seconds),
            at_least(4, 6),
            f"Start-up took {ours_idle.seconds:.2f} s, and the peer's {theirs_idle.seconds:.2f} s.",
        ),
        Sample(
            "`contest replay`, per event, whole process",
            beside,
            unit,
            len(lines) / ours.seconds,
            events / theirs.seconds,
            at_least(4, 6),
        ),
    ]


def _library_store(rig: Rig, day: Day) -> tuple[Path, Path, int]:
    """A database of the day's commands, a file of its teams, and how many events it holds."""
    commands = [record.command for record in verified(day.lines) if record.command]
    teams = sorted({getattr(command, "team", 0) for command in commands})
    database = rig.folder / "library.db"
    if not database.exists():
        file = rig.file("commands.jsonl", [encode(command) for command in commands])
        timed(peer("library", "fill", database, file), rig.folder)
    return database, rig.file("teams.json", [encode(teams)]), len(commands) + len(teams)


def replay_growth(rig: Rig) -> list[Sample]:
    sizes, large_lines, lines = rig.sizes, rig.large_day.lines, rig.day.lines
    large, usual = _quickest(rig, _replay(rig, large_lines), _replay(rig, lines))
    at, beside = f"at {sizes.teams * sizes.growth:,} teams", f"at {sizes.teams}"
    target = at_most(1.2 * sizes.growth, sizes.growth)
    note = f"The logs have {len(large_lines):,} and {len(lines):,} records."
    return [
        Sample(f"Replay time {at}", beside, "s", large.seconds, usual.seconds, target, note),
        Sample(f"Replay memory {at}", beside, "MB", large.peak_mb, usual.peak_mb, target),
    ]


def explain(rig: Rig) -> list[Sample]:
    lines = rig.day.lines
    command = [*CONTEST, "explain", str(_export(rig, lines)), "1", "--json"]
    one, whole = _quickest(rig, command, _replay(rig, lines))
    beside = "replaying the day"
    return [Sample("Explaining one team", beside, "s", one.seconds, whole.seconds, at_most(1, 1))]


def print_pack(rig: Rig) -> list[Sample]:
    def printed(teams: int) -> tuple[Run, int]:
        with rig.scratch() as folder:
            sizes = ["--teams", str(teams), "--problems", str(PROBLEMS)]
            timed([*CONTEST, "init", str(folder), "--id", CONTEST_ID, *sizes], folder)
            timed([*CONTEST, "create", str(folder / "contest.toml")], folder)
            flags = ["--out", str(folder / "out"), "--address", HOST, "--json"]
            run = timed([*CONTEST, "print", CONTEST_ID, *flags], folder)
        return run, json.loads(run.output)["pages"]

    teams, few = rig.sizes.teams, max(1, rig.sizes.teams // rig.sizes.growth)
    (large, pages), (small, few_pages) = rig.in_turn(lambda: printed(teams), lambda: printed(few))
    at, beside = f"at {teams} teams", f"at {few}"
    target = at_most(pages / few_pages, pages / few_pages)
    note = f"The packs have {pages:,} and {few_pages:,} pages: the target is their ratio."
    return [
        Sample(f"Print pack time {at}", beside, "s", large.seconds, small.seconds, target, note),
        Sample(f"Print pack memory {at}", beside, "MB", large.peak_mb, small.peak_mb, target),
    ]
