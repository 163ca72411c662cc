"""Faults that stop nothing at once, and so must each raise an alarm."""

import pytest
import redis

from contest.cli import run
from contest.hosting.embedded import EmbeddedRedis
from contest.store.keys import Key, redis_key
from contest.store.schedule import Job, expect, note_success
from tests.support.processes import on_store, wait_until
from tests.support.senders import one_point, post
from tests.support.serving import alarms
from tests.support.threaded import threaded_server
from workers import maintenance


def health(api):
    return api.get("/alarms").json()


def overdue(api):
    return {kind for kind in alarms(api) if kind.endswith("_overdue")}


@pytest.fixture
def note(api, redis_url):
    """Makes the worker's notes on both jobs, as if some seconds ago."""

    def write(what, ago_s):
        async def act(store):
            now = await store.log_time_ms(api.id)

            async def back_then(_):
                return now - ago_s * 1000

            store.log_time_ms = back_then
            head = await store.log(api.id).head()
            for job in Job:
                await what(store, api.id, job, 30 if what is expect else head)

        on_store(redis_url, act)

    return write


def test_jobs_that_stop_raise_an_alarm_by_their_age_until_they_go_well_again(api, note):
    assert (health(api)["backup"], overdue(api)) == (None, set())
    note(expect, ago_s=600)
    assert health(api)["backup"] == {"age_ms": None, "seq": None}
    assert "no good backup for 10 minutes" in alarms(api)["backup_overdue"]
    note(note_success, ago_s=240)
    assert overdue(api) == {"backup_overdue", "verification_overdue"}
    assert 240_000 <= health(api)["verification"]["age_ms"] < 300_000
    note(note_success, ago_s=0)
    assert (health(api)["backup"]["seq"], overdue(api)) == (2, set())


def test_old_jobs_raise_no_alarm_once_they_have_covered_the_final_results(api, note):
    note(expect, ago_s=90_000)
    note(note_success, ago_s=80_000)
    for command in ("end_play", "close_desk", "finalise"):
        api.do(command)
    assert len(overdue(api)) == 2
    note(note_success, ago_s=80_000)
    assert overdue(api) == set()


@pytest.mark.parametrize("seq", [1, 3, 5], ids=["first", "middle", "last"])
def test_a_deleted_record_is_named(api, redis_url, monkeypatch, capsys, seq):
    for _ in range(3):
        post(api, one_point())
    with redis.Redis.from_url(redis_url) as client:
        client.xdel(redis_key(api.id, Key.EVENTS), f"{seq}-0")
    monkeypatch.setenv("CONTEST_REDIS_URL", redis_url)
    assert run(["audit", api.id]) == 1
    assert f"faulty at seq {seq}: the record has been deleted" in capsys.readouterr().err
    maintenance.verify(api.id)
    assert f"faulty at seq {seq}" in alarms(api)["log_broken"]


def test_a_log_with_a_deleted_record_is_not_backed_up_as_far_as_the_gap(
    api, redis_url, monkeypatch, tmp_path
):
    post(api, one_point())
    with redis.Redis.from_url(redis_url) as client:
        client.xdel(redis_key(api.id, Key.EVENTS), "2-0")
    monkeypatch.setenv("CONTEST_REDIS_URL", redis_url)
    monkeypatch.setenv("CONTEST_BACKUPS", str(tmp_path / "stick"))
    maintenance.back_up(api.id)
    assert "backup_failed" in alarms(api)
    assert run(["backup", api.id]) == run(["delete", api.id, "--yes"]) == 1
    assert not list(tmp_path.glob("stick/*.gz"))


def test_a_flushed_redis_raises_an_alarm_and_fails_the_health_check_until_a_restore(tmp_path):
    with EmbeddedRedis(tmp_path) as embedded, threaded_server(embedded.url) as server:
        api = server.new_api()
        lines = api.get("/events").content.splitlines()
        secret = on_store(embedded.url, lambda store: store.secret(api.id))

        def status():
            return api.http.get(f"{api.url}/healthz").status_code

        on_store(embedded.url, lambda store: store.redis.flushall())
        assert (post(api, one_point()).status_code, status()) == (503, 503)
        assert "contest restore" in alarms(api)["log_gone"]
        on_store(embedded.url, lambda store: store.load(api.id, lines, secret))
        wait_until(lambda: post(api, one_point()).status_code == 200)
        assert (status(), "log_gone" in alarms(api)) == (200, False)
        on_store(embedded.url, lambda store: store.delete(api.id))
        assert status() == 200


def test_a_missing_data_folder_raises_an_alarm_and_fails_the_health_check(redis_url, tmp_path):
    with threaded_server(redis_url, data_folder=tmp_path) as server:
        api = server.new_api()
        assert str(tmp_path) in alarms(api)["data_folder_gone"]
        assert api.http.get(f"{api.url}/healthz").status_code == 503
        (tmp_path / "redis/appendonlydir").mkdir(parents=True)
        assert "data_folder_gone" not in alarms(api)
