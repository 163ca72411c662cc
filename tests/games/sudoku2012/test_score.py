from hypothesis import given
from hypothesis import strategies as st

from contest.games.sudoku2012.score import Scoring, score_sheet
from contest.games.sudoku2012.sheet import BLANK
from tests.support.hall import CASES
from tests.support.invariants import plain_score

FULL = "".join(str((r * 3 + r // 3 + c) % 9 + 1) for r in range(9) for c in range(9))


def test_the_printed_example_scores_1476_and_2625():
    cells = "".join((CASES / "worked-example" / "grids.txt").read_text().split())
    assert [score_sheet(g, Scoring()).score for g in (cells[:81], cells[81:])] == [1476, 2625]


def test_a_blank_sheet_is_worth_nothing_and_a_full_one_18761():
    assert [score_sheet(grid, Scoring()).score for grid in (BLANK, FULL)] == [0, 18761]


def test_every_award_is_a_setting():
    assert score_sheet(FULL, Scoring(unit=1, diagonal=100, all_three=1000)).score == 6561 + 1227


@given(st.sets(st.integers(0, 80), max_size=25))
def test_the_scorer_agrees_with_a_plain_count(holes):
    grid = "".join("." if at in holes else digit for at, digit in enumerate(FULL))
    assert score_sheet(grid, Scoring()).score == plain_score(grid)
