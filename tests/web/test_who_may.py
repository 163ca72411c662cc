"""Every route and command against every role, no key, a replaced key and another contest's key."""

import json

import msgspec
import pytest

from contest.events.commands import type_of
from contest.events.setup import Desks, Hall
from contest.store.credentials import Sender, key_for
from contest.web.endpoint import Endpoint
from contest.web.routes import all_endpoints
from tests.support.games import HANDLERS
from tests.support.hall import body, sample_setup
from tests.support.processes import on_store

ROLES = {"checker-1", "swapper-1", "drawer-1"}
DESKS = ROLES | {"drawer-2"}
CHIEF = {"chief"}
KEYED = DESKS | CHIEF
LEADS = {"lead-1", "lead-2"}  # Those desks are all in the room of the first.
ANY_KEY = KEYED | LEADS
ANYONE = ANY_KEY | {None}
BAD_KEYS = ["replaced", "replaced chief", "another contest's", "forged", "not bearer"]

# Who is let in. Any other good key gets 403, and no key 401. A bad key always gets 401.
ROUTES = {
    "POST /commands": ANY_KEY,
    "POST /batches": ANY_KEY,
    "GET /clock": ANYONE,
    "GET /hall": ANYONE,
    "GET /reveal": ANYONE,
    "GET /world": ANYONE,
    "GET /replay/world": CHIEF,
    "GET /teams/{team}/world": KEYED,
    "GET /standings": CHIEF,
    "GET /setup": ANY_KEY,
    "GET /teams/{team}": KEYED,
    "GET /desks/{desk}": CHIEF | {"drawer-1", "lead-1"},
    "GET /room": CHIEF | LEADS,
    "GET /announcements": ANYONE,
    "GET /calls": CHIEF | LEADS,
    "GET /attendance": CHIEF | LEADS,
    "GET /unchecked": CHIEF | {"drawer-1", "drawer-2"},
    "GET /problems/{problem}/checks": CHIEF,
    "GET /problems": KEYED,
    "GET /problems/{problem}/statement": CHIEF | {"checker-1"},
    "GET /problems/{problem}/solution": CHIEF | {"checker-1"},
    "GET /station": DESKS,
    "GET /station/setup": DESKS,
    "GET /station/teams": DESKS,
    "POST /station/receipts": DESKS,
    "GET /station/entries": DESKS,
    "POST /scan": DESKS,
    "POST /presence": DESKS,
    "GET /presence": CHIEF | LEADS,
    "GET /review": CHIEF,
    "GET /events": CHIEF,
    "GET /console": CHIEF,
    "GET /plots": CHIEF,
    "GET /alarms": CHIEF,
    "GET /restore": CHIEF,
    "GET /alerts": CHIEF,
    "GET /replay": CHIEF,
    "GET /compare": CHIEF,
    "GET /teams/{team}/timeline": CHIEF,
    "GET /teams/{team}/explain": CHIEF,
    "GET /desks/{desk}/link": CHIEF,
    "POST /reveal": CHIEF,
    "GET /reveal/controls": CHIEF,
    "POST /rulings": CHIEF,
    "GET /members": CHIEF,
    "POST /documents": CHIEF,
    "PUT /files": CHIEF,
    "POST /erase-names": CHIEF,
    "GET /preparation": CHIEF,
    "GET /documents": CHIEF,
    "GET /documents/{job}": CHIEF,
    "GET /documents/{job}/file": CHIEF,
}
NO_WORKER = 503
NEED_NO_KEY = {
    "/new",
    "/api/games",
    *("/", "/c/{id}/desk", "/c/{id}/hall", "/c/{id}/chief", "/c/{id}/lead"),
    *("/c/{id}/worker.js", "/static/{path:path}"),
    *("/api/contests", "/api/key", "/healthz", "/metrics", "/openapi.json"),
}

LEAD = {"lead-1"}
TEAM, WHY = {"team": 1}, {"reason": "a test"}
PROBLEM = TEAM | {"problem": 1}
PLACE = {"sheet": 1, "row": 1, "column": 1, "rotation": 0}
SHEET_ISSUE = {"type": "issue_sheet", **TEAM}

# The desks that may send it, besides the chief, and its fields.
COMMANDS = {
    "check_answer": ({"checker-1"}, PROBLEM | {"correct": True}),
    "ask_for_working": ({"checker-1"}, PROBLEM),
    "swap_problem": ({"swapper-1"}, PROBLEM | {"solved": True}),
    "issue_sheet": ({"drawer-1"}, TEAM),
    "draw_piece": ({"drawer-1"}, PROBLEM | PLACE),
    "check_paper": ({"drawer-1"}, TEAM | {"sheet": 1, "grid": ["." * 9] * 9}),
    "join_queue": ({"checker-1", "drawer-1"}, TEAM | {"desk": "drawer-1"}),
    "leave_queue": ({"checker-1", "drawer-1"}, TEAM | {"desk": "drawer-1"}),
    "close_desk": (ROLES | LEAD, {"desk": "drawer-1"}),
    "undo": (ROLES, WHY | {"seq": 1}),
    "amend": (ROLES, WHY | {"seq": 1, "command": SHEET_ISSUE}),
    "start_clock": (LEAD, {}),
    "pause_clock": (LEAD, {}),
    "resume_clock": (LEAD, {}),
    "extend_clock": (LEAD, {"seconds": 1}),
    "end_play": (LEAD, {}),
    "finalise": (set(), {}),
    "reopen": (set(), {}),
    "overrule": (set(), WHY | {"seq": 1}),
    "adjust_score": (set(), TEAM | WHY | {"points": 1}),
    "disqualify": (set(), TEAM | WHY),
    "reinstate": (set(), TEAM | WHY),
    "adopt_paper": (set(), TEAM | WHY | {"sheet": 1}),
    "mark_reviewed": (set(), WHY | {"seq": 1}),
    "add_team": (set(), {"team": 9, "name": "Late"}),
    "rename_team": (set(), TEAM | {"name": "New"}),
    "withdraw_team": (set(), {"team": 3}),
    "move_teams": (set(), {"teams": [3], "desk": "drawer-1"}),
    "move_problems": (set(), {"problems": [1], "desk": "checker-1"}),
    "correct_answer": (set(), {"problem": 1, "answer": "new"}),
    "set_clock": (LEAD, {"seconds_left": 60}),
    "check_card": ({"drawer-1"}, TEAM | {"solved": []}),
    "void_problem": (set(), WHY | {"problem": 9}),
    "unvoid_problem": (set(), WHY | {"problem": 9}),
    "start_practice": (set(), {}),
    "end_practice": (set(), {}),
    "thaw": (set(), {}),
    "announce": (LEAD, {"text": "Hello"}),
    "retract": (LEAD, {"seq": 1}),
    "acknowledge": (LEAD, {"seq": 1}),
    "call_for_help": (ROLES | LEAD, {}),
    "close_call": (ROLES | LEAD, {"seq": 1}),
    "check_in": (LEAD, {"teams": [1], "present": True}),
    "discard_check": (set(), TEAM | {"seq": 1, "reason": "Another team's"}),
    "mark_seen": (set(), {"problem": 1, "seqs": [1]}),
    "edit_team": (set(), TEAM | {"school": "New"}),
    "correct_problem": (set(), {"problem": 1, "text": "New"}),
    "change_problem_list": (set(), {"keep": 12}),
    "change_settings": (set(), {"settings": {"title": "New"}}),
    "arrange_rooms": (set(), {"desks": {"checkers": 2000}, "teams": [{"team": 99}]}),
    "record_files": (set(), {"setup": msgspec.to_builtins(sample_setup())}),
    "replace_key": (set(), {"desk": "drawer-2"}),
}
IN_A_WORLD = {
    "make_move": ({"drawer-1"}, TEAM | {"move": {"type": "add_power"}}),
    "play_failed_rounds": (set(), WHY),
}


@pytest.fixture
def api(new_api, redis_url):
    api = new_api(desks=Desks(swappers=2, drawers=2), rooms=["M1", "M2"])
    old = dict(api.keys)
    api.do("replace_key", desk="swapper-2")
    api.do("replace_key", desk="chief")
    api.keys["chief"] = key_for(
        on_store(redis_url, lambda store: store.secret(api.id)), Sender("chief", 10**13)
    )
    api.keys |= {
        "replaced": old["swapper-2"],
        "replaced chief": old["chief"],
        "another contest's": new_api().keys["drawer-1"],
        "forged": old["drawer-1"].replace("drawer-1.0", "chief.1"),
    }
    return api


def headers(api, by):
    if by == "not bearer":
        return {"Authorization": f"Basic {api.keys['chief']}"}
    return api.headers(by)


def verdict(by, allowed):
    return "in" if by in allowed else 403 if by in ANY_KEY else 401


def test_the_tables_name_every_route_and_command():
    endpoints = all_endpoints()
    assert {f"{e.method} {e.path}" for e in endpoints if isinstance(e, Endpoint)} == ROUTES.keys()
    assert {e.path for e in endpoints if not isinstance(e, Endpoint)} == NEED_NO_KEY
    assert {type_of(each) for each in HANDLERS} == COMMANDS.keys() | IN_A_WORLD.keys()


@pytest.mark.parametrize("accept", ["application/json", "text/event-stream"])
def test_each_route_lets_in_its_own_roles_alone(api, accept):
    found, wanted = {}, {}
    for route, allowed in ROUTES.items():
        method, path = route.format(team=1, problem=1, desk="drawer-1", job="none").split()
        for by in [*ANYONE, *BAD_KEYS]:
            with api.http.stream(
                method, path, headers=headers(api, by) | {"Accept": accept}
            ) as reply:
                status = reply.status_code
            found[route, by] = "in" if status in (200, 400, 404, NO_WORKER) else status
            wanted[route, by] = verdict(by, allowed)
    assert found == wanted


def test_live_standings_are_for_anyone_but_a_bad_key(new_api):
    api = new_api(hall=Hall(standings="live"))
    api.keys["bad"] = "x"
    assert [api.get("/standings", by).status_code for by in (None, "drawer-1", "bad")] == [
        200,
        200,
        401,
    ]


@pytest.mark.parametrize("path", ["/commands", "/batches"])
@pytest.mark.parametrize("query", ["", "?preview=true"])
def test_each_command_is_taken_from_its_own_roles_alone(api, path, query):
    found, wanted = {}, {}
    for name, (allowed, fields) in COMMANDS.items():
        for by in [*ROLES, *LEAD, "chief", None, "replaced"]:
            command = body(name, **fields)
            sent = command if path == "/commands" else {"commands": [command]}
            reply = api.http.post(path + query, json=sent, headers=headers(api, by))
            found[name, by] = "in" if reply.status_code in (200, 409) else reply.status_code
            wanted[name, by] = verdict(by, allowed | CHIEF)
    assert found == wanted
    records = [json.loads(line) for line in api.get("/events", after=3).content.splitlines()]
    recorded = {(record["command"]["type"], record["by"]) for record in records}
    assert recorded == {pair for pair, result in wanted.items() if result == "in" and not query}


def test_a_worlds_commands_and_a_teams_picture_are_for_their_own_roles(new_api):
    api = new_api(game="water-2018", desks=Desks(drawers=2))
    for name, (allowed, fields) in IN_A_WORLD.items():
        let_in = {by for by in ROLES | CHIEF if api.send(name, by, **fields).status_code == 409}
        assert let_in == allowed | CHIEF
    shown = {by for by in api.keys if api.get("/teams/1/world", by).status_code == 200}
    assert shown == {"drawer-1", "chief"}
