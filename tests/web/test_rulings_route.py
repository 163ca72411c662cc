from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.disputes import PLACE
from tests.support.hall import body

WHY = {"reason": "a dispute"}


@pytest.fixture
def post(api):
    def post(ruling, **query):
        url = api.get("/clock").url.join("rulings")
        return api.http.post(url, json=ruling, params=query, headers=api.headers("chief"))

    return post


def last_seq(api):
    return api.get("/standings").json()["seq"]


def tally(*problems):
    rows = [{"type": "swap_problem", "team": 1, "problem": n, "solved": False} for n in problems]
    return body("enter_tally", entries=rows)


def test_a_ruling_is_previewed_then_recorded_once_however_often_it_is_sent(api, post):
    ruling = tally(1, 2, 3, 4, 5)
    preview = post(ruling, preview=True).json()
    assert (preview["ok"], preview["recorded"], last_seq(api)) == (True, False, 2)
    assert preview["notes"] == [
        {"kind": "overruled", "teams": [1], "row": 5, "code": "give_up_limit"}
    ]
    with ThreadPoolExecutor(3) as pool:
        replies = list(pool.map(lambda _: post(ruling, effect=preview["effect"]), range(4)))
    seqs = [[outcome["seq"] for outcome in reply.json()["outcomes"]] for reply in replies]
    assert (seqs, last_seq(api)) == ([[3, 4, 5, 6, 7]] * 4, 7)


def test_one_refused_row_records_nothing(api, post):
    reply = post(tally(1, 2, 2))
    assert (reply.status_code, reply.json()["recorded"], last_seq(api)) == (409, False, 2)
    assert [outcome.get("code") for outcome in reply.json()["outcomes"]] == [
        None,
        None,
        "not_in_hand",
    ]


def test_a_give_up_that_arrives_during_the_preview_outdates_it(api, post):
    check = api.do("check_answer", team=1, problem=1, correct=False)
    ruling = body("accept_answers", problem=1, seqs=[check], **WHY)
    effect = post(ruling, preview=True).json()["effect"]
    swap = api.do("swap_problem", team=1, problem=1, solved=False)
    assert (post(ruling, effect=effect).json()["code"], last_seq(api)) == ("preview_outdated", swap)
    assert post(ruling, effect=post(ruling, preview=True).json()["effect"]).json()["recorded"]
    assert api.get("/teams/1").json()["solved"] == [1]


def test_a_plain_command_passes_through_and_may_be_sent_twice(api, post):
    api.do("check_answer", team=1, problem=1, correct=True)
    draw = body("draw_piece", team=1, problem=1, row=1, **PLACE)
    assert post(draw, preview=True).json()["changes"][0]["score"] == [0, 16]
    assert [post(draw).json()["outcomes"] for _ in range(2)] == [[{"ok": True, "seq": 4}]] * 2


def test_a_late_teams_pupils_are_stored_outside_the_log(api, post):
    team = {"team": 9, "name": "Opozdilci"}
    post(body("save_team", new=True, members="Ája Ukázková", **team), preview=True)
    assert api.get("/members").json() == {"members": {}}
    assert post(body("save_team", new=True, members="Ája Ukázková", **team)).json()["recorded"]
    assert post(body("save_team", new=True, members="Refused", **team)).status_code == 409
    assert api.get("/members").json() == {"members": {"9": "Ája Ukázková"}}
    assert "Ukázková" not in api.get("/events").text
    assert post(body("save_team", members="", **team)).json()["recorded"]
    assert api.get("/members").json() == {"members": {}}


@pytest.mark.parametrize(
    "ruling",
    [
        {"type": "enter_tally", "id": "a", "entries": []},
        {"type": "enter_tally", "id": "a", "entries": [{"type": "finalise"}]},
        {"type": "withdraw_teams", "teams": [1]},
        {"type": "pause_clock"},
        {"type": "amend_entry", "id": "a", "seq": 3, "changes": {"team": "two"}, **WHY},
        {"type": "amend_entry", "id": "a", "seq": 3, "changes": {"team": None}, **WHY},
        {"type": "update_from_files", "id": "a"},
    ],
)
def test_a_malformed_ruling_gets_400_and_records_nothing(api, post, ruling):
    seq = api.do("check_answer", team=1, problem=1, correct=False)
    assert (post(ruling).status_code, last_seq(api)) == (400, seq)
