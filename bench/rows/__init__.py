"""Each row measures the product and its peer once."""

from collections.abc import Callable

from bench.figures import Sample
from bench.rig import Rig
from bench.rows import commands, dashboards, offline, server

ROWS: dict[str, Callable[[Rig], list[Sample]]] = {
    "commands": commands.throughput,
    "latency": commands.latency,
    "replay": offline.replay,
    "replay-growth": offline.replay_growth,
    "commands-growth": commands.growth,
    "dashboards": dashboards.fan_out,
    "memory": server.memory,
    "cold-start": server.cold_start,
    "contests": commands.many_contests,
    "explain": offline.explain,
    "print": offline.print_pack,
}
