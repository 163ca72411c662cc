"""A log named on the command line: an exported file, `-` for standard input, or a contest's id."""

import gc
import os
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from itertools import chain
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from contest.audit.reader import LogReader
from contest.audit.source import Pages, file_pages, live_pages
from contest.errors import BadInputError, UnknownContestError
from contest.events.setup import CONTEST_ID
from contest.hosting.environment import redis_url

PROGRESS_AFTER_S = 0.5

LogName = Annotated[
    str,
    Parameter(
        help="An exported log, - for standard input, or a contest's id.", allow_leading_hyphen=True
    ),
]
Until = Annotated[int | None, Parameter(help="Show the contest just after this seq.")]
At = Annotated[
    str | None, Parameter(help="Show the contest at this time on its clock, such as 47:30.")
]
InRoom = Annotated[
    str | None,
    Parameter(help="The room whose clock a time is on. Otherwise the one that has played longest."),
]


@contextmanager
def log_lines(name: str) -> Iterator[Iterator[bytes]]:
    """The log's lines, for a `LogReader`. A file of that name wins over a contest."""
    with ExitStack() as stack:
        size = None
        if name == "-":
            pages = file_pages(sys.stdin.buffer, "Standard input")
        elif CONTEST_ID.fullmatch(name) and (Path(name).is_dir() or not Path(name).exists()):
            pages = _live(stack.enter_context(redis_url()), name)
        else:
            file = stack.enter_context(Path(name).open("rb"))
            pages, size = file_pages(file, name), os.fstat(file.fileno()).st_size
        stack.enter_context(closing(pages))
        if sys.stderr.isatty():
            pages = stack.enter_context(closing(_with_progress(pages, size or None)))
        yield chain.from_iterable(pages)


@contextmanager
def open_log(name: str, head: str | None = None) -> Iterator[LogReader]:
    """For a command that exits soon after. A fold makes no garbage cycles, so the collector is
    kept away from it, and the state is never freed: that would take an eighth of a replay."""
    gc.disable()
    try:
        with log_lines(name) as lines:
            reader = LogReader(lines, head)
            never_freed: list[object] = [reader.state]
            never_freed.append(never_freed)  # A cycle that `gc.freeze` hides from the collector.
            yield reader
    finally:
        gc.freeze()
        gc.enable()


def _live(url: str, contest_id: str) -> Pages:
    try:
        yield from live_pages(url, contest_id)
    except UnknownContestError:
        raise BadInputError(f"There is no log file and no contest named {contest_id!r}.") from None


def _with_progress(pages: Pages, size: int | None) -> Pages:
    show_at, done = time.monotonic() + PROGRESS_AFTER_S, 0
    for page in pages:
        yield page
        done += sum(map(len, page))
        if time.monotonic() >= show_at:
            break
    else:
        return
    from rich.console import Console
    from rich.progress import DownloadColumn, Progress

    columns = (*Progress.get_default_columns(), DownloadColumn())
    with Progress(*columns, console=Console(stderr=True), transient=True) as progress:
        task = progress.add_task("Reading the log", total=size, completed=done)
        for page in pages:
            yield page
            progress.advance(task, sum(map(len, page)))
