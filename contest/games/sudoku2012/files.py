"""The sudoku in a contest's files: the `piece` column, and its settings."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from contest.errors import BadInputError
from contest.events.limits import MAX_NAME
from contest.events.setup import Setup
from contest.files.durations import write_duration
from contest.files.faults import quoted, shortened
from contest.files.headings import ListColumn
from contest.files.rows import ListRow
from contest.games.sudoku2012.cutter import cut_pieces
from contest.games.sudoku2012.piece import check_piece
from contest.games.sudoku2012.sheet import fits_whole
from contest.words.speaking import cause_of, say

COLUMNS: Sequence[ListColumn] = (
    ListColumn(
        "piece",
        "piece, kostka, dílek",
        required=True,
        if_missing="fault.make_pieces",
    ),
)

_RULES = """\
turn_lapse = "{turn_lapse}"  # A turn at the drawer is over this long after its last draw.
sheets = {rules.sheets}  # Sheets that a team starts with.
blank_sheets = {rules.blank_sheets}  # With more blank sheets than this, it gets no new one.
draws_per_turn = {rules.draws_per_turn}  # Then the team queues again.
"""
_SCORING = """\
unit = {scoring.unit}  # Each full row, column or box.
diagonal = {scoring.diagonal}  # Each full long diagonal.
all_three = {scoring.all_three}  # Once a sheet, for a full row, column and box.
"""


def read_fields(row: ListRow) -> dict[str, Any]:
    text = row.text("piece", MAX_NAME)
    # Spaces may stand around a row. Inside one, a space might have been meant as a gap.
    piece = "|".join(line.strip() for line in re.split(r"\|\n?|\n", text or ""))
    if text == "":
        row.fault(say("fault.no_piece"))
    elif text and "/" in text:
        row.fault(say("fault.slash_in_piece", text=quoted(text)))
    elif text:
        try:
            check_piece(shortened(piece))
        except BadInputError as error:
            row.fault(say("fault.not_a_piece", piece=shortened(piece), cause=cause_of(error)))
    return {"piece": piece}


def sample_fields(count: int, seed: int) -> list[dict[str, Any]]:
    return [{"piece": piece} for piece in cut_pieces(count, seed)]


def advise(setup: Setup) -> Iterator[str]:
    for problem in setup.problems:
        if not fits_whole(problem.piece):
            yield say("fault.never_whole", piece=problem.piece, n=problem.number)


def starter_lines(setup: Setup) -> Mapping[str, str]:
    turn_lapse = write_duration(setup.rules.turn_lapse_ms)
    return {
        "rules": _RULES.format(rules=setup.rules, turn_lapse=turn_lapse),
        "scoring": _SCORING.format(scoring=setup.scoring),
    }
