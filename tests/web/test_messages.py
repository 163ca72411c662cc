"""Teams 1 and 3, lead-1 and the desks numbered 1 are in M1."""

import pytest

from contest.events.setup import Hall
from tests.support.hall import body


@pytest.fixture
def api(new_api):
    return new_api(rooms=["M1", "M2"], hall=Hall(standings="live", freeze_ms=600_000))


def texts(view):
    return [each["text"] for each in view["announcements"]]


def test_each_reader_gets_the_announcements_that_are_for_it(api):
    api.do("announce", text="all")
    api.do("announce", "lead-1", text="staff", to="staff")
    api.do("announce", "lead-2", text="M2")
    seen = {
        ("/announcements", None): ["all", "M2"],
        ("/announcements?room=M1", None): ["all"],
        ("/announcements?room=M1", "checker-1"): ["all", "staff"],
        ("/hall", "chief"): ["all", "M2"],
        ("/station", "drawer-1"): ["all", "staff"],
        ("/room", "lead-2"): ["all", "M2"],
        ("/console", "chief"): ["all", "staff", "M2"],
    }
    for (path, by), expected in seen.items():
        assert texts(api.http.get(path, headers=api.headers(by)).json()) == expected, path
    assert api.get("/announcements", None, room="M9").status_code == 404


def test_calls_and_attendance_reach_the_chief_and_their_own_rooms_lead(api):
    with api.follow("/calls", "lead-1") as calls, api.follow("/station", "checker-1") as desk:
        assert (next(calls)[1], next(desk)[1]["call"]) == ({"calls": []}, None)
        api.do("call_for_help", "checker-2")
        api.do("call_for_help", "checker-1", team=3)
        assert next(calls)[1]["calls"] == [next(desk)[1]["call"]]
    assert [call["desk"] for call in api.get("/calls").json()["calls"]] == [
        "checker-2",
        "checker-1",
    ]
    api.do("check_in", teams=[1, 2], present=True)
    present = [api.get("/attendance", by).json()["present"] for by in ("chief", "lead-2")]
    assert present == [[1, 2], [2]]


def test_an_announcement_does_not_tell_how_much_was_played_in_the_freeze(api):
    api.do("start_clock")
    api.do("set_clock", seconds_left=300)
    frozen_at = api.get("/standings", None).json()["seq"]
    api.do("check_answer", team=1, problem=1, correct=True)
    api.do("announce", text="Five minutes")
    for path, by, seq in (
        ("/hall", None, frozen_at),
        ("/announcements", None, frozen_at),
        ("/announcements", "lead-1", frozen_at + 2),
    ):
        assert api.get(path, by).json()["announcements"][0]["seq"] == seq


def test_a_change_to_a_problem_and_its_announcement_are_recorded_together_or_not_at_all(api):
    def rule(command, **more):
        sent = body("announce_change", command=command, **more)
        return api.http.post("/rulings", json=sent, headers=api.headers("chief")).status_code

    void = {"type": "void_problem", "problem": 7, "reason": "flawed"}
    correction = {"type": "correct_problem", "problem": 2, "answer": "secret", "piece": "4321"}
    assert [rule(void, lang="cs"), rule(void), rule(void, lang="xx")] == [200, 409, 400]
    assert rule(correction) == rule(correction | {"text": "New"}, text="My words") == 200
    voided, corrected, own = texts(api.get("/announcements", None).json())
    assert (voided.startswith("Příklad 7 se ruší."), own) == (True, "My words")
    assert "answer to problem 2" in corrected
    assert "The piece for problem 2 differs" in corrected
    assert "secret" not in corrected
