import asyncio
import os

import pytest

from contest.store.connection import connect_for_jobs
from contest.store.keys import redis_key
from tests.support.processes import free_port, on_store, wait_until
from tests.support.senders import assert_promise_kept, deliver, one_point, post, sending
from tests.support.threaded import threaded_server
from tests.support.topologies import (
    PASSWORD,
    Node,
    cut_replication,
    mend_replication,
    sentinel_group,
)

FAILOVERS = 3 if os.environ.get("FAULTS") == "long" else 1


@pytest.fixture
def shorten_wait(monkeypatch):
    """Call it only once the contest has begun: on a busy machine even a sound replica is slow."""
    return lambda: monkeypatch.setattr("contest.store.replicas.WAIT_MS", 300)


@pytest.mark.timeout(120 + 60 * FAILOVERS)
def test_no_outcome_is_lost_when_replication_is_cut_and_the_primary_dies(tmp_path, shorten_wait):
    with (
        sentinel_group(tmp_path) as group,
        threaded_server(group.url) as first,
        threaded_server(group.url) as second,
    ):
        api = first.new_api()
        shorten_wait()
        apis, promised = [api, second.api(api.id, api.keys)], {}
        with sending(apis * 2, promised):
            for _ in range(FAILOVERS):
                _fail_over(group, apis, promised)
        wait_until(lambda: all(each.get("/clock").is_success for each in apis))
        assert_promise_kept(apis, promised)
        # Each had folded the records that died with a primary.
        rebuilds = [each.service.contests[api.id].referee.rebuilds for each in (first, second)]
        assert min(rebuilds) >= FAILOVERS
        with connect_for_jobs(group.url) as jobs:
            assert jobs.set("written", "to the new primary")
    print(f"{FAILOVERS} failovers, {len(promised)} outcomes, none lost")


def _fail_over(group, apis, promised):
    wait_until(group.is_ready)
    before = len(promised)
    wait_until(lambda: len(promised) > before + 20)
    primary = wait_until(group.primary)
    replicas = [node for node in group.nodes if node is not primary]
    cut_replication(primary, replicas)
    doomed = one_point()
    for api in apis:
        if (reply := post(api, doomed)).status_code == 200:
            promised[doomed["id"]] = reply.json()["seq"]
    apis[0].get("/clock")  # Both have now folded records that no replica has.
    stream = redis_key(apis[0].id, "events")
    assert all(primary.client.xlen(stream) > each.client.xlen(stream) for each in replicas)
    primary.kill()
    mend_replication(replicas)
    successor = wait_until(lambda: group.primary() in replicas and group.primary(), 120)
    primary.start()  # It takes itself for the primary still, and must get no outcome out.
    seq = deliver(apis[1], doomed)
    assert promised.setdefault(doomed["id"], seq) == seq
    primary.client.replicaof("127.0.0.1", successor.port)


@pytest.fixture
def pair(tmp_path):
    with Node(tmp_path) as primary, Node(tmp_path, f"replicaof 127.0.0.1 {primary.port}") as copy:
        wait_until(lambda: primary.has_confirmed(1))
        yield primary, copy


def test_a_repeated_id_waits_for_the_replica_too(pair, shorten_wait):
    primary, replica = pair
    with threaded_server(f"{primary.url}?replicas=1") as server:
        api, command = server.new_api(), one_point()
        shorten_wait()
        cut_replication(primary, [replica])
        assert post(api, command).status_code == 503
        assert api.get("/teams/1").json()["score"] == 1  # It was written, and reads go on.
        assert post(api, command).status_code == 503
        mend_replication([replica])
        assert deliver(api, command) == replica.client.xlen(redis_key(api.id, "events")) == 3


def test_a_fresh_connection_does_not_vouch_for_what_another_wrote(pair, shorten_wait):
    primary, replica = pair
    with threaded_server(primary.url) as hasty, threaded_server(f"{primary.url}?replicas=1") as shy:
        api, command = hasty.new_api(), one_point()
        shorten_wait()
        wait_until(lambda: replica.client.xlen(redis_key(api.id, "events")) == 2)
        careful = shy.api(api.id, api.keys)
        careful.get("/clock")
        # Linked but silent, the replica still counts for a WAIT that has nothing to wait for.
        with replica.stopped():
            assert post(api, command).status_code == 200
            assert post(careful, command).status_code == 503
        assert deliver(careful, command) == 3


def test_no_sentinel_is_forgotten_when_many_calls_look_for_the_primary_at_once(tmp_path):
    async def look(store):
        await asyncio.gather(*(store.ping() for _ in range(5)))
        return store.redis.connection_pool.sentinel_manager.sentinels

    with Node(tmp_path) as primary:
        lines = [f"sentinel monitor maso 127.0.0.1 {primary.port} 1"]
        with Node(tmp_path, *lines, f"sentinel auth-pass maso {PASSWORD}", sentinel=True) as node:
            places = f"127.0.0.1:{free_port()},127.0.0.1:{node.port}"  # The first is down.
            url = f"redis+sentinel://:{PASSWORD}@{places}/maso?sentinel_password={PASSWORD}"
            assert len(set(on_store(url, look))) == 2
