"""What a running server does when Redis changes under it."""

import pytest

from contest.referee.folding import load
from contest.store.credentials import current_keys
from contest.store.log import FIELD, redis_key
from contest.web import service
from tests.support.hall import sample_setup
from tests.support.processes import create_contest, on_store, wait_until
from tests.support.senders import deliver, one_point, post
from tests.support.threaded import read_to_the_end, threaded_server
from tests.support.topologies import Node


@pytest.fixture
def redis(tmp_path):
    with Node(tmp_path) as node:
        yield node


@pytest.fixture
def local(redis):
    with threaded_server(redis.url) as server:
        yield server


def restore(redis, api, lines, *, same_keys):
    async def act(store):
        secret = await store.secret(api.id) if same_keys else None
        await store.redis.flushall()
        await store.load(api.id, lines, secret)
        return current_keys(await store.secret(api.id), await load(store.log(api.id), api.id))

    return on_store(redis.url, act)


def test_a_contest_made_after_the_server_started_is_found(redis, local):
    api = local.api("later", {})
    assert api.get("/clock", None).status_code == 404
    create_contest(redis.url, sample_setup("later"))
    assert api.get("/clock", None).json()["phase"] == "ready"


def test_the_first_command_after_redis_restarts_goes_through(redis, local):
    api = local.new_api()
    redis.kill()
    assert api.http.get(f"{api.url}/healthz").status_code == 503
    failed = post(api, one_point())
    assert (failed.status_code, failed.headers["retry-after"]) == (503, "1")
    assert str(redis.port) not in failed.text
    redis.start()
    assert post(api, one_point()).json()["seq"] == 3
    redis.kill()  # This time no request finds out that the connections are dead.
    redis.start()
    assert post(api, one_point()).json()["seq"] == 4


def test_a_vanished_log_is_503_so_that_desks_keep_their_entries(redis, local):
    api, command = local.new_api(), one_point()
    lines, secret = api.get("/events").content.splitlines(), local.service.contests[api.id].secret
    redis.client.flushall()
    assert post(api, command).status_code == api.get("/clock").status_code == 503
    on_store(redis.url, lambda store: store.load(api.id, lines, secret))
    assert deliver(api, command) == 3


def test_a_restore_with_another_secret_voids_the_old_keys_at_once(redis, local):
    old = local.new_api()
    lines = old.get("/events").content.splitlines()
    stream, _ = local.subscribe(old, "/standings", "chief", Connection="close")
    restore(redis, old, lines, same_keys=False)
    assert post(old, one_point()).status_code in (401, 503)
    assert post(old, one_point()).status_code == 401
    wait_until(lambda: local.service.keyed_streams.taken == 0, 20)
    assert read_to_the_end(stream).endswith(b"0\r\n\r\n")
    new = local.api(old.id, restore(redis, old, lines, same_keys=False))
    assert post(new, one_point()).json() == {"ok": True, "seq": 3}


def test_a_fold_ahead_of_the_log_is_rebuilt_and_only_shared_cursors_resume(redis, local):
    api = local.new_api()
    backup, lost = api.get("/events").content.splitlines(), one_point()
    deliver(api, lost)
    api.do("add_team", team=9, name="Only in the lost history")
    with api.follow("/events") as log, api.follow("/teams/9") as team:
        cursors = [next(log)[0] for _ in range(4)]
        next(team)
        restore(redis, api, backup, same_keys=True)
        wait_until(lambda: api.send("pause_clock", id="pause").status_code == 200)
        assert list(log) == list(team) == []
    assert deliver(api, lost) == 4
    with api.follow("/events", **{"Last-Event-ID": cursors[1]}) as log:
        assert next(log)[1]["command"]["id"] == "pause"
    reply = api.http.get("/events", headers=api.headers("chief") | {"Last-Event-ID": cursors[2]})
    assert reply.json()["code"] == "unknown_cursor"


def test_streams_end_when_the_log_stays_silent(redis, local, monkeypatch):
    monkeypatch.setattr(service, "SILENCE_S", 0.1)
    with local.new_api().follow("/standings") as stream:
        next(stream)
        redis.kill()
        wait_until(lambda: local.service.keyed_streams.taken == 0, 20)
        assert list(stream) == []


def test_a_damaged_log_is_reported_and_not_folded_again_for_each_request(redis, local, monkeypatch):
    monkeypatch.setattr(service, "FAULT_KEPT_S", 60)
    api = local.api("damaged", create_contest(redis.url, sample_setup("damaged")))
    redis.client.xadd(redis_key(api.id, "events"), {FIELD: "{}"}, "2-0")
    redis.client.config_resetstat()
    assert {api.get("/clock").json()["code"] for _ in range(5)} == {"log_broken"}
    assert redis.client.info("commandstats")["cmdstat_xrange"]["calls"] == 1
    assert local.new_api().get("/clock").status_code == 200


@pytest.mark.parametrize("damage", ["first deleted", "middle deleted", "last deleted", "forged"])
def test_a_new_process_is_unhealthy_while_every_log_is_damaged(redis, local, monkeypatch, damage):
    monkeypatch.setattr(service, "FAULT_KEPT_S", 0)
    api, stream = local.new_api("damaged"), redis_key("damaged", "events")
    deliver(api, one_point())
    if damage == "forged":
        redis.client.xadd(stream, {FIELD: "{}"}, "4-0")
    else:
        redis.client.xdel(stream, {"first": "1-0", "middle": "2-0", "last": "3-0"}[damage[:-8]])
    with threaded_server(redis.url) as restarted:
        assert api.http.get(f"{restarted.url}/healthz").status_code == 503
        create_contest(redis.url, sample_setup("sound"))  # It must not be taken off the air.
        assert api.http.get(f"{restarted.url}/healthz").status_code == 200


def test_a_hundred_contests_keep_apart_in_one_process(redis, local):
    async def create(store):
        for n in range(100):
            await store.create(sample_setup(f"site-{n}"))
            state = await load(store.log(f"site-{n}"), f"site-{n}")
            keys.append(current_keys(await store.secret(f"site-{n}"), state)["chief"])

    keys, http = [], local.api("none", {}).http
    on_store(redis.url, create)
    for n, key in enumerate(keys):
        url, headers = f"{local.url}/api/contests/site-{n}", {"Authorization": f"Bearer {key}"}
        http.post(f"{url}/commands", json=one_point() | {"points": n}, headers=headers)
        assert http.get(f"{url}/teams/1", headers=headers).json()["score"] == n
