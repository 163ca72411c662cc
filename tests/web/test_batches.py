"""`POST /batches`, and confirming a preview by its `effect`."""

import json

import pytest

from tests.support.hall import body
from tests.support.processes import logged_so_far


def check(problem, **fields):
    return body("check_answer", team=1, problem=problem, correct=True, **fields)


def bonus(team=1):
    return body("adjust_score", team=team, points=5, reason="a bonus")


def post(api, commands, by="chief", atomic=False, **query):
    batch = {"commands": commands, "atomic": atomic}
    return api.http.post("/batches", json=batch, headers=api.headers(by), params=query)


def results(reply):
    return [(each["seq"], each.get("code", "ok")) for each in reply.json()["outcomes"]]


def last_seq(api):
    return api.get("/standings").json()["seq"]


def test_commands_are_judged_in_order_and_the_same_batch_again_records_nothing(api):
    commands = [check(1), check(1), first := check(2), first, first | {"problem": 3}]
    wanted = [(3, "ok"), (4, "already_solved"), (5, "ok"), (5, "ok"), (None, "id_reused")]
    for _ in range(2):
        reply = post(api, commands, "checker-1")
        assert (reply.status_code, results(reply), last_seq(api)) == (200, wanted, 5)


def test_an_atomic_batch_is_recorded_whole_or_not_at_all(api):
    commands = [check(1), check(2)]
    reply = post(api, [*commands, check(1)], atomic=True)
    assert (reply.status_code, results(reply)[-1], last_seq(api)) == (
        409,
        (None, "already_solved"),
        2,
    )
    for _ in range(2):
        assert results(post(api, commands, atomic=True)) == [(3, "ok"), (4, "ok")]


@pytest.mark.parametrize(
    ("bad", "status"), [(check("two"), 400), (check(2) | {"id": ""}, 400), (7, 400), (bonus(), 403)]
)
def test_one_command_that_is_malformed_or_not_the_senders_stops_them_all(api, bad, status):
    reply = post(api, [check(1), bad], "checker-1")
    assert (reply.status_code, last_seq(api)) == (status, 2)
    assert status == 403 or reply.json()["values"]["command"] == 2


def test_an_empty_batch_has_no_outcomes(api):
    assert results(post(api, [], "checker-1")) == []


def test_a_preview_shows_the_chief_alone_what_the_whole_batch_would_change(api):
    preview = post(api, [bonus(2), bonus(2)], preview=True).json()
    assert {"team": 2, "score": [0, 10], "rank": [1, 1]} in preview["changes"]
    assert not post(api, [check(1)], "checker-1", preview=True).json().get("changes")
    assert last_seq(api) == 2


@pytest.mark.parametrize("path", ["/commands", "/batches"])
def test_a_preview_is_confirmed_only_while_it_is_true(api, path):
    def send(**query):
        sent = command if path == "/commands" else {"commands": [command]}
        return api.http.post(path, json=sent, headers=api.headers("chief"), params=query)

    command = bonus()
    stale = send(preview=True).json()["effect"]
    api.do("adjust_score", team=1, points=1, reason="meanwhile")
    reply = send(effect=stale)
    assert (reply.status_code, reply.json()["code"], last_seq(api)) == (409, "preview_outdated", 3)
    fresh = send(preview=True).json()["effect"]
    api.do("adjust_score", team=2, points=1, reason="another team's")
    first, after_a_lost_reply = send(effect=fresh), send(effect=fresh)
    assert (first.status_code, first.json(), last_seq(api)) == (200, after_a_lost_reply.json(), 5)


def test_a_batch_is_one_line_in_the_servers_own_log(api, server):
    post(api, [check(1), check(1), check(2)], "checker-1")
    _, line = (json.loads(each) for each in logged_so_far(server, api) if api.id in each)
    assert line["event"] == "batch"
    assert (line["desk"], line["first_seq"], line["last_seq"]) == ("checker-1", 3, 5)
    assert line["outcomes"] == {"ok": 2, "already_solved": 1}
