import pytest

from contest.history.alerts import alerts_view
from tests.support.hall import Hall


@pytest.fixture
def hall():
    return Hall(teams=6)


def miss(hall, team, answer=None):
    return hall.do("check_answer", team=team, problem=2, correct=False, answer=answer)


def mend(hall, seq, team):
    right = {"type": "check_answer", "team": team, "problem": 2, "correct": True}
    hall.do("amend", seq=seq, command=right, reason="the key was wrong")


def kinds(hall):
    return [alert.kind for alert in alerts_view(hall.state).alerts]


def test_three_teams_with_one_answer_raise_an_alert_however_it_was_typed(hall):
    seqs = [miss(hall, 1, "0,5 cm"), miss(hall, 1, "0,5 cm"), miss(hall, 2, "0.5CM")]
    assert kinds(hall) == []
    seqs.append(miss(hall, 3, " 0,5  cm"))
    [alert] = alerts_view(hall.state).alerts
    assert (alert.kind, alert.problem, alert.teams, alert.seqs) == (
        "same_answer",
        2,
        [1, 2, 3],
        seqs,
    )
    assert alert.message.endswith("an answer that several gave. Check the key, “answer-2”.")
    assert "3 teams are marked wrong for “0,5 cm”" in alert.message
    assert alerts_view(hall.state, "cs").alerts[0].message.startswith("Příklad 2")


def test_many_wrong_checks_raise_an_alert_until_one_is_right(hall):
    for team in (1, 2, 3, 4):
        miss(hall, team)
    assert kinds(hall) == []
    miss(hall, 5)
    assert kinds(hall) == ["never_right"]
    hall.earn(6, 2)
    assert kinds(hall) == []


def test_one_team_that_guesses_raises_none(hall):
    for guess in range(9):
        miss(hall, 1, str(guess))
    assert kinds(hall) == []


def test_after_the_key_is_corrected_the_alert_asks_for_amendments(hall):
    seqs = [miss(hall, team, "7") for team in (1, 2, 3)]
    hall.do("correct_answer", problem=2, answer="7")
    assert "Amend these checks" in alerts_view(hall.state).alerts[0].message
    mend(hall, seqs[0], 1)
    [alert] = alerts_view(hall.state).alerts
    assert alert.seqs == seqs[1:]
    mend(hall, seqs[1], 2), mend(hall, seqs[2], 3)
    assert kinds(hall) == []


@pytest.mark.parametrize("answer", [None, "7"])
def test_an_alert_stays_until_the_last_of_its_teams_is_mended(hall, answer):
    seqs = {team: miss(hall, team, answer) for team in range(1, 7)}
    for team, seq in seqs.items():
        assert alerts_view(hall.state).alerts[0].teams == list(range(team, 7))
        mend(hall, seq, team)
    assert kinds(hall) == []


def test_a_corrected_key_keeps_an_alert_until_each_earlier_check_is_mended_or_seen(hall):
    untyped, other, [right] = miss(hall, 1), miss(hall, 2, "8"), hall.earn(3, 2)
    hall.do("correct_problem", problem=2, answer="7")
    miss(hall, 4)
    [alert] = alerts_view(hall.state).alerts
    assert (alert.kind, alert.seqs) == ("key_corrected", [untyped, other, right])
    mend(hall, untyped, 1)
    hall.do("mark_seen", problem=2, seqs=[other])
    assert alerts_view(hall.state).alerts[0].seqs == [right]
    hall.do("mark_seen", problem=2, seqs=[right])
    assert kinds(hall) == []


@pytest.mark.parametrize("typed", ["3/4", "0.75"])
def test_any_alternative_of_the_key_that_is_marked_wrong_raises_an_alert(typed):
    hall = Hall(formulas="latex")
    hall.do("correct_problem", problem=2, answer=r"$\frac{3}{4}$ nebo 0,75")
    miss(hall, 1, typed)
    assert kinds(hall) == ["key_marked_wrong"]


def test_a_common_mistake_that_was_seen_and_a_voided_problem_raise_none(hall):
    hall.do("mark_seen", problem=2, seqs=[miss(hall, team, "7") for team in (1, 2, 3)])
    assert kinds(hall) == []
    for team in (4, 5, 6):
        miss(hall, team, "8")
    assert kinds(hall) == ["same_answer"]
    hall.do("void_problem", problem=2, reason="It has two solutions")
    assert kinds(hall) == []
