"""xlsx, xls and ods workbooks.

They are opened in the bounded child process. The library lays a sheet out in full, so two cells far
apart could otherwise take gigabytes, and end the whole program.
"""

from pathlib import Path

from contest.bounded import run_bounded
from contest.errors import BadInputError
from contest.files.cells import STRAY_CELLS, Table
from contest.files.faults import PlacedError, quoted

_CURE = f"It may be damaged, or have a cell very far from the others. {STRAY_CELLS}"


def read_workbook(data: bytes, path: Path) -> list[Table]:
    from contest.files.workbook.sheets import read_tables  # Most lists are not workbooks.

    try:
        tables = run_bounded(read_tables, data, cure=_CURE)
    except BadInputError as error:
        raise PlacedError(path, str(error)) from None
    return [table._replace(place=f"{path}, sheet {quoted(table.sheet)}") for table in tables]
