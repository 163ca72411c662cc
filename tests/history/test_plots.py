import asyncio

from contest.audit.reader import LogReader
from contest.history.plots import STEPS, plots_of
from contest.history.steps import read_steps
from tests.support.finish import award, play_row
from tests.support.hall import Hall


def plotted(hall, also=None, room=None):
    steps = list(read_steps(LogReader(hall.referee.lines)))
    return asyncio.run(plots_of(hall.state, steps, also, room))


def test_a_line_shows_the_score_as_it_stood_each_minute(hall):
    hall.seconds = 90
    seq = play_row(hall, 2, 1)
    hall.seconds = 150
    hall.do("undo", seq=seq, reason="A slip")
    hall.seconds = 200
    award(hall, 0, 7)
    view = plotted(hall)
    assert view.times_ms == [0, 60_000, 120_000, 180_000, 200_000]
    assert (view.lines[0].team, view.lines[0].scores) == (2, [0, 0, 16, 0, 7])


def test_the_leaders_and_a_chosen_team_get_lines_beside_the_median():
    hall = Hall(teams=7)
    award(hall, 1, 2, 3, 4, 5, 6, 7)
    view = plotted(hall, also=1)
    assert [line.team for line in view.lines] == [7, 6, 5, 4, 3, 1]
    assert view.median[-1] == 4
    assert [len(plotted(hall, also).lines) for also in (7, 99)] == [5, 5]


def test_problems_count_solves_give_ups_and_wrong_tries(hall):
    hall.do("check_answer", team=1, problem=1, correct=False)
    hall.earn(1, 1)
    hall.earn(2, 1)
    hall.do("swap_problem", team=3, problem=1, solved=False)
    tally = plotted(hall).problems[0]
    assert (tally.solved, tally.given_up, tally.wrong_tries) == (2, 1, 1)


def test_a_desks_load_counts_refusals_and_no_paused_time(hall):
    hall.do("check_answer", "checker-1", team=1, problem=1, correct=True)
    hall.do("pause_clock")
    hall.seconds = 600
    hall.do("resume_clock")
    hall.seconds = 670
    hall.send("check_answer", "checker-1", team=1, problem=1, correct=True)
    load = plotted(hall).desks[0]
    assert (load.desk, load.sent, load.refused) == ("checker-1", [1, 1], 1)


def test_a_long_extension_widens_the_steps_and_loses_no_entry(hall):
    hall.do("extend_clock", seconds=100_000)
    for hall.seconds in (30, 5_000, 99_000):
        hall.do("check_answer", "checker-1", team=1, problem=1, correct=False)
    view = plotted(hall)
    assert len(view.times_ms) == STEPS + 1
    assert view.times_ms[-2] < 99_000_000 == view.times_ms[-1]
    sent = view.desks[0].sent
    assert [n for n, count in enumerate(sent) if count] == [0, 4, 89]


def test_the_median_lies_between_the_middle_two_teams_that_have_a_rank():
    hall = Hall(teams=5)
    award(hall, 1, 2, 5, 9, 100)
    hall.do("edit_team", team=5, guest=True)
    assert plotted(hall).median[-1] == 3.5


def test_what_the_chief_enters_is_load_too(hall):
    hall.earn(1, 1, 2)
    load = plotted(hall).desks[-1]
    assert (load.desk, load.sent) == ("chief", [2])


def test_each_team_is_plotted_on_its_own_rooms_clock_and_a_practice_not_at_all():
    hall = Hall(teams=2, rooms=["M1", "M2"], started=False)
    hall.do("start_practice"), hall.do("start_clock"), play_row(hall, 2, 2)
    hall.do("end_practice")
    hall.do("start_clock", room="M1")
    hall.seconds = 120
    hall.do("start_clock", room="M2")
    hall.seconds = 150
    play_row(hall, 1, 1), play_row(hall, 2, 1)
    assert [line.scores for line in plotted(hall).lines] == [[0, 0, 0, 16], [0, 16]]
    assert (plotted(hall).lines[1].until_ms, plotted(hall).median) == (30_000, [0, 8, 0, 16])
    late = plotted(hall, room="M2")
    assert (late.times_ms, [line.team for line in late.lines]) == ([0, 30_000], [2])
    assert {load.desk: sum(load.sent) for load in late.desks} == {
        "checker-2": 0,
        "swapper-2": 0,
        "drawer-2": 0,
        "chief": 2,
    }
