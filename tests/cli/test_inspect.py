import pytest

from tests.support.disputes import case_log, cli, joined
from tests.support.hall import Hall


def shown(hall, command, *arguments):
    result = cli(command, "-", *arguments, input=joined(hall.referee.lines))
    assert result.status == 0, result.err
    return [" ".join(line.split()) for line in result.out.splitlines()]


def test_a_timeline_has_a_line_for_each_record(hall):
    hall.seconds = 75
    hall.do("check_answer", "checker-1", team=1, problem=1, correct=True)
    hall.seconds = 6000
    hall.draw(1, 1, vouch=["queued_in_time"])
    assert shown(hall, "timeline", 1)[4:] == [
        "3 1:15 checker-1 Check of problem 1, right.",
        "4 90:00+ clock Time is up: the queues close.",
        "5 90:00+ +16 chief at drawer-1 Draw of piece 1 on sheet 1 at row 1, column 1, last visit."
        " Vouched: “They queued in time”.",
    ]
    assert shown(hall, "timeline", 2, "--problem", 1)[-1] == "The log holds no such record."


def test_an_explanation_draws_the_sheet_and_adds_up(hall):
    hall.earn(1, 1, 2)
    hall.draw(1, 1)
    hall.do("adjust_score", team=1, points=-6, reason="ink")
    lines = shown(hall, "explain", 1)
    assert "1 2 3 | 4 . . | . . . 5 5 5 | 5 . . | . . ." in lines
    assert "16 Filled cells: 4²" in lines
    assert "Pieces earned and not drawn: 2" in lines
    assert lines[-1] == "Total: 16 - 6 = 10"


def test_the_printed_example_adds_up():
    result = cli("explain", "-", 1, input=joined(case_log("worked-example")))
    assert result.out.endswith("Total: 1476 + 2625 = 4101\n")


def test_a_comparison_names_each_mover_and_the_cause(hall):
    hall.do("adjust_score", team=2, points=7, reason="a bonus")
    lines = shown(hall, "compare", 2)
    assert "Team 1, Team 1: score 0, rank 1 -> 2" in lines
    assert "3 0:00 +7 chief Adjustment of the score by +7. Reason: “a bonus”." in lines
    assert shown(hall, "compare", 1, 2)[-1] == "No score or rank moved."


@pytest.mark.parametrize("arguments", [["replay"], ["timeline", 1], ["explain", 1], ["compare", 1]])
def test_users_text_cannot_steer_the_terminal(hall, arguments):
    trick = "\x1b[2J\nforged\u202e"
    hall.do("rename_team", team=1, name=trick)
    hall.do("adjust_score", team=1, points=1, reason=trick)
    lines = shown(hall, *arguments)
    assert any("[2J forged" in line for line in lines)
    assert all(line.isprintable() for line in lines)


@pytest.mark.parametrize("command", ["timeline", "explain"])
def test_an_unknown_team_is_bad_input(hall, command):
    result = cli(command, "-", 9, input=joined(hall.referee.lines))
    assert result.status == 2
    assert "no team 9" in result.err


def test_an_explanation_of_a_world_names_the_place_and_adds_up():
    hall = Hall(game="water-2018")
    hall.earn(1, 1)
    hall.move(1, {"type": "add_power"})
    hall.wait(10)
    hall.do("pause_clock")
    lines = shown(hall, "explain", 1)
    # Of the 4 litres on the start, a pump with 2 of all 4 units of power gets half.
    assert {"Points in the game: 2", "Power: 2"} <= set(lines)
    assert any(line.startswith("The team's pump: ") and "4" in line for line in lines)
