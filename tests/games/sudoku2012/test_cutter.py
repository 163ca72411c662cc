import pytest

from contest.games.sudoku2012.cutter import cut_pieces, cut_sheets
from contest.games.sudoku2012.piece import check_piece
from contest.games.sudoku2012.sheet import BLANK, drawn, placed, repeating_cells, taken_cells


@pytest.mark.parametrize("seed", range(8))
def test_the_pieces_go_back_onto_their_sheets_by_the_rules(seed):
    sheets = {}
    for cut in cut_sheets(47, seed, 0.3):
        check_piece(cut.piece)
        grid = sheets.get(cut.sheet, BLANK)
        squares = placed(cut.piece, cut.rotation, cut.row, cut.column, cut.joker)
        assert not taken_cells(grid, squares)
        assert not repeating_cells(grid, squares)
        sheets[cut.sheet] = drawn(grid, squares)
    assert [81 - grid.count(".") for grid in sheets.values()] == [80, 80, 28]


@pytest.mark.parametrize(("share", "jokers"), [(0, 0), (0.25, 10), (1, 40)])
def test_the_chosen_share_has_a_joker(share, jokers):
    assert sum("*" in piece for piece in cut_pieces(40, 1, share)) == jokers


def test_a_seed_gives_the_same_pieces_for_ever_and_another_seed_gives_others():
    assert cut_pieces(4, 2012, 0.25) == ["*793", ".3|.2|67", "495|..1", "41|25"]
    assert cut_pieces(4, 2013, 0.25) != cut_pieces(4, 2012, 0.25)
