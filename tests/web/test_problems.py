import hashlib

import pytest
from msgspec.structs import replace

from contest.events.setup import Desks
from tests.support import costly
from tests.support.hall import sample_setup
from tests.support.processes import on_store
from tests.support.statements import with_pdfs, with_texts


@pytest.fixture
def api(new_api, redis_url, contest_id):
    setup = sample_setup(contest_id, desks=Desks(checkers=2), rooms=["M1", "M2"])
    setup, files = with_pdfs(with_texts(setup))
    api = new_api(setup)
    for content in files.values():
        on_store(redis_url, lambda store, content=content: store.files(api.id).put(content))
    return api


def test_a_key_gets_the_problems_that_it_checks_with_each_alternative(api):
    def numbers(by):
        return [each["problem"] for each in api.get("/problems", by).json()["problems"]]

    assert [numbers(by) for by in ("checker-4", "drawer-1")] == [[2, 4, 6, 8, 10, 12], []]
    assert numbers("chief") == list(range(1, 13))
    fraction, decimal = api.get("/problems", "checker-1").json()["problems"][0]["answers"]
    assert (fraction[0]["text"], fraction[0]["parts"][0]["kind"]) == ("3/4", "fraction")
    assert decimal == [{"kind": "prose", "text": "0,75"}]


@pytest.mark.parametrize("kind", ["statement", "solution"])
def test_a_page_reaches_only_the_chief_and_its_checkers(api, kind):
    def admitted():
        return {by for by in api.keys if api.get(f"/problems/1/{kind}", by).status_code == 200}

    assert admitted() == {"chief", "checker-1", "checker-3"}
    page = api.get(f"/problems/1/{kind}", "checker-1")
    assert (page.headers["content-type"], page.text[:4]) == ("image/svg+xml", "<svg")
    assert page.content != api.get(f"/problems/3/{kind}", "checker-1").content
    cached = api.headers("checker-1") | {"If-None-Match": page.headers["etag"]}
    assert api.http.get(f"/problems/1/{kind}", headers=cached).status_code == 304
    api.do("move_problems", problems=[1], desk="checker-2")
    assert admitted() == {"chief", "checker-2", "checker-3"}
    assert api.http.get(f"/problems/1/{kind}", headers=cached).status_code == 403


def test_a_page_that_does_not_exist_is_not_found(api, new_api):
    assert api.get("/problems/13/solution").json()["code"] == "unknown_problem"
    assert new_api().get("/problems/1/solution").json()["code"] == "no_such_page"


def test_a_stored_page_that_would_cost_too_much_is_not_shown(new_api, redis_url, contest_id):
    content = costly.pdf_of_a_picture(6400)
    api = new_api(replace(sample_setup(contest_id), statements=hashlib.sha256(content).hexdigest()))
    on_store(redis_url, lambda store: store.files(api.id).put(content))
    reply = api.get("/problems/1/statement")
    assert (reply.status_code, "40 million pixels" in reply.text) == (404, True)


def test_a_leads_link_opens_the_leads_page(api):
    link = api.get("/desks/lead-2/link").json()["url"]
    assert link == f"{api.url}/c/{api.id}/desk#{api.keys['lead-2']}"
