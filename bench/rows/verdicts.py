"""How long a volunteer waits for a verdict while every screen of a large contest is open."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from itertools import cycle
from statistics import median, quantiles

from bench import load
from bench.days import Day, Post
from bench.figures import BenchError, Runs, Sample, at_most
from bench.processes import Server
from bench.rig import Rig
from bench.wire import Follower, Station, command_request, key_header, request
from contest.events.setup import CHIEF, Setup

RATE = 150
IDLE_RATE = 50
REPORT_S = 5
CONSOLE_POLLS = ("/alerts", "/alarms", "/presence")


def under_load(rig: Rig) -> Runs:
    with rig.at_half_time(rig.day_in_rooms) as (server, afternoon):
        yield from runs(rig, server, rig.day_in_rooms, afternoon, "A verdict's p99")


def runs(rig: Rig, server: Server, day: Day, afternoon: list[Post], what: str) -> Runs:
    sizes, posts = rig.sizes, iter(afternoon)
    work = f"{what} in {len(day.setup.rooms)} rooms at {RATE} commands/s, all screens open"
    for _ in rig.runs:
        few, many = ([next(posts) for _ in range(n)] for n in (sizes.idle_commands, sizes.verdicts))
        idle_ms = median(load.run(verdicts_ms(server.port, few, IDLE_RATE)))
        busy_ms = load.run(_with_screens(server.port, day.setup, many))
        p99_ms = quantiles(busy_ms, n=100, method="inclusive")[-1]
        note = f"The median under that load was {median(busy_ms):.2g} ms."
        beside = "the median on an idle server"
        yield [Sample(work, beside, "ms", p99_ms, idle_ms, at_most(10, 3), note)]


async def verdicts_ms(port: int, posts: list[Post], rate: int) -> list[float]:
    """Each command is sent when it is due, whether or not the earlier ones have been answered."""

    async def verdict_ms(data: bytes) -> float:
        sent = time.perf_counter()
        station = await free.get()
        load.check_outcome(*await station.ask(data))
        free.put_nowait(station)
        return 1000 * (time.perf_counter() - sent)

    requests, free = (
        [command_request(post.by, post.body) for post in posts],
        asyncio.Queue[Station](),
    )
    async with load.connected(Station, port, 64) as stations:
        for station in stations:
            free.put_nowait(station)
        verdicts, started = [], time.perf_counter()
        for n, data in enumerate(requests):
            await asyncio.sleep(started + n / rate - time.perf_counter())
            verdicts.append(asyncio.create_task(verdict_ms(data)))
        return await asyncio.gather(*verdicts)


async def _with_screens(port: int, setup: Setup, posts: list[Post]) -> list[float]:
    desks = setup.desks.ids()
    streams = [
        *(("/station", desk) for desk in desks),
        *(("/hall", None) for _ in setup.rooms),
        *(("/room", room.lead) for room in setup.rooms),
        ("/console", CHIEF),
    ]
    async with AsyncExitStack() as stack:
        followers = await stack.enter_async_context(load.connected(Follower, port, len(streams)))
        for follower, (path, by) in zip(followers, streams, strict=True):
            await follower.follow(path, by)
        await stack.enter_async_context(_reporting(port, desks))
        waits_ms = await verdicts_ms(port, posts, RATE)
        if any(follower.transport.is_closing() for follower in followers):
            raise BenchError("A screen lost its stream.")
    return waits_ms


@asynccontextmanager
async def _reporting(port: int, desks: list[str]) -> AsyncIterator[None]:
    """Every desk reports its presence and the console polls, as their pages do."""
    polls = [request(f"GET {path}", key_header(CHIEF)) for path in CONSOLE_POLLS]
    beats = [request("POST /presence", key_header(desk), b'{"waiting":0}') for desk in desks]
    requests = [*polls, *beats[::2], *polls, *beats[1::2]]

    async def report(station: Station) -> None:
        for data in cycle(requests):
            load.check_outcome(*await station.ask(data))
            await asyncio.sleep(REPORT_S / len(requests))

    async with load.connected(Station, port) as (station,):
        reports = asyncio.create_task(report(station))
        try:
            yield
        finally:
            if not reports.cancel():
                reports.result()
