from datetime import UTC, datetime, timedelta

import pytest
from prometheus_client.parser import text_string_to_metric_families

from contest.store.jobs import job_queue
from tests.support.threaded import threaded_server
from tests.support.topologies import Node


def scrape(api, by="prometheus"):
    reply = api.http.get(f"{api.url}/metrics", headers=api.headers(by))
    assert reply.status_code == 200
    families = text_string_to_metric_families(reply.text)
    return {(s.name, *s.labels.values()): s.value for family in families for s in family.samples}


@pytest.fixture
def local(redis_url, tmp_path):
    no_jobs = f"unix://{tmp_path}/none"
    with threaded_server(redis_url, metrics_key="open-sesame", jobs_url=no_jobs) as server:
        yield server


def test_the_operator_sees_outcomes_append_time_lag_and_subscribers(api, local):
    mine = local.api(api.id, api.keys | {"prometheus": "open-sesame"})
    local.subscribe(mine, "/clock")
    mine.do("pause_clock")
    mine.send("pause_clock")
    mine.send("pause_clock", preview=True)
    mine.send("pause_clock", "drawer-1")
    api.do("resume_clock")
    mine.get("/clock")
    expected = {
        ("contest_commands_total", "ok"): 1,
        ("contest_commands_total", "wrong_phase"): 1,
        ("contest_errors_total", "forbidden"): 1,
        ("contest_append_seconds_count",): 2,
        ("contest_projection_lag_seconds_count",): 1,
        ("contest_subscribers", "no"): 1,
        ("contest_subscribers", "yes"): 0,
        ("contest_open_contests",): 1,
    }
    figures = scrape(mine)
    assert figures.items() >= expected.items()
    assert ("contest_job_age_seconds",) not in figures  # Its Redis is down: a gap, not a zero.


def test_the_operator_sees_how_long_the_next_job_has_waited(redis_url, tmp_path):
    with (
        Node(tmp_path) as jobs,
        threaded_server(redis_url, metrics_key="k", jobs_url=jobs.url) as server,
    ):
        api, queue = server.api("none", {"prometheus": "k"}), job_queue(jobs.url)
        assert scrape(api)["contest_job_age_seconds",] == 0
        with queue.connection:
            job = queue.enqueue("time.time")
            job.enqueued_at = datetime.now(UTC) - timedelta(hours=1)
            job.save()
        assert 3600 <= scrape(api)["contest_job_age_seconds",] < 3700


def test_without_the_key_play_changes_nothing_there(local):
    api = local.new_api()
    before = scrape(api, None)
    api.do("check_answer", team=1, problem=1, correct=True)
    assert scrape(api, None) == before != {}


def test_no_other_key_will_do_and_with_none_set_no_key_does(api, local):
    for each in (api, local.api(api.id, api.keys)):
        for key in (api.keys["chief"].encode(), b"None", "é".encode(), b""):
            headers = {"Authorization": (b"Bearer " + key).strip()}
            assert each.http.get(f"{each.url}/metrics", headers=headers).status_code == 401
