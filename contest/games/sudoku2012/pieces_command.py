"""`contest pieces`: the `piece` column of a problem list."""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from contest.cli.common import JsonFlag, plain, print_json
from contest.cli.prepare import check_range
from contest.errors import BadInputError
from contest.events import limits
from contest.files.output import write_file
from contest.files.starter import as_csv
from contest.games.sudoku2012.cutter import JOKER_SHARE, cut_sheets


def pieces(
    count: int = 40,
    *,
    seed: int = 0,
    jokers: float = JOKER_SHARE,
    solution: Annotated[bool, Parameter(negative="")] = False,
    out: Path | None = None,
    json: JsonFlag = False,
) -> None:
    """Cut solved sudokus into pieces, and list them as CSV. Each 20 fit together on a sheet.

    Parameters
    ----------
    count
        How many pieces: one for each problem.
    seed
        The same number gives the same pieces.
    jokers
        The share of pieces with a joker, from 0 to 1.
    solution
        Also list where each piece was cut from.
    out
        A new file to write instead of printing.
    """
    check_range("The count", count, 1, limits.MAX_PROBLEMS)
    check_range("--jokers", jokers, 0, 1)
    rows = [
        {"number": number, **(cut._asdict() if solution else {"piece": cut.piece})}
        for number, cut in enumerate(cut_sheets(count, seed, jokers), 1)
    ]
    if out:
        # An existing file is probably the problem list, and must not be overwritten.
        if out.is_file():
            raise BadInputError(f"{plain(str(out))} already exists. Name a new file.")
        write_file(out, as_csv(rows).encode("utf-8-sig"))
    if json:
        print_json(rows)
    elif not out:
        print(as_csv(rows), end="")
