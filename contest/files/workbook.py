"""xlsx, xls and ods workbooks."""

from pathlib import Path

from contest.files.cells import Table
from contest.files.faults import PlacedError


def read_workbook(data: bytes, path: Path) -> list[Table]:
    raise PlacedError(path, "this is a workbook. Save it as CSV")
