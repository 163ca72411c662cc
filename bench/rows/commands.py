"""Durable commands over HTTP."""

import json
import time
from contextlib import AbstractContextManager
from itertools import chain
from statistics import median

from bench import load
from bench.days import Day
from bench.figures import Sample, at_least, at_most
from bench.load import Load, lanes_of, post_all
from bench.processes import Server, peak_mb, peer, timed
from bench.rig import Rig
from bench.wire import Station, command_request

RATE = "commands/s"


def throughput(rig: Rig) -> list[Sample]:
    day = rig.day
    clients = min(rig.sizes.clients, day.setup.desks.drawers)  # Each needs a lane.
    ours, empty, library = rig.in_turn(
        lambda: _pour(rig.in_play(day), day, clients),
        lambda: _pour(rig.bare("empty"), day, clients),
        lambda: _save_with_library(rig),
    )
    work = f"Durable commands over HTTP, {clients} clients"
    accepted = f"{ours.accepted / ours.commands:.0%} of {ours.commands:,} commands were accepted."
    own_cpu = (
        f"The clients took {ours.own_cpu:.0%} of a core, and {empty.own_cpu:.0%} with the peer."
    )
    return [
        Sample(
            work, "eventsourcing on SQLite", RATE, ours.rate, library.rate, at_least(3, 5), accepted
        ),
        Sample(work, "an empty route", RATE, ours.rate, empty.rate, at_least(0.4, 0.6), own_cpu),
    ]


def _pour(
    serving: AbstractContextManager[Server], day: Day, clients: int, followers: int = 0
) -> Load:
    with serving as server:
        return load.run(post_all(server.port, lanes_of(day.posts), clients, followers))


def _save_with_library(rig: Rig) -> Load:
    commands = rig.file("posts.jsonl", [post.body for post in rig.day.posts])
    with rig.scratch() as folder:
        saved = json.loads(timed(peer("library", "save", folder / "db", commands), folder).output)
    return Load(saved["events"], saved["events"], saved["seconds"], 0)


def latency(rig: Rig) -> list[Sample]:
    posts = rig.day.posts[: rig.sizes.lone_commands]
    requests = [command_request(post.by, post.body) for post in posts]

    def median_ms(serving: AbstractContextManager[Server]) -> float:
        with serving as server:
            return 1000 * median(load.run(_time_each(server.port, requests)))

    ours, bare = rig.in_turn(
        lambda: median_ms(rig.in_play(rig.day)), lambda: median_ms(rig.bare("xadd"))
    )
    work = "One client's time for one command"
    return [Sample(work, "a route with one synced XADD", "ms", ours, bare, at_most(2, 1.3))]


async def _time_each(port: int, requests: list[bytes]) -> list[float]:
    seconds = []
    async with load.connected(Station, port) as (station,):
        for request in requests:
            started = time.perf_counter()
            reply = await station.ask(request)
            seconds.append(time.perf_counter() - started)
            load.check_outcome(*reply)
    return seconds


def growth(rig: Rig) -> list[Sample]:
    sizes = rig.sizes
    large, usual = rig.in_turn(
        lambda: _pour(rig.in_play(rig.large_day), rig.large_day, sizes.clients, sizes.followers),
        lambda: _pour(rig.in_play(rig.day), rig.day, sizes.clients, sizes.followers),
    )
    work = f"Commands at {sizes.teams * sizes.growth:,} teams, {sizes.followers} dashboards"
    return [Sample(work, f"at {sizes.teams}", RATE, large.rate, usual.rate, at_least(0.7, 0.9))]


def many_contests(rig: Rig) -> list[Sample]:
    sizes = rig.sizes
    ids = tuple(f"site-{n}" for n in range(sizes.contests))
    posts = rig.day.posts[: sizes.commands_per_contest]
    lanes = [lanes_of(posts, name) for name in ids]

    def serve(*rounds: list[load.Lane]) -> tuple[float, float]:
        with rig.in_play(rig.day, ids) as server:
            loads = [load.run(post_all(server.port, each, sizes.clients)) for each in rounds]
            return len(posts) * len(ids) / sum(each.seconds for each in loads), peak_mb(server.pid)

    mixed = list(chain.from_iterable(zip(*lanes, strict=True)))
    (at_once, memory_mb), (in_turn, _) = rig.in_turn(lambda: serve(mixed), lambda: serve(*lanes))
    work = f"{sizes.contests} contests at once on one server"
    note = f"The web process peaked at {memory_mb:,.0f} MB."
    return [Sample(work, "the same, one after another", RATE, at_once, in_turn, note=note)]
