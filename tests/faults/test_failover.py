"""Failovers in which the old primary lives on, with the default URL and stations at work."""

import os
from contextlib import ExitStack, contextmanager, suppress

import pytest
import redis

from tests.support.processes import wait_until
from tests.support.senders import assert_promise_kept, sending
from tests.support.threaded import threaded_server
from tests.support.topologies import cluster, sentinel_group

FAILOVERS = 3 if os.environ.get("FAULTS") == "long" else 1

pytestmark = pytest.mark.timeout(120 + 60 * FAILOVERS)


@contextmanager
def playing(url, contest_id="sample"):
    """Yields a function that waits for more outcomes. In the end each must be in the log."""
    with threaded_server(url) as first, threaded_server(url) as second:
        api, promised = first.new_api(contest_id), {}
        apis = [api, second.api(api.id, api.keys)]

        def play_on():
            goal = len(promised) + 10
            wait_until(lambda: len(promised) >= goal)

        with sending(apis, promised):
            play_on()
            yield play_on
            play_on()
        wait_until(lambda: all(each.get("/clock").is_success for each in apis))
        assert_promise_kept(apis, promised)
    print(f"{len(promised)} outcomes, none lost")


def promoted(replicas):
    return next((node for node in replicas if node.replication()["role"] == "master"), None)


def accepts(node, *command):
    with suppress(redis.ResponseError):  # It may still be busy with the failover before.
        return node.ask(*command)
    return False


@pytest.mark.parametrize("kind", ["planned", "hung"])
def test_a_sentinel_failover_loses_no_outcome(tmp_path, kind):
    with sentinel_group(tmp_path) as group, playing(group.url) as play_on:
        for _ in range(FAILOVERS):
            wait_until(group.is_ready)
            play_on()
            primary = wait_until(group.primary)
            replicas = [node for node in group.nodes if node is not primary]
            if kind == "planned":
                wait_until(lambda: accepts(group.sentinels[0], "SENTINEL", "FAILOVER", "maso"))
            else:
                with primary.stopped():  # It wakes at the election, and takes writes again.
                    wait_until(lambda replicas=replicas: promoted(replicas))
            wait_until(lambda replicas=replicas: group.primary() in replicas)
            play_on()
            # The sentinels would do this too, some seconds later.
            primary.client.replicaof("127.0.0.1", wait_until(group.primary).port)


def test_play_goes_on_while_one_machine_of_a_sentinel_group_hangs(tmp_path):
    with sentinel_group(tmp_path) as group, ExitStack() as down, playing(group.url) as play_on:
        down.enter_context(group.nodes[1].stopped())
        down.enter_context(group.sentinels[0].stopped())
        play_on()
        with playing(group.url, "begun-meanwhile"):
            pass


@pytest.mark.parametrize("kind", ["planned", "forced", "hung"])
def test_a_cluster_failover_loses_no_outcome(tmp_path, kind):
    with cluster(tmp_path) as nodes:
        primary, replica = nodes.primaries[-1], nodes.replica
        with playing(nodes.url, nodes.contest_on(primary)) as play_on:
            # Primaries will not vote on the same node twice in a short time, so there and back.
            for _ in range(min(2, FAILOVERS)):
                wait_until(lambda p=primary, r=replica: nodes.has_settled(p, r))
                play_on()
                if kind == "hung":
                    with primary.stopped():
                        wait_until(lambda replica=replica: promoted([replica]))
                else:
                    replica.ask("CLUSTER", "FAILOVER", *["TAKEOVER"] * (kind == "forced"))
                wait_until(primary.is_in_step)
                primary, replica = replica, primary


def test_play_goes_on_while_a_cluster_replica_is_down(tmp_path):
    with cluster(tmp_path) as nodes, playing(nodes.url, nodes.contest_on(nodes.primaries[-1])):
        nodes.replica.kill()
