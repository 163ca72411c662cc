"""During the freeze, nothing that the public can fetch or follow depends on play."""

import re
from contextlib import ExitStack

import pytest

from contest.events.setup import Hall, Rules
from tests.support.finish import play_row
from tests.support.processes import Api, web_server

TICKING = re.compile(r'"(time|remaining_ms|elapsed_ms)":\d+')
STREAMS = ("/clock", "/standings", "/hall", "/reveal")


@pytest.fixture
def frozen(new_api):
    """Team 1 scored before the freeze. The clock has then been moved into it."""
    api = new_api(hall=Hall(standings="live", freeze_ms=600_000), rules=Rules(duration_ms=900_000))
    api.do("start_clock")
    play_row(api, 1, 1)
    api.do("extend_clock", seconds=-400)
    return api


def everything_public(api):
    """Every GET in the server's own description, so that a new route is covered unasked."""
    paths = api.http.get(f"{api.url}/openapi.json").json()["paths"]
    values = {"id": api.id, "team": "2", "desk": "drawer-1"}
    seen = {}
    for path in (path for path, methods in paths.items() if "get" in methods):
        filled = re.sub(r"{(\w+)}", lambda name: values.get(name[1], "x"), path)
        reply = api.http.get(api.url + filled)
        text = reply.text
        if path == "/api/contests":  # Other tests' contests come and go.
            text = repr([each for each in reply.json()["contests"] if each["id"] == api.id])
        seen[path] = (reply.status_code, reply.headers.get("etag"), TICKING.sub("", text))
    return seen


def play_on(api):
    play_row(api, 2, 1)
    play_row(api, 2, 2)
    api.send("check_answer", team=2, problem=1, correct=True)
    api.do("adjust_score", team=1, points=-5, reason="A calculator")
    api.do("pause_clock")
    api.do("resume_clock")


def test_play_changes_no_public_reply_and_a_restart_lifts_nothing(frozen, redis_url, tmp_path):
    before = everything_public(frozen)
    assert '"score":16' in before["/api/contests/{id}/hall"][2]
    play_on(frozen)
    assert everything_public(frozen) == before
    with web_server(redis_url, tmp_path / "web.log", CONTEST_RATE_LIMIT=0) as process:
        restarted = Api(process.url, frozen.id, frozen.keys)
        with restarted.http:
            assert everything_public(restarted) == before
    assert frozen.get("/standings").json()["standings"][0]["score"] == 64


def test_public_streams_carry_no_later_seq_or_score(frozen):
    frozen_seq = frozen.get("/standings", by=None).json()["seq"]
    with ExitStack() as stack:
        streams = {path: stack.enter_context(frozen.follow(path, by=None)) for path in STREAMS}
        firsts = {path: next(stream)[1] for path, stream in streams.items()}
        play_on(frozen)
        frozen.do("end_play")
        for path in STREAMS[:3]:
            for event_id, view in streams[path]:
                clock = view.get("clock", view)
                assert (event_id, clock["seq"]) == ("", frozen_seq)
                assert view.get("standings") == firsts[path].get("standings")
                if clock["phase"] == "last_call":
                    break
            else:
                pytest.fail(f"{path} ended before the end of play")
    assert firsts["/reveal"]["places"] == []


def test_play_alone_sends_the_public_no_frame(frozen):
    with frozen.follow("/standings", by=None) as public, frozen.follow("/standings") as chief:
        next(public)
        for problem in (1, 2):
            seq = play_row(frozen, 2, problem)
            next(view for _, view in chief if view["seq"] == seq)
        frozen.do("end_play")
        assert next(public)[1]["phase"] == "last_call"


def test_the_hall_is_frozen_even_on_the_chiefs_own_laptop(frozen):
    play_on(frozen)
    hall = frozen.get("/hall", by="chief").json()
    assert (hall["frozen"], hall["standings"][0]["team"]) == (True, 1)
