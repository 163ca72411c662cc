import pytest

from contest.errors import BadInputError
from contest.files import samples
from contest.printouts.after.formats import formatted
from contest.printouts.after.site_history import SiteHistory
from contest.printouts.after.statistics import statistics_report
from contest.referee.offline import OfflineReferee
from contest.words import Words
from tests.support.hall import Hall


def figures(problem, *halls):
    (table,) = statistics_report(
        [SiteHistory(hall.referee.lines) for hall in halls], Words("en")
    ).tables
    return dict(
        zip((column.label for column in table.columns), table.rows[problem - 1], strict=True)
    )


def test_solves_wrong_tries_and_give_ups_are_counted_from_entries_that_stand(hall):
    for team, answer in ((1, "12"), (1, "13"), (2, "13")):
        hall.do("check_answer", team=team, problem=1, correct=False, answer=answer)
    hall.seconds = 90
    hall.earn(1, 1)
    hall.do("swap_problem", team=2, problem=1, solved=False)
    hall.do("undo", seq=hall.earn(3, 1)[0], reason="The wrong team")
    assert figures(1, hall) == {
        "problem": 1,
        "teams that had it": 3,
        "solved": 1,
        "solved %": 33,
        "wrong tries": 3,
        "given up": 1,
        "median minutes": 1.5,
        "fastest minutes": 1.5,
        "answer": "answer-1",
        "commonest wrong answer": "13 (2×)",
    }
    assert [figures(n, hall)["solved %"] for n in (8, 9)] == [0, None]


def test_time_runs_on_the_contest_clock_from_the_handing_out(hall):
    hall.seconds = 600
    hall.do("swap_problem", team=1, problem=1, solved=False)
    hall.do("add_team", team=9, name="Latecomers")
    hall.do("pause_clock")
    hall.seconds = 3000
    hall.do("resume_clock")
    hall.seconds = 3120
    hall.earn(1, 8)
    hall.earn(9, 2)
    hall.earn(1, 2)
    hall.do("check_answer", team=1, problem=3, correct=True, vouch=["entered_late"])
    assert [figures(n, hall)["median minutes"] for n in (8, 2, 3)] == [2, 7, None]
    assert figures(2, hall)["fastest minutes"] == 2


def test_sites_are_counted_together_only_if_they_have_as_many_problems(hall):
    assert figures(1, hall, Hall(contest_id="brno"))["teams that had it"] == 6
    other = OfflineReferee(samples.sample_setup("brno", teams=1, problems=5))
    with pytest.raises(BadInputError, match="'sample' has 12, 'brno' has 5"):
        statistics_report([SiteHistory(hall.referee.lines), SiteHistory(other.lines)], Words("en"))


def test_a_czech_csv_has_decimal_commas(hall):
    hall.seconds = 90
    hall.earn(1, 1)
    report = statistics_report([SiteHistory(hall.referee.lines)], Words("cs"))
    assert b"\r\n1;3;1;33;0;0;1,5;1,5;answer-1;" in formatted(report, "csv", Words("cs")).content


def test_time_runs_on_the_clock_of_the_teams_own_room_and_not_in_practice():
    hall = Hall(rooms=["M1", "M2"], started=False)
    hall.do("start_practice")
    hall.do("start_clock")
    hall.seconds = 30
    hall.do("add_team", team=9, name="Latecomers", room="M2")
    hall.do("end_practice")
    hall.do("start_clock", room="M1")
    hall.seconds = 450
    hall.do("start_clock", room="M2")
    hall.seconds = 510
    hall.earn(1, 1)
    hall.earn(9, 2)
    assert [figures(n, hall)["median minutes"] for n in (1, 2)] == [8, 1]


def test_an_awarded_problem_shows_who_really_solved_it(hall):
    hall.earn(1, 1)
    hall.do("void_problem", problem=1, reason="A misprint", award=True)
    row = figures(1, hall)
    assert (row["solved"], row["answer"]) == (1, "answer-1 · voided, counts for all")
