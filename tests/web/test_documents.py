import io
import subprocess
import sys
import time
from contextlib import closing, contextmanager
from zipfile import ZipFile

import pytest

from contest.cli import run
from contest.hosting.embedded import EmbeddedRedis
from contest.store.jobs import job_queue
from contest.store.printed import printed_teams
from tests.support import pdf
from tests.support.finish import award
from tests.support.hall import sample_setup
from tests.support.processes import (
    Api,
    create_contest,
    environment,
    on_store,
    wait_until,
    web_server,
)
from workers.documents import make


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """A web process and a worker that share nothing but the log's Redis and the jobs' own."""
    folder = tmp_path_factory.mktemp("documents")
    with EmbeddedRedis(folder / "log") as log, EmbeddedRedis(folder / "jobs") as jobs:
        variables = {"CONTEST_REDIS_URL": log.url, "CONTEST_JOBS_URL": jobs.url}
        with (
            web_server(log.url, folder / "web.log", CONTEST_JOBS_URL=jobs.url) as web,
            worker(folder, CONTEST_DATA=folder / "elsewhere", **variables),
        ):
            web.variables = variables
            yield web


@contextmanager
def worker(folder, **variables):
    with (folder / "worker.log").open("wb") as log:
        command = [sys.executable, "-m", "workers"]
        process = subprocess.Popen(command, env=environment(**variables), stderr=log, cwd=folder)
    try:
        yield
    finally:
        process.terminate()
        process.wait(30)


@pytest.fixture
def staffed(site, contest_id):
    url = site.variables["CONTEST_REDIS_URL"]
    api = Api(site.url, contest_id, create_contest(url, sample_setup(contest_id), {1: "Šárka"}))
    with closing(api.http):
        yield api


def order(api, by="chief", **fields):
    return api.http.post("/documents", json=fields, headers=api.headers(by))


def finished(api, **fields):
    path = f"/documents/{order(api, **fields).json()['job']}"
    wait_until(lambda: api.get(path).json()["state"] in ("done", "failed"))
    return api.get(path).json(), api.get(f"{path}/file")


def test_the_pack_is_followed_and_downloaded_with_cards_that_point_to_this_server(staffed):
    status, file = finished(staffed, kind="pack", pages=["desks", "rules"], lang="cs")
    assert (status["done"], status["total"], status["has_worker"]) == (2, 2, True)
    assert "loopback" in status["warnings"][0]
    assert status["warning_details"] == [{"kind": "loopback_address", "subject": staffed.url}]
    assert file.headers["content-disposition"] == f'attachment; filename="{staffed.id}-pack.zip"'
    with ZipFile(io.BytesIO(file.content)) as pack:
        link = f"{staffed.url}/c/{staffed.id}/chief#{staffed.keys['chief']}"
        assert pdf.qr_codes(pack.read("desks.pdf"))[0] == [link]
        assert "Pravidla" in pdf.text(pack.read("rules.pdf"))


def test_a_pack_notes_the_teams_that_it_was_made_for(site, staffed):
    finished(staffed, kind="pack", pages=["cards"], teams=[2])
    url = site.variables["CONTEST_REDIS_URL"]
    assert on_store(url, lambda store: printed_teams(store, staffed.id)) == {2}


def test_each_kind_of_document_is_made_from_the_log(staffed):
    award(staffed, 5, 77)
    assert b"1,2,Team 2,77," in finished(staffed, kind="results", format="csv")[1].content
    assert "Problem statistics" in finished(staffed, kind="statistics", format="html")[1].text
    assert "Šárka" in pdf.text(finished(staffed, kind="take-home", teams=[1])[1].content)
    listed = staffed.get("/documents").json()["documents"]
    assert [each["kind"] for each in listed] == ["take-home", "statistics", "results"]


def test_erasing_names_takes_finished_diplomas_with_it(staffed, site, monkeypatch, tmp_path):
    status, file = finished(staffed, kind="diplomas")
    assert "Šárka" in pdf.text(file.content)
    for name, value in {**site.variables, "CONTEST_DATA": str(tmp_path)}.items():
        monkeypatch.setenv(name, value)
    assert run(["erase-names", staffed.id]) == 0
    assert staffed.get(f"/documents/{status['job']}/file").status_code == 404
    assert "Šárka" not in pdf.text(finished(staffed, kind="diplomas")[1].content)


def test_a_document_that_cannot_be_made_says_why(staffed):
    staffed.do("disqualify", team=1, reason="A calculator")
    status, file = finished(staffed, kind="diplomas", teams=[1])
    assert (status["state"], file.status_code) == ("failed", 409)
    assert "No team gets a diploma" in status["message"]
    assert status["code"] == "no_diplomas"


def test_a_document_says_when_it_was_made_and_is_outdated_once_what_it_shows_changes(staffed):
    def outdated():
        listed = staffed.get("/documents").json()["documents"]
        return [each["kind"] for each in listed if each["outdated"]]

    before_ms = time.time() * 1000
    results, _ = finished(staffed, kind="results", format="csv")
    finished(staffed, kind="pack", pages=["rules"])
    assert before_ms <= results["made_at"] <= time.time() * 1000
    assert (results["seq"], outdated()) == (1, [])
    award(staffed, 5)
    assert outdated() == ["results"]
    staffed.do("start_practice")
    assert outdated() == ["results"]
    staffed.do("edit_team", team=1, name="Renamed")
    assert outdated() == ["pack", "results"]


def test_diplomas_are_outdated_by_a_pupils_corrected_name(staffed, site):
    status, _ = finished(staffed, kind="diplomas", teams=[1])
    staffed.do("extend_clock", seconds=60)
    assert not staffed.get(f"/documents/{status['job']}").json()["outdated"]
    assert status["order"]["teams"] == [1]
    url = site.variables["CONTEST_REDIS_URL"]
    on_store(url, lambda store: store.set_members(staffed.id, {1: "Šárka Nová"}))
    assert staffed.get(f"/documents/{status['job']}").json()["outdated"]


def test_a_lost_job_is_reported_and_one_run_twice_makes_one_document(api, redis_url, monkeypatch):
    job = order(api, kind="results", format="csv").json()["job"]
    assert api.get(f"/documents/{job}/file").json()["code"] == "not_ready"
    queue = job_queue(redis_url)
    with queue.connection:
        queue.fetch_job(job).delete()
    assert "worker stopped" in api.get(f"/documents/{job}").json()["message"]
    monkeypatch.setenv("CONTEST_REDIS_URL", redis_url)
    make(api.id, job)
    first = api.get(f"/documents/{job}/file").content
    award(api, 5)
    make(api.id, job)
    assert api.get(f"/documents/{job}/file").content == first


def test_documents_are_for_their_own_contests_chief(api, new_api):
    job = order(api, kind="pack").json()["job"]
    assert [order(api, by, kind="pack").status_code for by in ("drawer-1", None)] == [403, 401]
    assert api.get(f"/documents/{job}/file", "drawer-1").status_code == 403
    assert new_api().get(f"/documents/{job}").json()["code"] == "unknown_document"


@pytest.mark.parametrize(
    "fields",
    [
        {"kind": "poster"},
        {"lang": "de"},
        {"teams": [99]},
        {"address": "javascript:x"},
        {"tpo": 3},
        {"rooms": ["M9"]},
    ],
)
def test_a_bad_order_is_refused_at_once(api, fields):
    assert order(api, **{"kind": "pack"} | fields).status_code == 400
    assert api.get("/documents").json()["documents"] == []
