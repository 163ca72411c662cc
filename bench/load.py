"""Posts commands to a server on loopback as fast as it answers, with dashboards following."""

import asyncio
import json
import time
from collections import defaultdict, deque
from collections.abc import AsyncIterator, Coroutine, Iterable
from contextlib import asynccontextmanager
from functools import partial
from typing import Any, NamedTuple, TypeVar

import uvloop

from bench.days import CONTEST_ID, Post
from bench.figures import BenchError
from bench.wire import HOST, Connection, Dashboard, Station, command_request
from contest.events.setup import CHIEF

BATCH = 50
PATIENCE_S = 300
STREAM_PATIENCE_S = 60
OUTCOMES = (200, 409)

T = TypeVar("T")
C = TypeVar("C", bound=Connection)
Lane = list[bytes]
"""Requests that must be answered in order."""


class Load(NamedTuple):
    """`own_cpu` is the share of a core that the clients took. Near 1, they were the limit."""

    commands: int
    accepted: int
    seconds: float
    own_cpu: float

    @property
    def rate(self) -> float:
        return self.commands / self.seconds


def run(work: Coroutine[Any, Any, T]) -> T:
    try:
        return uvloop.run(asyncio.wait_for(work, PATIENCE_S))
    except TimeoutError:
        raise BenchError("The server stopped answering.") from None


def lanes_of(posts: Iterable[Post], contest_id: str = CONTEST_ID) -> list[Lane]:
    lanes = defaultdict(list)
    for post in posts:
        lanes[post.drawer].append(command_request(post.by, post.body, contest_id))
    return list(lanes.values())


def batches_of(posts: Iterable[Post]) -> list[Lane]:
    """The same lanes in batches. A batch has one sender, so the chief sends them for the desks."""
    bodies = defaultdict(list)
    for post in posts:
        bodies[post.drawer].append(post.body)

    def batch(commands: list[bytes]) -> bytes:
        return command_request(CHIEF, b'{"commands":[%b]}' % b",".join(commands), path="/batches")

    return [
        [batch(lane[n : n + BATCH]) for n in range(0, len(lane), BATCH)] for lane in bodies.values()
    ]


def check_outcome(status: int, body: bytes) -> None:
    if status not in OUTCOMES:
        raise BenchError(f"A command got status {status}, not an outcome: {body[:200]!r}")


@asynccontextmanager
async def connected(kind: type[C], port: int, count: int = 1) -> AsyncIterator[list[C]]:
    loop, connections = asyncio.get_running_loop(), []
    try:
        for _ in range(count):
            connections.append((await loop.create_connection(kind, HOST, port))[1])
        yield connections
    finally:
        for connection in connections:
            connection.transport.abort()


async def until_seen(dashboards: list[Dashboard], seq: int) -> None:
    deadline = time.monotonic() + STREAM_PATIENCE_S
    while behind := sum(not dashboard.has_seen(seq) for dashboard in dashboards):
        if time.monotonic() > deadline:
            raise BenchError(f"{behind} dashboards never saw seq {seq}.")
        await asyncio.sleep(0.05)


async def post_all(port: int, lanes: list[Lane], clients: int, dashboards: int = 0) -> Load:
    """Each client takes the lane that has waited longest, and sends its next request."""
    waiting = deque(deque(lane) for lane in lanes)
    replies: list[bytes] = []
    requests = sum(map(len, lanes))
    done: asyncio.Future[tuple[int, bytes]] = asyncio.get_running_loop().create_future()

    def send_next(station: Station) -> None:
        if waiting:
            lane = waiting.popleft()
            station.send(lane.popleft(), partial(answered, station, lane))

    def answered(station: Station, lane: deque[bytes], status: int, body: bytes) -> None:
        replies.append(body)
        if lane:
            waiting.append(lane)
        if status in OUTCOMES and len(replies) < requests:
            send_next(station)
        elif not done.done():
            done.set_result((status, body))

    async with connected(Dashboard, port, dashboards) as following:
        await until_seen(following, 0)
        async with connected(Station, port, clients) as stations:
            started, cpu_at_start = time.perf_counter(), time.process_time()
            for station in stations:
                send_next(station)
            check_outcome(*await done)
            seconds, cpu_s = time.perf_counter() - started, time.process_time() - cpu_at_start
        outcomes = [
            each for reply in map(json.loads, replies) for each in reply.get("outcomes", [reply])
        ]
        await until_seen(following, max(each["seq"] for each in outcomes))  # None was dropped.
    return Load(len(outcomes), sum(each["ok"] for each in outcomes), seconds, cpu_s / seconds)


async def ask(port: int, data: bytes) -> bytes:
    """The body of the reply to one request, which must succeed."""
    async with connected(Station, port) as (station,):
        status, body = await station.ask(data)
    if status != 200:
        raise BenchError(f"A request got status {status}: {body[:200]!r}")
    return body
