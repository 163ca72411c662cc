import pytest

from contest.errors import BadInputError
from contest.store.demo import create_demo
from contest.store.log import redis_key
from tests.support.finish import play_row
from tests.support.hall import sample_setup
from tests.support.processes import Api, create_contest, on_store


def listed(api, contest_id):
    contests = api.http.get(f"{api.url}/api/contests").json()["contests"]
    return next(contest for contest in contests if contest["id"] == contest_id)


def test_the_list_gives_no_key_of_a_real_contest(api):
    assert listed(api, api.id).keys() == {"id", "title", "created", "hall"}


def test_the_list_gives_a_demos_working_keys(api, redis_url, contest_id):
    on_store(redis_url, lambda store: create_demo(store, sample_setup(contest_id)))
    demo = Api(api.url, contest_id, listed(api, contest_id)["keys"])
    with demo.http:
        assert demo.get("/setup", by="drawer-1").json()["desk"] == "drawer-1"


def test_a_real_contest_cannot_become_a_demo(api, redis_url):
    with pytest.raises(BadInputError, match="already exists"):
        on_store(redis_url, lambda store: create_demo(store, sample_setup(api.id)))
    assert "keys" not in listed(api, api.id)


def test_a_real_contest_does_not_inherit_a_deleted_demos_mark(api, redis_url, contest_id):
    on_store(redis_url, lambda store: create_demo(store, sample_setup(contest_id)))
    on_store(redis_url, lambda store: store.redis.delete(redis_key(contest_id, "events")))
    create_contest(redis_url, sample_setup(contest_id))
    assert "keys" not in listed(api, contest_id)


@pytest.mark.parametrize("path", ["/console", "/plots", "/desks/drawer-1/link"])
def test_the_consoles_routes_are_the_chiefs_alone(api, path):
    statuses = [api.get(path, by=by).status_code for by in (None, "drawer-1", "chief")]
    assert statuses == [401, 403, 200]


def test_a_link_holds_the_current_key_and_the_chosen_address(api):
    path, address = "/desks/drawer-1/link", "http://192.168.1.5:8000"
    url = api.get(path, address=f"{address}/").json()["url"]
    assert url == f"{address}/c/{api.id}/desk#{api.keys['drawer-1']}"
    api.do("replace_key", desk="drawer-1")
    api.keys["drawer-1"] = api.get(path).json()["url"].partition("#")[2]
    assert api.get("/setup", by="drawer-1").status_code == 200


@pytest.mark.parametrize("address", ["javascript:x", "http://a b", "http://a\n", "http://a/#", ""])
def test_a_link_is_not_made_for_what_is_no_address(api, address):
    assert api.get("/desks/drawer-1/link", address=address).status_code == 400


def test_the_plots_keep_up_with_play(api):
    assert api.get("/plots").json()["problems"][0]["solved"] == 0
    seq = play_row(api, 3, 1)
    plots = api.get("/plots").json()
    assert (plots["seq"], plots["problems"][0]["solved"]) == (seq, 1)
    assert (plots["lines"][0]["team"], plots["lines"][0]["scores"][-1]) == (3, 16)


def test_the_consoles_stream_says_when_the_roster_has_changed(api):
    with api.follow("/console") as stream:
        roster = next(stream)[1]["roster"]
        seq = play_row(api, 1, 1)
        assert next(view for _, view in stream if view["seq"] == seq)["roster"] == roster
        seq = api.do("correct_answer", problem=1, answer="7")
        assert next(view for _, view in stream if view["seq"] == seq)["roster"] != roster
