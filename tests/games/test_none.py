from contest.audit.auditor import read_audit
from contest.audit.reader import LogReader
from contest.history.explain import read_explanation
from contest.rehearsal import ordinary_day
from tests.support.hall import Hall, sample_setup


def test_solved_problems_score_their_points_and_the_chief_adds_the_rest():
    hall = Hall(game="none")
    hall.earn(1, 1, 2)
    hall.do("correct_problem", problem=2, points=5)
    hall.do("void_problem", problem=9, award=True, reason="r")
    hall.do("adjust_score", team=1, points=100, reason="The board game")
    assert [hall.team(team).score for team in (1, 2)] == [107, 1]
    assert read_explanation(LogReader(hall.referee.lines), 1).problems == {1: 1, 2: 5, 9: 1}


def test_the_sudokus_commands_are_not_in_this_game():
    hall = Hall(game="none")
    draw = hall.draw(1, 1)
    outcomes = [
        draw,
        hall.send("overrule", seq=draw.seq, reason="r"),
        hall.send("adopt_paper", team=1, sheet=1, reason="r"),
        hall.send("correct_problem", problem=1, piece="1234"),
    ]
    assert {outcome.code for outcome in outcomes} == {"not_in_this_game"}


def test_a_simulated_day_in_rooms_passes_the_audit():
    day = ordinary_day(sample_setup(teams=4, game="none", rooms=["A", "B"]))
    audit = read_audit(LogReader(day.lines))
    assert (audit.findings, audit.phase, audit.standings[-1].score > 0) == ([], "closed", True)
