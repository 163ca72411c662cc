import pytest

from contest.errors import BadInputError
from tests.support.disputes import grid
from tests.support.hall import Hall
from tests.support.rulings import notes, plan, refusals, rule

WHY = {"reason": "from paper"}


def test_a_paper_check_first_issues_the_sheets_that_the_log_lacks(hall):
    made = rule(hall, "check_sheet", team=1, sheet=6, grid=grid("12"))
    assert [sheet.sheet for sheet in hall.team(1).sheets] == [1, 2, 3, 4, 5, 6]
    assert notes(made) == [("sheet_issued", [1])]


def test_a_mistyped_sheet_number_issues_nothing(hall):
    with pytest.raises(BadInputError, match="cannot have a sheet 51, as its last is 4"):
        plan(hall, "check_sheet", team=1, sheet=51, grid=grid())


def test_the_grid_on_screen_is_adopted_and_not_the_one_typed_before(hall):
    hall.earn(1, 1)
    rule(hall, "check_sheet", team=1, sheet=1, grid=grid("1235"))
    rule(hall, "adopt_sheet", team=1, sheet=1, grid=grid("1234"), problems=[1], **WHY)
    assert hall.team(1).sheets[0].grid == grid("1234")
    assert hall.draw(1, 1, sheet=2).code == "already_drawn"


@pytest.mark.parametrize("format", [2, 3])
def test_adopting_again_keeps_the_pieces_that_were_ticked_before(hall, format):
    hall.state.format = format
    hall.earn(1, 1, 2, 3)
    for ticked in ([1], [], [2]):
        rule(hall, "adopt_sheet", team=1, sheet=1, grid=grid("1234"), problems=ticked, **WHY)
    assert hall.team(1).pieces == [3]


@pytest.mark.parametrize(("format", "left"), [(2, [1, 3]), (3, [3])])
def test_an_adopted_piece_stays_drawn_until_it_is_released(hall, format, left):
    hall.state.format = format
    hall.earn(1, 1, 2, 3)
    hall.do("check_paper", team=1, sheet=1, grid=grid("1234", "4567"))
    for ticked in ([1], [2]):
        hall.do("adopt_paper", team=1, sheet=1, problems=ticked, **WHY)
    assert hall.team(1).pieces == left
    hall.do("adopt_paper", team=1, sheet=1, released=[2], **WHY)
    assert hall.team(1).pieces == sorted([*left, 2])


@pytest.mark.parametrize(
    ("game", "team", "code"), [("sudoku-2012", 9, "unknown_team"), ("none", 1, "not_in_this_game")]
)
def test_a_sheet_that_cannot_exist_is_refused(game, team, code):
    assert refusals(plan(Hall(game=game), "check_sheet", team=team, sheet=1, grid=grid())) == [code]
