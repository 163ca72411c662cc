"""xlsx, xls and ods workbooks.

They are opened in a process of their own, with a cap on memory and time. The library lays a sheet
out in full, so two cells far apart could otherwise take gigabytes, and end the whole program.
"""

import subprocess
import sys
from pathlib import Path

import msgspec

from contest.files.cells import STRAY_CELLS, Table
from contest.files.faults import PlacedError, quoted
from contest.files.limits import MAX_WORKBOOK_MEMORY_BYTES, MAX_WORKBOOK_SECONDS, MB

DAMAGED = "this is not an xlsx, xls or ods workbook, or it is damaged"
TOO_LARGE = (
    f"it needs more memory than the limit of {MAX_WORKBOOK_MEMORY_BYTES // MB} MB: it is damaged,"
    f" or has a cell very far from the others. {STRAY_CELLS}"
)


def read_workbook(data: bytes, path: Path) -> list[Table]:
    try:
        child = subprocess.run(
            [sys.executable, "-P", "-m", f"{__name__}.sheets"],
            input=data,
            capture_output=True,
            timeout=MAX_WORKBOOK_SECONDS,
        )
    except subprocess.TimeoutExpired:
        cause = f"opening it takes longer than the limit of {MAX_WORKBOOK_SECONDS} s"
        raise PlacedError(path, f"{cause}. {STRAY_CELLS}") from None
    if child.returncode and b"memory allocation" in child.stderr:
        raise PlacedError(path, TOO_LARGE)
    if child.returncode:
        last_words = child.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise PlacedError(path, f"it could not be opened ({last_words or child.returncode})")
    tables, cause = msgspec.json.decode(child.stdout, type=tuple[list[Table], str])
    if cause:
        raise PlacedError(path, cause)
    return [table._replace(place=f"{path}, sheet {quoted(table.sheet)}") for table in tables]
