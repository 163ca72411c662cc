"""The functions of the public API. Import them from `contest`."""

import os
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from contest.audit.auditor import Audit, read_audit
from contest.audit.moments import moment_of
from contest.audit.reader import LogReader
from contest.audit.replay import Replay, read_replay
from contest.audit.source import file_lines
from contest.errors import BadInputError
from contest.games.sudoku2012.grids import parse_grids
from contest.games.sudoku2012.score import Scoring, SheetScore, score_sheet


def score_grid(grid: str | Iterable[str], scoring: Scoring | None = None) -> SheetScore:
    """Score one sheet, given as its nine rows or as their text. Raises `BadInputError`."""
    grids = parse_grids(grid if isinstance(grid, str) else "\n".join(grid), "The grid")
    if len(grids) > 1:
        raise BadInputError(f"There are {len(grids)} grids here. Score one at a time.")
    return score_sheet(grids[0], scoring or Scoring())


def replay_log(
    path: str | os.PathLike[str],
    *,
    until: int | None = None,
    at: str | None = None,
    head: str | None = None,
) -> Replay:
    """Verify an exported log and fold it, as `contest replay` does.

    Raises `BrokenLogError` for a faulty log, `BadInputError` for a file that is none or a moment
    that it lacks, and `OSError`.
    """
    with _reader(path, head) as reader:
        return read_replay(reader, moment_of(until, at))


def audit_log(path: str | os.PathLike[str], *, head: str | None = None) -> Audit:
    """As `replay_log`, and judge every command again. What differs is in `findings`."""
    with _reader(path, head) as reader:
        return read_audit(reader)


@contextmanager
def _reader(path: str | os.PathLike[str], head: str | None) -> Iterator[LogReader]:
    with closing(file_lines(Path(path))) as lines:
        yield LogReader(lines, head)
