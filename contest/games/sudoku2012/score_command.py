"""`contest score`: the sudoku's scorer, with no server."""

from pathlib import Path

import msgspec

from contest.cli.common import FileOrInput, JsonFlag, print_json
from contest.errors import BadInputError
from contest.files.contest_file import read_contest
from contest.files.faults import counted
from contest.games.sudoku2012.grids import read_grids
from contest.games.sudoku2012.score import Scoring, SheetScore, score_sheet
from contest.games.sudoku2012.sheet import rows_of


def score(grids: FileOrInput, /, *, contest: Path | None = None, json: JsonFlag = False) -> None:
    """Score sheets that are typed in, or pasted from a spreadsheet.

    Parameters
    ----------
    grids
        A file of grids, each nine rows of nine cells; or - for standard input.
    contest
        A contest file whose scoring to use, instead of the usual one.
    """
    scoring = read_contest(contest).setup.scoring if contest else Scoring()
    if not isinstance(scoring, Scoring):
        raise BadInputError(
            f"{contest} is a contest of another game, which has no sheets to score."
        )
    sheets = [(grid, score_sheet(grid, scoring)) for grid in read_grids(grids)]
    total = sum(sheet.score for _, sheet in sheets)
    if json:
        views = [msgspec.to_builtins(sheet) | {"grid": rows_of(grid)} for grid, sheet in sheets]
        print_json({"score": total, "sheets": views})
        return
    for number, (_, sheet) in enumerate(sheets, 1):
        print(f"Sheet {number}: {sheet.score} = {' + '.join(_parts(sheet))}")
    print(f"Total: {total}")


def _parts(sheet: SheetScore) -> list[str]:
    lines = {"row": sheet.rows, "column": sheet.columns, "box": sheet.boxes}
    full = ", ".join(f"{name} {n}" for name, numbers in lines.items() for n in numbers)
    bonuses = (
        (sheet.unit_points, full),
        (sheet.diagonal_points, counted(len(sheet.diagonals), "diagonal")),
        (sheet.all_three_points, "a row, a column and a box"),
    )
    cells = f"{sheet.cell_points} ({counted(sheet.filled, 'cell')})"
    return [cells, *(f"{points} ({cause})" for points, cause in bonuses if points)]
