"""xlsx, xls and ods workbooks.

They are opened in the bounded child process. The library lays a sheet out in full, so two cells far
apart could otherwise take gigabytes, and end the whole program.
"""

from pathlib import Path

from contest.bounded import run_bounded
from contest.errors import BadInputError
from contest.files.cells import Table
from contest.files.faults import PlacedError
from contest.words.speaking import say, spoken


def read_workbook(data: bytes, path: Path) -> list[Table]:
    from contest.files.workbook.sheets import (  # Most lists are not workbooks.
        read_tables,
        sheet_named,
    )

    try:
        tables = run_bounded(read_tables, data, spoken(), cure=say("fault.costly_workbook"))
    except BadInputError as error:
        raise PlacedError(path, str(error)) from None
    return [table._replace(place=f"{path}, {sheet_named(table.sheet)}") for table in tables]
