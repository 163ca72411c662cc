"""Passwords and TLS on the way to Redis, and whom the web server takes for a proxy."""

import asyncio
from contextlib import ExitStack, contextmanager

import psutil
import pytest
import trustme

from contest.errors import LogUnavailableError
from contest.store.connection import connect_for_jobs
from contest.store.contests import Store
from contest.web import rate_limit
from tests.support.processes import free_port, run_contest, wait_until
from tests.support.threaded import threaded_server
from tests.support.topologies import PASSWORD, Node


@pytest.fixture(scope="module")
def pems(tmp_path_factory):
    folder, authority = tmp_path_factory.mktemp("pems"), trustme.CA()
    authority.cert_pem.write_to_path(folder / "ca.pem")
    authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(
        folder / "me.pem"
    )
    return folder / "ca.pem", folder / "me.pem"


@contextmanager
def tls_node(folder, pems, *lines, **kind):
    (ca, me), port = pems, free_port()
    tls = [
        f"tls-port {port}",
        f"tls-cert-file {me}",
        f"tls-key-file {me}",
        f"tls-ca-cert-file {ca}",
    ]
    with Node(folder, *tls, *lines, **kind) as node:
        node.place = f"127.0.0.1:{port}"
        yield node


@pytest.fixture(scope="module")
def secure(tmp_path_factory, pems):
    with tls_node(tmp_path_factory.mktemp("redis"), pems) as node:
        yield node


@pytest.fixture(scope="module")
def trust(pems):
    return f"ssl_ca_certs={pems[0]}&ssl_certfile={pems[1]}"


@pytest.fixture(scope="module", params=["alone", "sentinel", "cluster"])
def reached(request, secure, trust, pems, tmp_path_factory):
    """A URL of each kind over TLS, with the servers that it leads to."""
    folder = tmp_path_factory.mktemp(request.param)
    if request.param == "alone":
        yield f"rediss://:{PASSWORD}@{secure.place}?{trust}", [secure]
    elif request.param == "sentinel":
        lines = [f"sentinel monitor maso {secure.place.replace(':', ' ')} 1", "tls-replication yes"]
        lines += [f"sentinel auth-pass maso {PASSWORD}"]
        with tls_node(folder, pems, *lines, sentinel=True) as node:
            options = f"{trust}&replicas=0&sentinel_password={PASSWORD}"
            yield f"rediss+sentinel://:{PASSWORD}@{node.place}/maso?{options}", [node, secure]
    else:
        lines = ["cluster-enabled yes", "tls-cluster yes", f"cluster-port {free_port()}"]
        with tls_node(folder, pems, *lines, "cluster-announce-ip 127.0.0.1") as node:
            node.ask("CLUSTER", "ADDSLOTSRANGE", 0, 16383)
            wait_until(lambda: "cluster_state:ok" in node.ask("CLUSTER", "INFO"))
            yield f"rediss+cluster://:{PASSWORD}@{node.place}?{trust}", [node]


def plays_on(url):
    with threaded_server(url) as server:
        assert server.new_api().do("pause_clock") == 3


def sockets_to(nodes):
    places = {node.place for node in nodes}
    connections = psutil.Process().net_connections()
    return {each.laddr for each in connections if ":".join(map(str, each.raddr)) in places}


def on_store_leaving_no_socket(url, action, nodes):
    """TLS takes a round trip to close, so the event loop must outlive the store."""

    async def act():
        before = sockets_to(nodes)
        try:
            async with Store.at(url) as store:
                await action(store)
        finally:
            await asyncio.to_thread(wait_until, lambda: sockets_to(nodes) <= before)

    asyncio.run(act())


def test_a_contest_and_its_jobs_run_over_tls_with_a_password(secure, trust):
    url = f"rediss://default:{PASSWORD}@{secure.place}/2?{trust}"
    plays_on(url)
    assert "db2" in secure.client.info("keyspace")
    with connect_for_jobs(url) as jobs:
        assert jobs.dbsize() > 0


def test_every_kind_of_redis_works_over_tls(reached):
    url, _ = reached
    plays_on(url)


def test_a_server_that_hung_during_a_call_is_used_again_once_it_wakes(reached):
    url, nodes = reached

    async def hang(store):
        await store.ping()
        with ExitStack() as hung:
            for node in nodes:
                hung.enter_context(node.stopped())
            with pytest.raises(TimeoutError):
                await asyncio.wait_for(store.ping(), 0.05)
        await store.ping()

    on_store_leaving_no_socket(url, hang, nodes)


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("rediss://:{password}@{place}", "certificate verify failed.*ssl_ca_certs=FILE"),
        ("rediss+cluster://:{password}@{place}", "ssl_ca_certs=FILE"),
        ("rediss+sentinel://{place}/maso", "ssl_ca_certs=FILE"),
        ("rediss://:{password}@localhost:{port}?{trust}", "certificate verify failed"),
        ("rediss://:{password}-not@{place}?{trust}", "password"),
        ("rediss://:{password}@{place}?ssl_ca_certs=/missing.pem", "No such file"),
        ("redis+sentinel://:{password}@{place}/maso?sentinel_password={password}", "no sentinel"),
        ("rediss+cluster://:{password}@{place}?{trust}", "[Cc]luster"),
    ],
)
def test_a_failure_gives_its_cause_and_never_the_password(secure, trust, url, cause):
    port = secure.place.partition(":")[2]
    url = url.format(password=PASSWORD, place=secure.place, port=port, trust=trust)
    with pytest.raises(LogUnavailableError, match=cause) as caught:
        on_store_leaving_no_socket(url, lambda store: store.ping(), [secure])
    assert PASSWORD not in str(caught.value)


def test_the_command_line_does_not_quote_a_mistyped_url():
    result = run_contest("web", "--port", 0, CONTEST_REDIS_URL=f"redis://:{PASSWORD}/x@127.0.0.1")
    assert (result.returncode, "%2F" in result.stderr) == (2, True)
    assert PASSWORD not in result.stderr


@pytest.mark.parametrize(("proxies", "expected"), [("", 200), ("192.0.2.200", 429)])
def test_only_a_trusted_proxy_may_name_the_sender(redis_url, monkeypatch, proxies, expected):
    monkeypatch.setenv("CONTEST_PROXIES", proxies)
    monkeypatch.setattr(rate_limit, "BURST_S", 1.5)
    with threaded_server(redis_url, rate_limit=1) as server:
        api = server.new_api()

        def status(address):
            return api.http.get("/clock", headers={"X-Forwarded-For": address}).status_code

        wait_until(lambda: status("192.0.2.1") == 429)
        statuses = [status(f"192.0.2.{n}") for n in range(2, 12)]
        assert max(statuses) == expected
