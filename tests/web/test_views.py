"""The routes of the public interface, as a client meets them."""

import json

import pytest

from contest.referee.codec import verified
from tests.support.hall import body
from tests.support.processes import logged_so_far

PLACE = {"sheet": 1, "row": 1, "column": 1, "rotation": 0}


def test_an_accepted_command_is_200_and_a_refused_one_409(api):
    accepted = api.send("check_answer", "checker-1", team=1, problem=1, correct=True)
    refused = api.send("draw_piece", "drawer-1", team=1, problem=2, **PLACE)
    assert (accepted.status_code, accepted.json()) == (200, {"ok": True, "seq": 3})
    assert refused.status_code == 409
    outcome = refused.json()
    assert outcome.pop("message")
    assert outcome == {"ok": False, "seq": 4, "code": "not_solved", "lifted_by": ["on_paper"]}


def test_a_repeat_gets_the_first_outcome_and_other_content_gets_id_reused(api):
    check = {"id": "same", "team": 1, "problem": 1, "correct": True}
    first = api.send("check_answer", "checker-1", **check)
    assert api.send("check_answer", "checker-1", **check).content == first.content
    for by, fields in (("chief", check), ("checker-1", check | {"team": 2})):
        reply = api.send("check_answer", by, **fields)
        assert reply.status_code == 409
        assert (reply.json()["code"], reply.json()["seq"]) == ("id_reused", None)
    assert api.get("/standings").json()["seq"] == 3


def test_a_preview_records_nothing_and_shows_the_chief_who_would_move(api):
    api.do("check_answer", team=2, problem=1, correct=True)
    draw = {"team": 2, "problem": 1, **PLACE}
    assert api.send("draw_piece", "drawer-1", preview=True, **draw).json() == {"ok": True, "seq": 4}
    changes = api.send("draw_piece", preview=True, **draw).json()["changes"]
    assert {"team": 2, "score": [0, 16], "rank": [1, 1]} in changes
    assert {"team": 1, "score": [0, 0], "rank": [1, 2]} in changes
    assert api.get("/standings").json()["seq"] == 3


@pytest.mark.parametrize("query", ["preveiw=true", "preview=perhaps", "preview=true&preview=false"])
def test_a_doubtful_preview_is_not_recorded(api, query):
    reply = api.http.post(f"/commands?{query}", json=body("end_play"), headers=api.headers("chief"))
    assert (reply.status_code, reply.json()["code"]) == (400, "malformed")
    assert api.get("/clock").json()["phase"] == "running"


def test_the_views_show_a_draw(api):
    api.do("check_answer", "checker-1", team=2, problem=1, correct=True)
    api.do("join_queue", "drawer-1", team=3, desk="drawer-1")
    vouch = ["its_turn", "on_paper"]
    seq = api.do("draw_piece", "drawer-1", team=2, problem=2, vouch=vouch, **PLACE)
    team = api.get("/teams/2").json()
    assert (team["seq"], team["score"], team["solved"], team["pieces"]) == (seq, 16, [1, 2], [1])
    assert team["sheets"][0]["grid"][0] == "4567....."
    desk = api.get("/desks/drawer-1", "drawer-1").json()
    assert (desk["queue"], desk["turn"]["team"], desk["entries"][0]["seq"]) == ([3], 2, seq)
    assert [row["rank"] for row in api.get("/standings").json()["standings"]] == [1, 2, 2]
    (item,) = api.get("/review").json()["items"]
    assert (item["seq"], item["kind"], item["team"]) == (seq, "unconfirmed", 2)
    assert api.get("/setup", "swapper-1").json()["desk"] == "swapper-1"
    assert 0 < api.get("/clock", None).json()["remaining_ms"] <= 90 * 60_000


@pytest.mark.parametrize(
    ("method", "path", "status", "code"),
    [
        ("GET", "/teams/4", 404, "unknown_team"),
        ("GET", "/teams/" + "9" * 5000, 404, "unknown_team"),
        ("GET", "/teams/٢", 404, "unknown_team"),
        ("GET", "/desks/drawer", 404, "unknown_desk"),
        ("GET", "/desks/chief", 404, "unknown_desk"),
        ("GET", "/nothing", 404, "not_found"),
        ("GET", "/../other/clock", 404, "unknown_contest"),
        ("GET", "/../%7B*%7D%0A/clock", 404, "unknown_contest"),
        ("GET", "/commands", 405, "method_not_allowed"),
        ("GET", "/events?after=-1", 400, "malformed"),
        ("GET", "/events?after=99", 409, "unknown_cursor"),
        ("POST", "/commands", 400, "malformed"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_every_error_is_json_with_a_code_and_a_message(api, method, path, status, code):
    reply = api.http.request(method, path, headers=api.headers("chief"))
    assert (reply.status_code, reply.json()["code"]) == (status, code)
    assert reply.json()["message"]


def test_the_export_is_the_verified_log_and_can_start_anywhere(api):
    api.do("pause_clock")
    lines = api.get("/events").content.split(b"\n")
    assert lines.pop() == b""
    assert [record.seq for record in verified(lines)] == [1, 2, 3]
    assert {"seq", "time", "by", "command", "event", "hash"} <= json.loads(lines[1]).keys()
    assert api.get("/events", after=2).content == lines[2] + b"\n"
    assert api.get("/events", after=3).content == b""


def test_each_command_is_logged_by_contest_desk_id_and_seq_and_no_key_is(api, server):
    seq = api.do("check_answer", "checker-1", id="two\nlines", team=1, problem=1, correct=True)
    api.http.get("/setup", headers={"Authorization": f"Bearer {api.keys['chief']}x"})
    api.http.get(f"/setup?key={api.keys['chief']}")
    logged = logged_so_far(server, api)
    lines = [json.loads(line) for line in logged if api.id in line]
    expected = {"contest": api.id, "desk": "checker-1", "command_id": "two\nlines", "seq": seq}
    assert lines[-1].items() >= (expected | {"event": "check_answer", "outcome": "ok"}).items()
    assert not any(key.rpartition(".")[2] in line for key in api.keys.values() for line in logged)
