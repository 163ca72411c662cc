"""The short way for commands answers as the route does, whatever way the bytes arrive."""

import json
import re
import socket

import pytest

from contest.hosting import web_server
from contest.web.routes import commands
from tests.support.hall import body
from tests.support.processes import wait_until
from tests.support.threaded import head, read_to_the_end, read_until, threaded_server


@pytest.fixture
def server(redis_url):
    with threaded_server(redis_url) as server:
        yield server


@pytest.fixture
def routed(monkeypatch):
    """The ids of the commands that went the long way."""
    ids, parse = [], commands.parse_command

    def noting(body):
        ids.append(json.loads(body)["id"])
        return parse(body)

    monkeypatch.setattr(commands, "parse_command", noting)
    return ids


def post(api, id, by="chief", team=1, **headers):
    command = json.dumps(body("check_answer", id=id, team=team, problem=1, correct=False)).encode()
    return (
        head(api, "POST", "/commands", by, **{"Content-Length": len(command)} | headers) + command
    )


def ask(connection, request):
    connection.sendall(request)
    return read_until(connection, b"}")


def seqs_in(replies):
    return [int(seq) for seq in re.findall(rb'"seq":(\d+)', replies)]


@pytest.mark.parametrize("team", [1, 99], ids=["accepted", "refused"])
def test_both_ways_give_the_same_reply(server, routed, team):
    api, connection = server.new_api(), server.connect()
    first, repeat = (ask(connection, post(api, "twice", team=team)) for _ in range(2))
    assert routed.count("twice") == 1
    assert re.sub(rb"date: .*", b"", first) == re.sub(rb"date: .*", b"", repeat)


def test_a_command_may_be_cut_at_any_byte(server, routed):
    api, connection = server.new_api(), server.connect()
    for cut in range(1, len(post(api, "000"))):
        request = post(api, f"{cut:03}")
        connection.sendall(request[:cut])
        api.get("/clock")  # By its answer, the server has read the first part.
        assert seqs_in(ask(connection, request[cut:])) == [2 + cut]
    assert "001" in routed
    assert f"{cut:03}" not in routed


def test_requests_that_do_not_wait_are_answered_in_order(server):
    api, connection = server.new_api(), server.connect()
    connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    for n in [0, 1, 1, 2, 3, 0, *range(4, 30)]:
        connection.sendall(post(api, f"id-{n}!"))
    connection.sendall(post(api, "last", Connection="close"))
    assert seqs_in(read_to_the_end(connection)) == [3, 4, 4, 5, 6, 3, *range(7, 34)]


def test_a_command_inside_another_requests_body_is_not_one(server):
    api, connection = server.new_api(), server.connect()
    inner = post(api, "smuggled")
    connection.sendall(head(api, "GET", "/clock", **{"Content-Length": len(inner)}))
    read_until(connection, b"}")
    connection.sendall(inner)
    api.get("/clock")
    assert seqs_in(ask(connection, post(api, "real"))) == [3]


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Transfer-Encoding": "chunked"}, b"400"),
        ({"Content-Length": "+70"}, b"400"),
        ({"Bad Name": "x"}, b"400"),
        ({"Authorization": "Bearer chief.0." + "x" * 24}, b"401"),
    ],
)
def test_a_doubtful_head_is_refused_and_nothing_is_recorded(server, headers, status):
    api = server.new_api()
    assert ask(server.connect(), post(api, "doubtful", **headers))[9:12] == status
    assert api.get("/standings").json()["seq"] == 2


def test_a_connection_that_is_idle_after_a_command_is_closed(redis_url, monkeypatch):
    monkeypatch.setattr(web_server, "KEEP_ALIVE_S", 0)
    with threaded_server(redis_url) as server:
        api, connection = server.new_api(), server.connect()
        ask(connection, post(api, "only"))
        assert read_to_the_end(connection) == b""


def test_a_command_whose_sender_has_gone_is_still_recorded_once(server):
    api = server.new_api()
    with server.connect() as connection:
        connection.sendall(post(api, "abandoned"))
    wait_until(lambda: api.get("/standings").json()["seq"] == 3)
    assert seqs_in(ask(server.connect(), post(api, "abandoned"))) == [3]
