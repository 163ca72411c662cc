import re

import pytest

from contest.errors import BadInputError
from contest.games.sudoku2012.grids import parse_grids
from contest.games.sudoku2012.sheet import BLANK, rows_of
from tests.support.hall import CASES

TEXT = (CASES / "worked-example/grids.txt").read_text()
GRIDS = ["".join(block.split()) for block in TEXT.split("\n\n")]
LOW = "." * 18 + "123456789" + "." * 54


def saved(grids, separator, empty="", between="\n\n", end=""):
    return between.join(
        "\n".join(separator.join(row).replace(".", empty) + end for row in rows_of(grid))
        for grid in grids
    )


def ruled(grid):
    rows = [" | ".join(" ".join(row[n : n + 3]) for n in (0, 3, 6)) for row in rows_of(grid)]
    return "\n------+-------+------\n".join("\n".join(rows[n : n + 3]) for n in (0, 3, 6))


SAME_GRIDS = {
    "tabs": saved(GRIDS, "\t"),
    "trailing tabs": saved(GRIDS, "\t", end="\t\t"),
    "trimmed tabs": re.sub(r"\t+$", "", saved(GRIDS[1:], "\t") + "\n\n", flags=re.MULTILINE),
    "commas and zeros": saved(GRIDS, ",", "0"),
    "semicolons and spaces": saved(GRIDS, "; ", " "),
    "separators between": saved(GRIDS, ";", between="\n;;;;;;;;\n"),
    "separators around": ",,,,,,,,\n" + saved(GRIDS, ",", between="\n,,,,,,,," * 2 + "\n") + "\n,,",
    "spaces": saved(GRIDS, " ", "."),
    "zeros": TEXT.replace(".", "0"),
    "stray tabs": TEXT.replace("\n", "\t\n"),
    "ellipses": TEXT.replace("...", "…"),
    "captions": "sep=;\nSheet 1\n" + saved(GRIDS, ";", between="\nList 2;;;;;;;;\n"),
    "double spaced": TEXT.replace("\n", "\n\n"),
    "ruled": "\n\n".join(map(ruled, GRIDS)),
    "a line each": "\n\n".join(GRIDS),
    "decimals": re.sub(r"(\d)", r"\1.0", saved(GRIDS, ",")),
}


@pytest.mark.parametrize("kind", SAME_GRIDS)
def test_grids_read_the_same_however_they_were_pasted(kind):
    assert parse_grids(SAME_GRIDS[kind]) == (GRIDS[1:] if kind == "trimmed tabs" else GRIDS)


@pytest.mark.parametrize("separator", "\t,;")
@pytest.mark.parametrize("between", ["", "{0}" * 8])
def test_a_row_of_separators_alone_is_an_empty_row(separator, between):
    text = saved([LOW, BLANK, LOW], separator, between=f"\n{between.format(separator)}\n")
    assert parse_grids(text) == [LOW, BLANK, LOW]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "there is no grid"),
        (TEXT.replace("9471.....", "9471...."), "line 3: the grid is ragged: this row has 8 cells"),
        (saved(GRIDS, "\t").replace("4\t7\t1\t", "4\t7\t1"), "line 3: the grid is ragged"),
        (saved(GRIDS, ",").replace("4,7,1,", "4,,7,1,"), "line 3: the grid is ragged"),
        (TEXT.replace("9471.....\n", ""), "lines 1-8: found 8 rows"),
        (TEXT.replace("\n\n", "\n"), "lines 1-18: found 18 rows"),
        (TEXT.replace("9471.", "9471x"), 'line 3: cell 5 is "x"'),
        (TEXT.replace("..85.....", "..85abc.."), 'line 1: cell 5 is "a"'),
        (saved(GRIDS, ",").replace(",8,", ",NaN,", 1), 'line 1: cell 3 is "NaN"'),
        (saved(GRIDS, ",").replace(",8,", ",10,", 1), 'line 1: cell 3 is "10"'),
        (saved([LOW], ",") + "\n,,,,,,,,", "unclear where a grid begins"),
        (
            TEXT.replace("9471.....", "9471....9"),
            "lines 1-9: the grid breaks the sudoku rule: "
            "9 repeats in row 3 column 1 and row 3 column 9",
        ),
    ],
    ids=lambda value: value[:20],
)
def test_a_faulty_grid_is_refused_with_its_place_and_cause(text, message):
    with pytest.raises(BadInputError, match=re.escape(message)):
        parse_grids(text)


def test_a_copy_of_paper_may_break_the_rule_and_be_part_of_a_longer_file():
    text = "11......." + "\n........." * 8
    assert parse_grids(text, must_be_legal=False) == ["11".ljust(81, ".")]
    with pytest.raises(BadInputError, match="sheets, lines 20-28"):
        parse_grids(text, "sheets", first_line=20)
