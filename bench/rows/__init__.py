"""Each row sets itself up, and then yields the samples of one run after another."""

from collections.abc import Callable

from bench.figures import Runs
from bench.rig import Rig
from bench.rows import commands, dashboards, first_load, offline, verdicts, water

ROWS: dict[str, Callable[[Rig], Runs]] = {
    "commands": commands.throughput,
    "replay": offline.replay,
    "replay-release": offline.replay_beside_the_first_release,
    "verdicts": verdicts.under_load,
    "first-load": first_load.on_a_slow_link,
    "print": offline.print_pack,
    "version": offline.version,
    "replay-growth": offline.replay_growth,
    "commands-growth": commands.growth,
    "dashboards": dashboards.fan_out,
    "memory": commands.memory,
    "contests": commands.many_contests,
    "water-verdicts": water.under_load,
    "water-undos": water.undos,
    "water-replay": water.replay,
}
