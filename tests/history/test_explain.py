import pytest

from contest.audit.moments import AtClock, AtSeq
from contest.audit.reader import LogReader
from contest.audit.replay import read_replay
from contest.errors import BadInputError
from contest.games.sudoku2012.score import Scoring
from contest.history.compare import read_comparison
from contest.history.explain import read_explanation
from tests.support.disputes import case_log, grid, whole_day
from tests.support.hall import Hall

LOGS = [whole_day(), case_log("chaos-2"), case_log("chaos-5")]


def test_the_printed_example_is_explained_as_it_is_printed():
    explanation = read_explanation(LogReader(case_log("worked-example")), 1)
    first, second = ([part.points for part in sheet.parts] for sheet in explanation.sheets[:2])
    assert (first, second) == ([26**2, 400, 400], [35**2, 400, 400, 400, 200])
    assert (explanation.score, explanation.rank) == (4101, 1)


def test_a_full_sheet_has_every_part(hall):
    full = ["".join(str((3 * r + r // 3 + c) % 9 + 1) for c in range(9)) for r in range(9)]
    hall.do("check_paper", team=1, sheet=1, grid=full)
    hall.do("adopt_paper", team=1, sheet=1, reason="no stations")
    parts = read_explanation(LogReader(hall.referee.lines), 1, language="cs").sheets[0].parts
    assert (len(parts), sum(part.points for part in parts)) == (1 + 27 + 2 + 1, 18761)
    assert parts[-2].text == "Plná úhlopříčka 2"


def test_an_adopted_cell_leads_to_its_draw_unless_the_paper_changed_it(hall):
    hall.earn(1, 1)
    drawn = hall.draw(1, 1).seq
    hall.do("check_paper", team=1, sheet=1, grid=grid("12.58"))
    adopted = hall.do("adopt_paper", team=1, sheet=1, reason="the paper is right")
    [sheet, *_] = read_explanation(LogReader(hall.referee.lines), 1).sheets
    assert sheet.cells[0][:6] == [drawn, drawn, None, adopted, adopted, None]


@pytest.mark.parametrize("lines", LOGS)
def test_the_parts_add_up_and_every_cell_leads_to_a_draw(lines):
    for view in read_replay(LogReader(lines)).teams:
        explanation = read_explanation(LogReader(lines), view.team)
        parts = [part for sheet in explanation.sheets for part in sheet.parts]
        assert sum(each.points for each in parts + explanation.adjustments) == view.score
        for sheet in explanation.sheets:
            seqs = [seq for row in sheet.cells for seq in row]
            assert [bool(seq) for seq in seqs] == [mark != "." for mark in "".join(sheet.grid)]
            assert set(seqs) - {None} <= {line.seq for line in sheet.draws}


def test_a_comparison_has_those_who_moved_by_others_entries_too(hall):
    hall.earn(2, 1)
    hall.seconds = 60
    drawn = hall.draw(2, 1).seq
    hall.seconds = 90
    hall.do("adjust_score", team=3, points=99, reason="too late to be compared")
    comparison = read_comparison(LogReader(hall.referee.lines), AtClock(30_000), AtClock(60_000))
    assert [(c.team, c.score, c.rank, [e.seq for e in c.entries]) for c in comparison.changes] == [
        (1, (0, 0), (1, 2), []),
        (2, (0, 16), (1, 1), [drawn]),
        (3, (0, 0), (1, 2), []),
    ]


def test_a_check_is_a_cause_where_solved_problems_break_ties():
    hall = Hall(scoring=Scoring(ties="problems"))
    hall.earn(1, 1)
    [seq] = hall.earn(2, 2)
    changes = read_comparison(LogReader(hall.referee.lines), AtSeq(seq - 1)).changes
    assert [(e.seq, e.points) for c in changes for e in c.entries] == [(seq, 0)]


@pytest.mark.parametrize("lines", LOGS)
def test_a_comparisons_entries_add_up_to_each_change(lines):
    changes = read_comparison(LogReader(lines), AtSeq(len(lines) // 3)).changes
    listed = [change for change in changes if None not in change.score]
    assert listed
    for change in listed:
        assert sum(line.points for line in change.entries) == change.score[1] - change.score[0]


def test_moments_in_the_wrong_order_are_bad_input():
    for start, end in ((AtSeq(9), AtSeq(8)), (AtSeq(len(whole_day())), AtClock(91 * 60_000))):
        with pytest.raises(BadInputError, match="comes before"):
            read_comparison(LogReader(whole_day()), start, end)
