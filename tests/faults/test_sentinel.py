import asyncio
import os
from contextlib import ExitStack, contextmanager

import pytest

from contest.errors import LogUnavailableError
from contest.store.connection import connect_for_jobs
from contest.store.keys import redis_key
from tests.support.processes import free_port, on_store, wait_until
from tests.support.senders import assert_promise_kept, deliver, one_point, post, sending
from tests.support.threaded import threaded_server
from tests.support.topologies import (
    PASSWORD,
    Node,
    Watched,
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


@contextmanager
def watched_by_name(folder, *settings, priorities=(100, 100)):
    """A primary, two replicas that announce a host name, and one sentinel."""
    with ExitStack() as stack:
        primary = stack.enter_context(Node(folder))
        lines = [f"replicaof localhost {primary.port}", "replica-announce-ip localhost"]
        replicas = [
            stack.enter_context(Node(folder, *lines, f"replica-priority {each}"))
            for each in priorities
        ]
        wait_until(lambda: primary.has_confirmed(2))
        lines = ["resolve-hostnames yes", *settings, f"monitor maso localhost {primary.port} 1"]
        lines += [f"auth-pass maso {PASSWORD}", "down-after-milliseconds maso 2000"]
        sentinel = Node(folder, *(f"sentinel {line}" for line in lines), sentinel=True)
        group = Watched([primary, *replicas], [stack.enter_context(sentinel)])
        wait_until(lambda: [each["master-link-status"] for each in listed(group)] == ["ok"] * 2)
        yield group


def listed(group):
    return group.sentinels[0].client.sentinel_slaves("maso")


def confirm(group):
    on_store(group.url, lambda store: store.log("sample").confirm())


@pytest.mark.parametrize("announces", ["no", "yes"])
def test_a_replica_with_a_host_name_counts_once_and_doctor_tries_a_write(
    tmp_path, contest, monkeypatch, shorten_wait, announces
):
    def durability():
        findings = contest("doctor", "--json")[1]["findings"]
        return {each["level"] for each in findings if each["check"] == "durability"}

    with watched_by_name(tmp_path, f"announce-hostnames {announces}") as group:
        primary, _, replica = group.nodes
        monkeypatch.setenv("CONTEST_REDIS_URL", group.url)
        confirm(group)
        assert durability() == {"ok"}
        cut_replication(primary, [replica])
        wait_until(lambda: primary.has_confirmed(1))
        shorten_wait()
        with pytest.raises(LogUnavailableError, match="of 2 replicas"):
            confirm(group)
        assert "fault" in durability()


def come_back_slowly(group, replica):
    """It restarts, and its sync lasts until the test ends."""

    def flags():
        return next(each["flags"] for each in listed(group) if each["port"] == replica.port)

    primary = group.nodes[0]
    primary.client.config_set("repl-diskless-sync-delay", 600)
    replica.kill()
    wait_until(lambda: "s_down" in flags())
    replica.start()
    wait_until(lambda: flags() == "slave" and "wait_bgsave" in str(primary.replication()))


@pytest.mark.parametrize("is_planned", [True, False][: 1 + (FAILOVERS > 1)])
def test_play_goes_on_while_a_replica_syncs_and_a_failover_then_loses_nothing(tmp_path, is_planned):
    with watched_by_name(tmp_path) as group, threaded_server(group.url) as server:
        api, (primary, sound, syncing) = server.new_api(), group.nodes
        come_back_slowly(group, syncing)
        seqs = [post(api, one_point()).raise_for_status().json()["seq"] for _ in range(5)]
        if is_planned:
            group.sentinels[0].ask("SENTINEL", "FAILOVER", "maso")
        else:
            primary.kill()
        wait_until(lambda: "master" in [each.replication()["role"] for each in (sound, syncing)])
        assert sound.replication()["role"] == "master"
        assert sound.client.xlen(redis_key(api.id, "events")) == seqs[-1]


@pytest.mark.parametrize("why", ["its priority", "the other is cut off"])
def test_a_syncing_replica_is_waited_for_if_it_could_be_chosen(tmp_path, shorten_wait, why):
    with watched_by_name(tmp_path, priorities=(100, 1 if why == "its priority" else 100)) as group:
        primary, other, syncing = group.nodes
        come_back_slowly(group, syncing)
        if why == "the other is cut off":  # As its promotion would leave it.
            other.client.config_set("masterauth", "wrong")
            other.ask("CLIENT", "KILL", "TYPE", "master")
            wait_until(lambda: "online" not in str(primary.replication()))
        shorten_wait()
        with pytest.raises(LogUnavailableError, match="of 2 replicas"):
            confirm(group)
