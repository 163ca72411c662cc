"""Two contests differ only in hidden play. Someone with no key cannot tell them apart."""

import random
import re

import pytest
from msgspec.structs import replace

from contest.events.setup import Hall, Rules
from contest.files.samples import sample_setup
from contest.web.endpoint import Endpoint
from contest.web.request import Who
from contest.web.routes import all_endpoints
from tests.support.finish import award, finalise

TICKING = re.compile(r'"(time|remaining_ms|elapsed_ms)":\d+')
KEYLESS = [
    endpoint.path
    for endpoint in all_endpoints()
    if isinstance(endpoint, Endpoint) and endpoint.method == "GET" and endpoint.who is Who.ANYONE
]
HALLS = {
    "hidden": Hall(),
    "frozen until final": Hall(standings="live", freeze_ms=600_000),
    "frozen until the reveal": Hall(standings="live", freeze_ms=600_000, until="reveal"),
}
WHY = {"reason": "A test"}
ROOMS = [{}, {}, {"room": "M1"}, {"room": "M2"}]
# The contests differ in teams 1 and 2. They lead the category A, and sit in the room M1.
POSITIONS = [
    *({"top": top} for top in (None, 2, 3, 6, 1, 0)),
    *({"top": top, "category": "A"} for top in (2, 1)),
    {"top": 0, "table": True, "category": "B"},
    {"top": 0, "table": True, "room": "M2"},
    {"top": 0, "table": True},
]


def two_rooms(contest_id, hall):
    setup = sample_setup(contest_id, teams=6, problems=8, rooms=2)
    teams = tuple(
        replace(team, category=name) for team, name in zip(setup.teams, "AABBAB", strict=True)
    )
    return replace(setup, teams=teams, hall=hall, rules=Rules(duration_ms=900_000))


def seen_without_a_key(api):
    replies = {path: api.get(path, by=None) for path in KEYLESS}
    replies["/clock?room"] = api.get("/clock?room=M1", by=None)
    return {path: (r.status_code, TICKING.sub("", r.text)) for path, r in replies.items()}


def shows_the_leaders(position):
    is_theirs = position.get("category") != "B" and position.get("room") != "M2"
    return is_theirs and position["top"] is not None and position["top"] < 2


def next_step(dice, phase):
    """Mostly one that leads on to the prize-giving, and otherwise any at all."""
    onward = {"last_call": "close_desk", "closed": "finalise", "final": "reveal"}
    others = "pause_clock resume_clock extend_clock end_play reopen reopen rename_team play play"
    name = onward.get(phase, "end_play") if dice.random() < 0.55 else dice.choice(others.split())
    fields = {
        "reveal": dice.choice(POSITIONS),
        "finalise": WHY,
        "reopen": WHY,
        "rename_team": {"team": dice.randint(1, 6), "name": f"Renamed {dice.random()}"},
        "extend_clock": {"seconds": dice.choice([-200, 300, 3000]), **dice.choice(ROOMS)},
    }
    return name, fields.get(name, dice.choice(ROOMS))


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("hall", HALLS.values(), ids=HALLS)
def test_only_what_is_published_tells_them_apart(new_api, contest_id, hall, seed):
    dice = random.Random(seed)
    twins = [new_api(two_rooms(f"{contest_id}-{name}", hall)) for name in "ab"]

    def play_unseen():
        for winner, api in enumerate(twins, 1):
            api.send("adjust_score", team=winner, points=100, **WHY)
        if hall.freeze_ms:  # Not even the number of records may show.
            twins[0].send("ask_for_working", team=1, problem=1)

    for api in twins:
        api.do("start_clock")
        award(api, 50, 50, 30, 20, 20, 10)
        api.do("extend_clock", seconds=-400, room="M2")
    play_unseen()
    phase, position, verdicts = "running", {"top": None}, set()
    for _ in range(30):
        name, fields = next_step(dice, phase)
        if name == "play":
            play_unseen()
        for api in twins if name != "play" else ():
            if name == "reveal":
                api.http.post("/reveal", json=fields, headers=api.headers("chief"))
            else:
                api.send(name, **fields)
        phase = twins[0].get("/clock").json()["phase"]
        position = {"top": None} if phase != "final" else fields if name == "reveal" else position
        is_open = phase == "final" and hall.standings == "live" and hall.until == "final"
        is_published = is_open or shows_the_leaders(position)
        one, other = map(seen_without_a_key, twins)
        assert (one != other) == is_published, (name, fields, one, other)
        verdicts.add((phase, is_published))
    assert {("final", True), ("closed", False)} <= verdicts
    listing = twins[0].http.get(f"{twins[0].url}/api/contests").json()["contests"]
    one, other = (each | {"id": "", "created": 0} for each in listing if contest_id in each["id"])
    assert one == other


@pytest.mark.parametrize("freeze_ms", [0, 600_000])
def test_standings_that_were_live_to_the_end_wait_for_the_reveal_too(new_api, freeze_ms):
    api = new_api(hall=Hall(standings="live", freeze_ms=freeze_ms, until="reveal"))
    api.do("start_clock")
    api.do("end_play")
    api.send("thaw")
    award(api, 10, 30, 20)
    api.do("close_desk")
    api.do("finalise", **WHY)
    assert api.get("/standings", by=None).json()["standings"] == []


def test_a_follower_gets_the_standings_with_the_whole_table_and_loses_them_again(new_api):
    api = new_api(hall=HALLS["frozen until the reveal"])
    api.do("start_clock")
    api.do("extend_clock", seconds=-5000)
    award(api, 10, 30, 20)
    finalise(api)
    with api.follow("/standings", by=None) as stream:
        best = [next(stream)[1]["standings"][0]["score"]]
        for position in ({"top": 0, "table": True}, {"top": None}):
            api.http.post("/reveal", json=position, headers=api.headers("chief"))
            best.append(next(stream)[1]["standings"][0]["score"])
    assert best == [0, 30, 0]
