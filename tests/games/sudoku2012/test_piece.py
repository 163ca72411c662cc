import pytest

from contest.errors import BadInputError
from contest.games.sudoku2012.piece import check_piece, turned
from contest.words import Words


def test_a_piece_turns_clockwise():
    turns = [turned("12|3.|4.", rotation) for rotation in (0, 90, 180, 270)]
    assert turns == ["12|3.|4.", "431|..2", ".4|.3|21", "2..|134"]


@pytest.mark.parametrize(
    ("piece", "cause"),
    [
        ("12|3.", "3 squares"),
        ("12345", "5 squares"),
        ("**|12", "more than one joker"),
        ("12..|..34", "not joined"),
        ("123.4", "not joined"),
        ("123|4", "differ in length"),
        ("1230", "'0' is not"),
        ("12/34", "'/' is not"),
        (".1234", "empty row or column"),
        ("", "0 squares"),
    ],
)
def test_what_is_no_piece_is_refused_with_its_cause(piece, cause):
    with pytest.raises(BadInputError) as refusal:
        check_piece(piece)
    assert cause in Words().cause(refusal.value)
