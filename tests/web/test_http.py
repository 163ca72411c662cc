"""A command is recorded once and whole, whatever way its bytes arrive."""

import json
import re
import socket

import pytest

from tests.support.hall import body
from tests.support.processes import wait_until
from tests.support.threaded import head, read_to_the_end, read_until, threaded_server


@pytest.fixture
def local(redis_url):
    with threaded_server(redis_url) as local:
        yield local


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


H2C = {"Connection": "Upgrade, HTTP2-Settings", "Upgrade": "h2c", "HTTP2-Settings": "AAMAAABk"}


@pytest.mark.parametrize("offer", [H2C, {"Connection": "upgrade", "Upgrade": "websocket"}])
def test_an_offer_of_another_protocol_is_passed_over_wherever_the_request_is_cut(local, offer):
    api, connection = local.new_api(), local.connect()
    for seq, cut in enumerate([*range(0, len(post(api, "000", **offer)), 7), -1], 3):
        request = post(api, f"{seq:03}", **offer)
        connection.sendall(request[:cut])
        api.get("/clock")  # By its answer, the server has read the first part.
        assert seqs_in(ask(connection, request[cut:])) == [seq]


def test_a_chunked_body_and_the_next_request_follow_such_an_offer(local):
    api, connection = local.new_api(), local.connect()
    command = json.dumps(body("pause_clock")).encode()
    chunked = head(api, "POST", "/commands", "chief", **H2C, **{"Transfer-Encoding": "chunked"})
    chunked += b"%x\r\n%b\r\n0\r\n\r\n" % (len(command), command)
    connection.sendall(chunked + post(api, "next", **H2C | {"Connection": "Upgrade, close"}))
    assert seqs_in(read_to_the_end(connection)) == [3, 4]


def test_a_request_for_a_tunnel_is_refused(local):
    assert ask(local.connect(), b"CONNECT 127.0.0.1:1 HTTP/1.1\r\n\r\n")[9:12] == b"405"


def test_a_length_may_have_any_number_of_leading_zeros(local):
    api = local.new_api()
    request = post(api, "zeros").replace(b"Length: ", b"Length: " + b"0" * 5000)
    assert seqs_in(ask(local.connect(), request)) == [3]


@pytest.mark.parametrize(
    "path",
    ["/teams/{}", "/events?after={}", "/replay?until={}", "/replay?at={}", "/compare?from={}"],
)
@pytest.mark.parametrize("number", ["0" * 5000 + "1", "9" * 5000], ids=["zeros", "nines"])
def test_a_number_of_thousands_of_digits_is_refused(api, path, number):
    assert api.get(path.format(number)).status_code in (400, 404)


def test_requests_that_do_not_wait_are_answered_in_order(local):
    api, connection = local.new_api(), local.connect()
    connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    for n in [0, 1, 1, 2, 3, 0, *range(4, 30)]:
        connection.sendall(post(api, f"id-{n}!"))
    connection.sendall(post(api, "last", Connection="close"))
    assert seqs_in(read_to_the_end(connection)) == [3, 4, 4, 5, 6, 3, *range(7, 34)]


def test_a_command_inside_another_requests_body_is_not_one(local):
    api, connection = local.new_api(), local.connect()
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
def test_a_doubtful_head_is_refused_and_nothing_is_recorded(local, headers, status):
    api = local.new_api()
    assert ask(local.connect(), post(api, "doubtful", **headers))[9:12] == status
    assert api.get("/standings").json()["seq"] == 2


def test_a_command_whose_sender_has_gone_is_still_recorded_once(local):
    api = local.new_api()
    with local.connect() as connection:
        connection.sendall(post(api, "abandoned"))
    wait_until(lambda: api.get("/standings").json()["seq"] == 3)
    assert seqs_in(ask(local.connect(), post(api, "abandoned"))) == [3]
