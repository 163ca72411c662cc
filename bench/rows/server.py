"""A server with the finished day in its log, beside one with nothing played."""

import time

from bench import load
from bench.days import CONTEST_ID
from bench.figures import Sample, at_most
from bench.processes import CONTEST, free_port, listening, peak_mb
from bench.rig import Rig, store_logs
from bench.wire import command_request, request
from contest.events.setup import CHIEF
from contest.hosting.embedded import EmbeddedRedis

HEALTH = b"GET /healthz HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n"
RULING = b'{"type":"adjust_score","id":"first","team":1,"points":1,"reason":"Benchmark"}'


def memory(rig: Rig) -> list[Sample]:
    def peak(logs: dict[str, list[bytes]]) -> float:
        with rig.product(logs) as server:
            standings = request("GET /standings") if logs else HEALTH
            load.run(load.ask(server.port, standings))
            return peak_mb(server.pid)

    holding, empty = rig.in_turn(lambda: peak({CONTEST_ID: rig.day.lines}), lambda: peak({}))
    work = "Peak memory of a web process holding the finished day"
    note = f"Redis holds the log besides: {sum(map(len, rig.day.lines)) / 1e6:.1f} MB of records."
    return [Sample(work, "the same, empty", "MB", holding, empty, at_most(3, 2), note)]


def cold_start(rig: Rig) -> list[Sample]:
    def seconds(lines: list[bytes]) -> float:
        with rig.scratch() as folder:
            with EmbeddedRedis(folder) as redis:
                store_logs(redis.url, {CONTEST_ID: lines})
            port, started = free_port(), time.perf_counter()
            with listening([*CONTEST, "serve", "--port", str(port)], port, folder):
                load.run(load.ask(port, command_request(CHIEF, RULING)))
                return time.perf_counter() - started

    lines = rig.day.lines
    played, unplayed = rig.in_turn(lambda: seconds(lines), lambda: seconds(lines[:1]))
    work = "From starting `contest serve` to the first outcome"
    return [Sample(work, "the same, with nothing played", "s", played, unplayed)]
