"""Durable commands over HTTP, and the memory that their fold takes."""

import json
from contextlib import AbstractContextManager, ExitStack
from functools import partial
from itertools import chain

from bench import load
from bench.days import CONTEST_ID, Post
from bench.figures import Runs, Sample, at_least, at_most
from bench.load import BATCH, Lane, Load, batches_of, lanes_of, post_all
from bench.processes import Server, peak_mb, peer, timed
from bench.rig import Rig
from bench.wire import request

RATE = "commands/s"
LIBRARY = "`eventsourcing` on SQLite"
HEALTH = b"GET /healthz HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n"


def throughput(rig: Rig) -> Runs:
    day, clients = rig.day, rig.sizes.clients
    singles, batches = lanes_of(day.posts), batches_of(day.posts)

    def pour(serving: AbstractContextManager[Server], lanes: list[Lane]) -> Load:
        with serving as server:
            return load.run(post_all(server.port, lanes, clients))

    for run in rig.runs:
        batched, singly, empty, library = rig.in_turn(
            run,
            lambda: pour(rig.in_play(day), batches),
            lambda: pour(rig.in_play(day), singles),
            lambda: pour(rig.bare("empty"), singles),
            lambda: _save_with_library(rig),
        )
        together = f"Durable commands in batches of {BATCH}, {clients} clients"
        alone = f"Durable commands singly, {clients} clients"
        note = (
            f"Of {singly.commands:,} commands, {singly.accepted / singly.commands:.0%} were "
            f"accepted singly and {batched.accepted / batched.commands:.0%} in batches. The "
            f"clients took {singly.own_cpu:.0%} of a core, and {empty.own_cpu:.0%} with the "
            "empty route."
        )
        yield [
            Sample(together, LIBRARY, RATE, batched.rate, library.rate, at_least(6, 10), note),
            Sample(alone, LIBRARY, RATE, singly.rate, library.rate, at_least(1.5, 2.5)),
            Sample(alone, "an empty route", RATE, singly.rate, empty.rate, at_least(0.35, 0.6)),
        ]


def _save_with_library(rig: Rig) -> Load:
    commands = rig.file("posts.jsonl", [post.body for post in rig.day.posts[: rig.sizes.saves]])
    with rig.scratch() as folder:
        saved = json.loads(timed(peer("library", "save", folder / "db", commands), folder).output)
    return Load(saved["events"], saved["events"], saved["seconds"], 0)


def growth(rig: Rig) -> Runs:
    """Each server plays its morning first. Each run then times the next part of the day."""
    sizes = rig.sizes
    count = len(rig.day.posts) // 2 // len(rig.runs)

    def rate(server: Server, afternoon: list[Post], run: int) -> float:
        lanes = lanes_of(afternoon[run * count :][:count])
        return load.run(post_all(server.port, lanes, sizes.clients, sizes.followers)).rate

    with ExitStack() as stack:
        halls = [stack.enter_context(rig.at_half_time(day)) for day in (rig.large_day, rig.day)]
        work = f"Commands at {sizes.teams * sizes.growth:,} teams, {sizes.followers} dashboards"
        for run in rig.runs:
            large, usual = rig.in_turn(run, *(partial(rate, *hall, run) for hall in halls))
            yield [Sample(work, f"at {sizes.teams}", RATE, large, usual, at_least(0.7, 0.9))]


def memory(rig: Rig) -> Runs:
    def peak(logs: dict[str, list[bytes]]) -> float:
        with rig.product(logs) as server:
            load.run(load.ask(server.port, request("GET /standings") if logs else HEALTH))
            return peak_mb(server.pid)

    lines = rig.day.lines
    work = "Peak memory of a web process holding the finished day"
    note = f"Redis holds the log besides: {sum(map(len, lines)) / 1e6:.1f} MB of records."
    for run in rig.runs:
        holding, empty = rig.in_turn(run, lambda: peak({CONTEST_ID: lines}), lambda: peak({}))
        yield [Sample(work, "the same, empty", "MB", holding, empty, at_most(3, 2), note)]


def many_contests(rig: Rig) -> Runs:
    sizes = rig.sizes
    ids, count = tuple(f"site-{n}" for n in range(sizes.contests)), sizes.commands_per_contest
    posts = iter(rig.day.posts)

    def rate(port: int, *, at_once: bool) -> float:
        part = [next(posts) for _ in range(count)]
        rounds = [lanes_of(part, name) for name in ids]
        if at_once:
            rounds = [list(chain.from_iterable(zip(*rounds, strict=True)))]
        seconds = sum(load.run(post_all(port, lanes, sizes.clients)).seconds for lanes in rounds)
        return count * len(ids) / seconds

    work = f"{sizes.contests} contests at once on one server"
    with rig.in_play(rig.day, ids) as server:
        for run in rig.runs:
            sides = (partial(rate, server.port, at_once=at_once) for at_once in (True, False))
            mixed, apart = rig.in_turn(run, *sides)
            yield [Sample(work, "the same, one after another", RATE, mixed, apart)]
