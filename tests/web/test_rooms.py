"""Rooms over HTTP: their clocks, and what a room's lead may see and do."""

from contextlib import ExitStack

import pytest

from contest.events.setup import Hall
from tests.support.processes import logged_so_far


@pytest.fixture
def api(new_api):
    """Teams 1 and 3, and the desks numbered 1, are in M1."""
    return new_api(rooms=["M1", "Brno 2"], hall=Hall(standings="live"))


def phases(clock):
    return {room["room"]: room["phase"] for room in clock["rooms"]}


def test_a_lead_runs_its_own_rooms_clock_and_closes_its_desks_alone(api):
    assert api.send("start_clock", "lead-1", room="Brno 2").json()["code"] == "wrong_desk"
    api.do("start_clock", "lead-1")
    assert phases(api.get("/clock", None).json()) == {"M1": "running", "Brno 2": "ready"}
    api.do("start_clock")
    api.do("end_play")
    assert api.send("close_desk", "lead-1", desk="drawer-2").json()["code"] == "wrong_desk"
    api.do("close_desk", "lead-1")
    assert phases(api.get("/clock", None).json()) == {"M1": "closed", "Brno 2": "last_call"}


def test_a_rooms_clock_speaks_only_when_that_room_changes(api):
    with api.follow("/clock?room=Brno 2", None) as room, api.follow("/clock", None) as contest:
        assert next(room)[1]["phase"] == next(contest)[1]["phase"] == "ready"
        api.do("start_clock", room="M1")
        assert phases(next(contest)[1]) == {"M1": "running", "Brno 2": "ready"}
        api.do("extend_clock", room="Brno 2", seconds=-60)
        clock = next(room)[1]
        assert (clock["room"], clock["remaining_ms"]) == ("Brno 2", 89 * 60_000)
        assert next(contest)[1]["rooms"][1]["remaining_ms"] == 89 * 60_000


@pytest.mark.parametrize("accept", ["application/json", "text/event-stream"])
@pytest.mark.parametrize("path", ["/clock?room=M9", "/room?room=M9", "/room"])
def test_a_room_that_does_not_exist_is_404(api, path, accept):
    reply = api.http.get(path, headers=api.headers("chief") | {"Accept": accept})
    assert (reply.status_code, reply.json()["code"]) == (404, "unknown_room")


def test_a_lead_sees_its_own_desks_but_no_answer_or_entry(api):
    api.do("start_clock")
    with api.follow("/room", "lead-1") as room:
        desks = next(room)[1]["desks"]
        assert [each["desk"] for each in desks] == ["checker-1", "swapper-1", "drawer-1"]
        api.do("join_queue", "checker-1", team=3, desk="checker-1")
        assert next(room)[1]["desks"][0]["queue"] == 1
    api.do("check_answer", "checker-1", team=1, problem=1, correct=True, answer="answer-1")
    assert api.get("/desks/checker-1", "lead-1").json()["queue"] == [3]
    for path in ("/desks/checker-1", "/room", "/setup"):
        assert "answer-" not in api.get(path, "lead-1").raise_for_status().text
    assert api.get("/room", "lead-2", room="M1").status_code == 403
    assert api.get("/room", room="M1").json()["desks"] == api.get("/room", "lead-1").json()["desks"]


def test_a_public_stream_ends_quietly_when_the_standings_become_hidden(api, server):
    with api.follow("/standings", None) as standings:
        next(standings)
        api.do("change_settings", settings={"hall.standings": "hidden"})
        assert list(standings) == []
    assert api.get("/standings", None).status_code == 401
    assert not any(
        api.id in line and "a view failed" in line for line in logged_so_far(server, api)
    )


def test_a_drawer_is_told_what_is_unchecked_for_its_own_teams_and_the_chief_for_all(api):
    def unchecked(by):
        view = api.get("/unchecked", by).json()
        return view["sheets"], view["cards"]

    api.do("start_clock")
    place = {"problem": 1, "sheet": 2, "row": 1, "column": 1, "rotation": 0}
    api.do("draw_piece", team=1, vouch=["on_paper"], **place)
    wrong = api.do("check_answer", team=2, problem=1, correct=False)
    assert unchecked("drawer-1") == ([{"team": 1, "sheet": 2}], [1])
    assert unchecked("drawer-2") == ([], [2])
    assert unchecked("chief") == ([{"team": 1, "sheet": 2}], [1, 2])
    (check,) = api.get("/problems/1/checks").json()["checks"]
    assert (check["seq"], check["team"], check["correct"]) == (wrong, 2, False)
    assert api.get("/problems/99/checks").json()["code"] == "unknown_problem"


def test_the_streams_of_a_removed_desk_or_lead_end_quietly(api, server):
    paths = ["/station", "/setup", "/unchecked", "/desks/drawer-2", "/teams/2"]
    wanted = [*((path, "drawer-2") for path in paths), ("/room", "lead-2"), ("/setup", "lead-2")]
    room = api.get("/setup").json()["rooms"][0]
    room["name"] = room.pop("room")
    seats = [{"team": 2, "room": "M1", "swapper": "swapper-1", "drawer": "drawer-1"}]
    with ExitStack() as stack:
        streams = [stack.enter_context(api.follow(path, by)) for path, by in wanted]
        for stream in streams:
            next(stream)
        api.do("arrange_rooms", desks={}, rooms=[room], teams=seats)
        assert [list(stream) for stream in streams] == [[]] * len(wanted)
    assert api.get("/station", "drawer-2").status_code == 401
    logged = logged_so_far(server, api)
    assert [line for line in logged if api.id in line and "a view failed" in line] == []
