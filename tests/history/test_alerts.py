import pytest

from contest.history.alerts import alerts_view
from tests.support.hall import Hall


@pytest.fixture
def hall():
    return Hall(teams=6)


def miss(hall, team, answer=None):
    return hall.do("check_answer", team=team, problem=2, correct=False, answer=answer)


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
    assert alert.message.endswith("“0,5 cm”. Check the key, “answer-2”.")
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
    right = {"type": "check_answer", "team": 1, "problem": 2, "correct": True}
    hall.do("amend", seq=seqs[0], command=right, reason="the key was wrong")
    [alert] = alerts_view(hall.state).alerts
    assert alert.seqs == seqs[1:]
    hall.earn(2, 2), hall.earn(3, 2)
    assert kinds(hall) == []
