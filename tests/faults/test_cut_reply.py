"""A connection is cut after the append and before its reply: to Redis, and to the station."""

import json
import select
import socket
import socketserver
import threading
from contextlib import contextmanager, suppress

import httpx
import pytest

from contest.store.address import parse_address
from tests.support.hall import body, sample_setup
from tests.support.processes import create_contest, web_server
from tests.support.serving import api_at


@contextmanager
def cutting_proxy(family, target, marker, stored):
    """Relays on loopback. Once, after `marker` has gone by, it drops a reply that says `stored`."""
    cut = threading.Event()

    class Relay(socketserver.BaseRequestHandler):
        def handle(self):
            marked = False
            with suppress(OSError), socket.socket(family) as server:
                server.connect(target)
                while True:
                    source = select.select([self.request, server], [], [])[0][0]
                    if not (chunk := source.recv(65536)):
                        return
                    marked = marked or marker in chunk
                    if source is server and marked and stored in chunk and not cut.is_set():
                        cut.set()
                        return
                    (self.request if source is server else server).sendall(chunk)

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Relay) as proxy:
        proxy.daemon_threads, proxy.block_on_close = True, False
        threading.Thread(target=proxy.serve_forever, args=[0.02], daemon=True).start()
        yield proxy.server_address[1]
        proxy.shutdown()
    assert cut.is_set()


BONUS = body("adjust_score", id="the-bonus", team=1, points=5, reason="bonus")


def post(api):
    return api.http.post("/commands", json=BONUS, headers=api.headers("chief"))


def assert_counted_once(api, outcome):
    records = [json.loads(line) for line in api.get("/events").content.splitlines()]
    seqs = [r["seq"] for r in records if r["command"] and r["command"]["id"] == BONUS["id"]]
    assert outcome == {"ok": True, "seq": seqs[0]}
    assert len(seqs) == 1
    assert api.get("/teams/1").json()["score"] == 5


def test_a_reply_from_redis_that_is_cut_gives_503_and_the_resend_counts_once(
    redis_url, contest_id, tmp_path
):
    keys = create_contest(redis_url, sample_setup(contest_id))
    with (
        cutting_proxy(
            socket.AF_UNIX, parse_address(redis_url).name, b"the-bonus", b"appended"
        ) as port,
        web_server(f"redis://127.0.0.1:{port}", tmp_path / "web.log") as web,
        api_at(web.url, contest_id, keys) as api,
    ):
        assert post(api).status_code == 503
        assert_counted_once(api, post(api).json())


def test_a_reply_to_the_station_that_is_cut_counts_once_when_it_is_resent(api):
    target = ("127.0.0.1", httpx.URL(api.url).port)
    with (
        cutting_proxy(socket.AF_INET, target, b"the-bonus", b"HTTP/1.1 200") as port,
        api_at(f"http://127.0.0.1:{port}", api.id, api.keys) as station,
    ):
        with pytest.raises(httpx.TransportError):
            post(station)
        assert_counted_once(api, post(station).json())
