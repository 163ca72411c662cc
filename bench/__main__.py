"""`python -m bench [ROW...]`."""

import compileall
import os
import platform
import resource
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path
from typing import Annotated

from cyclopts import App, CycloptsError, Parameter, validators

from bench.figures import Result, figure, result_of
from bench.processes import ROOT
from bench.rig import TINY, Rig, Sizes
from bench.rows import ROWS
from contest.cli.common import JsonFlag, print_json
from contest.errors import BadInputError, ContestError
from contest.hosting.folders import cache_folder
from contest.hosting.shutdown import stoppable

OPEN_FILES = 8192


def bench(
    *rows: str,
    runs: Annotated[int, Parameter(validator=validators.Number(gte=1, lte=10))] = 3,
    teams: Annotated[int | None, Parameter(validator=validators.Number(gte=9, lte=1000))] = None,
    tiny: Annotated[bool, Parameter(negative="")] = False,
    folder: Path | None = None,
    json: JsonFlag = False,
) -> None:
    """Time the product beside its peers.

    Parameters
    ----------
    rows
        Default: all of commands, replay, verdicts, first-load, print, version, replay-growth,
        commands-growth, dashboards, memory, contests, water-verdicts, water-undos and
        water-replay.
    runs
        How often to measure each row.
    teams
        The size of the day. Default: 400.
    tiny
        Try the harness in seconds. The figures mean nothing.
    folder
        Work on this folder's disk. Default: the user's cache, as /tmp may never sync.
    """
    if unknown := [row for row in rows if row not in ROWS]:
        raise BadInputError(f"There is no row {unknown[0]!r}. Choose from {', '.join(ROWS)}.")
    sizes = TINY if tiny else Sizes()
    sizes = replace(sizes, teams=teams or sizes.teams)
    _allow_open_files()
    for package in ("contest", "workers", "bench"):  # As pip does, and did for the peers.
        compileall.compile_dir(ROOT / package, quiet=1)
    folder = (folder or cache_folder()).resolve()
    folder.mkdir(parents=True, exist_ok=True)
    results: list[Result] = []
    started = time.monotonic()
    with stoppable(), tempfile.TemporaryDirectory(prefix="bench-", dir=folder) as scratch:
        rig = Rig(sizes, Path(scratch), range(runs))
        if not json:
            print(f"{_machine()}. Medians (least-most) of {runs} runs.\n\n{HEADER}", flush=True)
        for row in rows or ROWS:
            for result in _measure(rig, row):
                results.append(result)
                if not json:
                    print(_table_line(result), flush=True)
    if json:
        print_json({"machine": _machine(), "sizes": sizes, "runs": runs, "results": results})
    else:
        print("", *(f"- {each.row}: {each.note}" for each in results if each.note), sep="\n")
        print(f"\nIt took {(time.monotonic() - started) / 60:.1f} minutes.", file=sys.stderr)


def _measure(rig: Rig, row: str) -> list[Result]:
    if sys.stderr.isatty():
        print(f"Measuring {row}", end="\r", file=sys.stderr, flush=True)
    samples = list(ROWS[row](rig))
    return [result_of(row, same) for same in zip(*samples, strict=True)]


HEADER = (
    "| Work | Beside | Unit | Ours | Peer | Ratio | Floor | Goal | Meets |\n" + "|---" * 9 + "|"
)


def _table_line(result: Result) -> str:
    bounds = ["", ""]
    if target := result.target:
        sign = "≥" if target.at_least else "≤"
        bounds = [f"{sign} {figure(bound)}" for bound in (target.floor, target.goal)]
    figures = map(str, (result.ours, result.peer, result.ratio))
    cells = [result.work, result.beside, result.unit, *figures, *bounds, result.verdict or ""]
    return f"| {' | '.join(cells)} |"


def _machine() -> str:
    system = f"{platform.system()} {platform.machine()}"
    return f"{os.cpu_count()} cores, {system}, Python {platform.python_version()}"


def _allow_open_files() -> None:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, OPEN_FILES)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))


def run(arguments: list[str]) -> int:
    app = App(name="python -m bench", default_command=bench, result_action="return_value")
    try:
        app(arguments, exit_on_error=False, print_error=False)
    except (CycloptsError, ContestError, OSError) as error:
        print(f"bench: {error}", file=sys.stderr)
        return 2
    return 0


if __name__ == "__main__":
    sys.exit(run(sys.argv[1:]))
