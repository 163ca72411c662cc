import pytest

from contest.audit.moments import AtSeq
from contest.audit.reader import LogReader
from contest.errors import BadInputError
from contest.history.steps import read_steps, stories_of
from contest.history.timeline import Filter, read_timeline, timeline_of
from tests.support.disputes import PLACE, TWO_OF_EACH, case_log, whole_day
from tests.support.hall import Hall


def lines_of(hall, team, language="en", **only):
    """Without the start of play."""
    lines = read_timeline(LogReader(hall.referee.lines), team, None, language, Filter(**only)).lines
    return [line for line in lines if line.type != "start_clock"]


def test_a_line_has_its_clock_time_desk_and_seq(hall):
    hall.seconds = 100
    hall.do("pause_clock")
    hall.seconds = 400
    hall.do("resume_clock")
    hall.seconds = 3150.5
    seq = hall.do("check_answer", "checker-1", team=1, problem=3, correct=False, answer="{0}")
    line = lines_of(hall, 1)[-1]
    assert (line.seq, line.clock, line.clock_ms, line.desk) == (seq, "47:30", 2850500, "checker-1")
    assert line.text == "Check of problem 3, wrong, answer “{0}”."
    assert lines_of(hall, 1, "cs")[-1].text == "Kontrola příkladu 3, špatně, odpověď „{0}“."


def test_refusals_vouches_and_corrections_are_told(hall):
    hall.draw(1, 1)
    drawn = hall.draw(1, 1, vouch=["on_paper"], rotation=90).seq
    undone = hall.do("undo", seq=drawn, reason="a slip")
    deed = "Draw of piece 1 on sheet 1 at row 1, column 1"
    assert [(line.text, line.points) for line in lines_of(hall, 1)] == [
        (f"Refused: {deed}. This problem is not solved: see the checker first.", 0),
        (f"{deed}, turned by 90°. Vouched: “The paper shows it”. Undone by #{undone}.", 16),
        (f"Undo of #{drawn} ({deed}, turned by 90°). Reason: “a slip”.", -16),
    ]
    assert lines_of(hall, 2) == []


def test_an_entry_moved_to_another_team_is_in_both_timelines(hall):
    hall.earn(1, 1), hall.earn(2, 1)
    moved = {"type": "draw_piece", "team": 2, "problem": 1, "row": 1, **PLACE}
    seq = hall.do("amend", seq=hall.draw(1, 1).seq, command=moved, reason="the wrong team")
    loser, gainer = lines_of(hall, 1, problem=1)[-1], lines_of(hall, 2, part=1)[-1]
    assert (loser.seq, loser.points, gainer.seq, gainer.points) == (seq, -16, seq, 16)
    assert "column 1, team 2." in loser.text
    assert "column 1, team 1)" in gainer.text


def test_a_filter_keeps_the_corrections_of_what_it_keeps():
    hall = Hall(desks=TWO_OF_EACH)
    first, second = hall.earn(1, 1, 2)
    swap = hall.do("swap_problem", "swapper-1", team=1, problem=2, solved=True)
    draw = hall.draw(1, 1, by="drawer-1", sheet=2).seq
    strayed = hall.draw(1, 2, by="drawer-2").seq
    undo = hall.do("undo", seq=first, reason="wrong", with_dependents=True)

    def seqs(**only):
        return [line.seq for line in lines_of(hall, 1, **only)]

    assert seqs(problem=1) == [first, draw, undo]
    assert seqs(problem=8) == [swap]
    assert seqs(part=2) == seqs(desk="drawer-1") == [draw, undo]
    assert seqs(desk="drawer-2") == [strayed]
    assert seqs(desk="checker-2", problem=2) == [second]
    for only in ({"problem": 99}, {"desk": "drawer-3"}):
        with pytest.raises(BadInputError, match="There is no"):
            seqs(**only)


def test_an_earlier_moment_knows_nothing_of_later_rulings(hall):
    [seq] = hall.earn(1, 1)
    hall.do("undo", seq=seq, reason="wrong")
    line = read_timeline(LogReader(hall.referee.lines), 1, AtSeq(seq)).lines[-1]
    assert (line.seq, line.stands, line.text) == (seq, True, "Check of problem 1, right.")


@pytest.mark.parametrize("lines", [whole_day(), case_log("chaos-2"), case_log("chaos-5")])
def test_one_pass_tells_every_team_what_its_own_pass_would(lines):
    reader = LogReader(lines)
    stories = stories_of(read_steps(reader), reader.state.teams)
    assert stories.keys() == reader.state.teams.keys()
    for team, story in stories.items():
        timeline = timeline_of(reader.state, team, story, "cs")
        assert timeline == read_timeline(LogReader(lines), team, language="cs")
        standing = {entry.seq for entry in reader.state.teams[team].entries()}
        assert standing <= {line.seq for line in timeline.lines if line.stands}
