import pytest

from contest.events.setup import Hall
from tests.support.finish import award, finalise
from tests.support.processes import Api, web_server

NOTHING = {"phase": "final", "top": None, "table": False, "places": []}


def step(api, top, by="chief", **more):
    return api.http.post("/reveal", json={"top": top, **more}, headers=api.headers(by))


def teams(view):
    return [place["team"] for place in view["places"]]


@pytest.fixture
def final(api):
    award(api, 10, 30, 20)
    finalise(api)
    return api


@pytest.mark.parametrize("hall", [Hall(), Hall(standings="live", freeze_ms=60_000)])
def test_finalising_shows_the_hall_nothing_until_the_chief_steps(new_api, hall):
    api = new_api(hall=hall)
    api.do("start_clock")
    award(api, 10, 30, 20)
    finalise(api)
    assert api.get("/hall", by=None).json()["standings"] is None
    assert api.get("/reveal", by=None).json() == NOTHING
    step(api, 2)
    public = api.get("/reveal", by=None)
    assert teams(public.json()) == [1]
    assert "Team 2" not in public.text + api.get("/hall", by=None).text


def test_only_the_chief_steps_it(final):
    assert [step(final, 0, by).status_code for by in (None, "drawer-1")] == [401, 403]
    assert final.get("/reveal").json() == NOTHING


def test_it_waits_for_the_contest_to_be_final(api):
    reply = step(api, 0)
    assert (reply.status_code, reply.json()["code"]) == (409, "wrong_phase")
    assert api.get("/reveal", by=None).json() == NOTHING | {"phase": "running"}


@pytest.mark.parametrize(
    "body",
    [b"", b"{}", b'{"top": -1}', b'{"top": 1, "table": true}', b'{"tpo": 1}', b"[" * 50_000],
    ids=lambda body: body[:30].decode(),
)
def test_a_malformed_position_reveals_nothing(final, body):
    reply = final.http.post("/reveal", content=body, headers=final.headers("chief"))
    assert (reply.status_code, reply.json()["code"]) == (400, "malformed")
    assert final.get("/reveal").json() == NOTHING


def test_a_step_can_be_taken_back_and_is_not_in_the_log(final):
    seq = final.get("/standings").json()["seq"]
    assert teams(step(final, 0).json()) == [2, 3, 1]
    assert teams(step(final, 1).json()) == [3, 1]
    assert step(final, None).json() == NOTHING
    assert final.get("/standings").json()["seq"] == seq


def test_reopening_hides_the_places_and_new_results_start_afresh(final):
    step(final, 0)
    with final.follow("/reveal", by=None) as stream:
        assert teams(next(stream)[1]) == [2, 3, 1]
        final.do("reopen")
        assert next(stream)[1] == NOTHING | {"phase": "closed"}
    final.do("finalise")
    assert final.get("/reveal", by=None).json() == NOTHING


def test_a_projector_on_another_web_process_follows_each_step(final, redis_url, tmp_path):
    step(final, 2)
    with web_server(redis_url, tmp_path / "web.log") as process:
        other = Api(process.url, final.id, final.keys)
        with other.http, other.follow("/reveal", by=None) as stream:
            assert teams(next(stream)[1]) == [1]
            step(final, 1)
            assert teams(next(stream)[1]) == [3, 1]


def test_an_unknown_category_or_room_reveals_nothing(final):
    replies = [step(final, 0, category="x"), step(final, 0, room="x")]
    assert [reply.json()["code"] for reply in replies] == ["unknown_category", "unknown_room"]
    assert final.get("/reveal").json() == NOTHING


def test_the_controls_list_categories_in_the_languages_order(new_api):
    names = ["6.", "10.", "Česká Lípa", "Hradec", "Cheb"]
    api = new_api(teams=5)
    for team, category in enumerate(reversed(names), 1):
        api.do("edit_team", team=team, category=category)
    assert api.get("/reveal/controls?lang=cs").json()["categories"] == names


def test_the_real_prize_giving_starts_afresh_after_a_practised_one(new_api):
    api = new_api(hall=Hall(standings="live", freeze_ms=60_000, until="reveal"))
    api.do("start_practice")
    api.do("start_clock")
    finalise(api)
    assert teams(step(api, 0, table=True).json()) == [1, 2, 3]
    api.do("end_practice")
    assert api.get("/hall", by=None).json()["reveal"] is None
    api.do("start_clock")
    finalise(api)
    assert api.get("/reveal", by=None).json() == NOTHING
    assert api.get("/reveal/controls").json()["public"] is False


def test_every_view_gives_each_team_the_same_places(new_api):
    api = new_api(teams=6, hall=Hall(standings="live"))
    for team, category in enumerate("ABABAB", 1):
        api.do("edit_team", team=team, category=category, guest=team == 2)
    api.do("start_clock")
    award(api, 50, 90, 30, 30, 30, 70)
    api.do("disqualify", team=6, reason="A phone")
    finalise(api)
    views = [api.get(path).json()["standings"] for path in ("/standings", "/console", "/hall")]
    views.append(step(api, 0, table=True).json()["places"])
    unranked = (None, None)
    expected = {1: (1, 1), 2: unranked, 3: (2, 2), 4: (2, 1), 5: (2, 2), 6: unranked}
    for rows in views:
        assert {row["team"]: (row["rank"], row.get("category_rank")) for row in rows} == expected
    called = [step(api, 0, category=name).json()["places"] for name in "AB"]
    assert [{p["team"]: p["rank"] for p in each} for each in called] == [{1: 1, 3: 2, 5: 2}, {4: 1}]
