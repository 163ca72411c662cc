from contextlib import ExitStack

import pytest

from contest.errors import BadInputError
from contest.store.connection import connect_for_jobs
from contest.store.keys import redis_key
from tests.support.processes import on_store, wait_until
from tests.support.senders import assert_promise_kept, deliver, one_point, post, sending
from tests.support.threaded import threaded_server
from tests.support.topologies import Node, cluster, cut_replication, mend_replication

SITES = [f"site-{n}" for n in range(12)]


def test_many_contests_share_three_primaries_and_outlive_one(tmp_path, monkeypatch):
    with ExitStack() as stack:
        nodes, jobs = stack.enter_context(cluster(tmp_path)), stack.enter_context(Node(tmp_path))
        first, second = (
            stack.enter_context(threaded_server(nodes.url, jobs_url=jobs.url)) for _ in range(2)
        )
        sites = {site: [first.new_api(site)] for site in SITES}
        for site, apis in sites.items():
            apis.append(second.api(site, apis[0].keys))
            assert nodes.primary_of(site).client.xlen(redis_key(site, "events")) == 2
        assert {nodes.primary_of(site) for site in SITES} == set(nodes.primaries)
        assert on_store(nodes.url, lambda store: store.ids()) == sorted(SITES)

        promised = {site: {} for site in SITES}
        with ExitStack() as load:
            for site, apis in sites.items():
                load.enter_context(sending(apis, promised[site]))
            wait_until(lambda: all(len(each) > 10 for each in promised.values()))
        _every_route_answers(sites[SITES[0]][0])

        # WAIT must go to the contest's own primary, and only the last one has a replica.
        doomed = nodes.primaries[-1]
        site = next(site for site in SITES if nodes.primary_of(site) is doomed)
        other = next(site for site in SITES if nodes.primary_of(site) is not doomed)
        api, kept, lost = sites[site][0], one_point(), one_point()
        promised[site][kept["id"]] = deliver(api, kept)
        monkeypatch.setattr("contest.store.replicas.WAIT_MS", 300)
        cut_replication(doomed, [nodes.replica])
        assert post(api, lost).status_code == 503
        doomed.kill()
        mend_replication([nodes.replica])
        meanwhile = one_point()
        promised[other][meanwhile["id"]] = deliver(sites[other][0], meanwhile)
        for each in sites[site]:
            promised[site][lost["id"]] = deliver(each, lost)

        for site, apis in sites.items():
            wait_until(lambda apis=apis: all(each.get("/clock").is_success for each in apis))
            assert_promise_kept(apis, promised[site])


def _every_route_answers(api):
    """Whatever else is kept in Redis must keep to its contest's node."""
    paths = api.http.get(f"{api.url}/openapi.json").json()["paths"]
    for path, operations in paths.items():
        if "get" in operations:
            url = api.url + path.replace("{id}", api.id).replace("{team}", "1")
            reply = api.http.get(url, headers=api.headers("chief"))
            assert reply.status_code < 500, (path, reply.text)


def test_jobs_are_told_to_keep_out_of_a_cluster():
    with pytest.raises(BadInputError, match="CONTEST_JOBS_URL"):
        connect_for_jobs("redis+cluster://127.0.0.1:1")
