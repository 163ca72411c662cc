"""From a draw to every dashboard, in the middle of the day and at the day's own pace."""

import asyncio
import json
import time
from bisect import bisect_left
from collections.abc import Iterator
from statistics import quantiles
from typing import NamedTuple

from bench import load
from bench.days import Post
from bench.figures import BenchError, Runs, Sample, at_most
from bench.rig import Rig, Sizes
from bench.wire import Dashboard, Station, command_request, request

SETTLE_S = 1.5
"""For the server to get over a thousand dashboards arriving at once."""


class Draw(NamedTuple):
    seq: int
    sent: float
    answered: float


class Delays(NamedTuple):
    """The 99th percentile, over every draw and dashboard."""

    from_outcome_ms: float
    from_sending_ms: float
    own_cpu: float


def fan_out(rig: Rig) -> Runs:
    with rig.at_half_time(rig.day) as (server, afternoon), rig.bare("broadcast") as peer:
        standings = load.run(load.ask(server.port, request("GET /standings")))
        load.run(load.ask(peer.port, request("PUT /standings", body=standings)))
        posts, peers_posts = iter(afternoon), iter(afternoon)
        for run in rig.runs:
            ours, bare = rig.in_turn(
                run,
                lambda: load.run(_watch(server.port, posts, rig.sizes)),
                lambda: load.run(_watch(peer.port, peers_posts, rig.sizes)),
            )
            yield _samples(rig.sizes, standings, ours, bare)


def _samples(sizes: Sizes, standings: bytes, ours: Delays, bare: Delays) -> list[Sample]:
    to, beside = f"to {sizes.dashboards:,} dashboards, p99", "a bare broadcast"
    note = (
        f"The standings are {len(standings):,} bytes. The clients took {ours.own_cpu:.0%} of a "
        f"core, and {bare.own_cpu:.0%} with the peer."
    )
    target = at_most(2, 1.2)
    return [
        Sample(f"From a draw's outcome {to}", beside, "ms", ours[0], bare[0], target, note),
        Sample(f"From sending the draw {to}", beside, "ms", ours[1], bare[1]),
    ]


async def _watch(port: int, posts: Iterator[Post], sizes: Sizes) -> Delays:
    async with load.connected(Dashboard, port, sizes.dashboards) as dashboards:
        await load.until_seen(dashboards, 0)
        await asyncio.sleep(SETTLE_S / sizes.pace)
        started, cpu_at_start = time.perf_counter(), time.process_time()
        draws = await _play_on(port, posts, sizes)
        await load.until_seen(dashboards, draws[-1].seq)
        own_cpu = (time.process_time() - cpu_at_start) / (time.perf_counter() - started)
    arrivals = [
        (draw, dashboard.times[bisect_left(dashboard.seqs, draw.seq)])
        for draw in draws
        for dashboard in dashboards
    ]
    return Delays(
        _p99_ms([arrived - draw.answered for draw, arrived in arrivals]),
        _p99_ms([arrived - draw.sent for draw, arrived in arrivals]),
        own_cpu,
    )


async def _play_on(port: int, posts: Iterator[Post], sizes: Sizes) -> list[Draw]:
    draws, started, first_ms = [], time.perf_counter(), 0
    async with load.connected(Station, port) as (station,):
        for post in posts:
            first_ms = first_ms or post.at_ms
            due = started + (post.at_ms - first_ms) / 1000 / sizes.pace
            await asyncio.sleep(min(1, due - time.perf_counter()))  # Or the server hangs up.
            data, sent = command_request(post.by, post.body), time.perf_counter()
            status, body = await station.ask(data)
            load.check_outcome(status, body)
            if status == 200 and b'"draw_piece"' in post.body:
                draws.append(Draw(json.loads(body)["seq"], sent, time.perf_counter()))
            if len(draws) == sizes.draws:
                return draws
    raise BenchError("The day has too few draws.")


def _p99_ms(seconds: list[float]) -> float:
    """A dashboard that is ahead of the outcome counts as a microsecond behind it."""
    return 1000 * max(1e-6, quantiles(seconds, n=100, method="inclusive")[-1])
