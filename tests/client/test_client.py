import socket
import threading
from contextlib import closing, suppress
from itertools import islice

import pytest

from contest import BadInputError, Client, NoAnswerError, RejectedError
from contest.client.stream import Message, messages
from tests.support.processes import free_port

BONUS = {"team": 1, "points": 10, "reason": "a bonus"}


class BadWifi:
    """A relay to the test's own server. It can lose replies, answer for it, and cut connections."""

    def __init__(self, url):
        self.upstream = ("127.0.0.1", int(url.rpartition(":")[2]))
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self.listener.getsockname()[1]}"
        self.in_place_of_replies, self.sockets = [], []
        threading.Thread(target=self.accept, daemon=True).start()

    def accept(self):
        with suppress(OSError):
            while True:
                near, far = self.listener.accept()[0], socket.create_connection(self.upstream)
                self.sockets += (near, far)
                for ends in ((near, far, []), (far, near, self.in_place_of_replies)):
                    threading.Thread(target=self.relay, args=ends, daemon=True).start()

    def relay(self, source, target, stand_ins):
        with suppress(OSError):
            while (data := source.recv(65536)) and not stand_ins:
                target.sendall(data)
            if data:
                target.sendall(stand_ins.pop())
            target.shutdown(socket.SHUT_RDWR)

    def cut(self):
        for each in list(self.sockets):
            with suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)

    def close(self):
        self.listener.shutdown(socket.SHUT_RDWR)
        self.cut()
        for each in (self.listener, *self.sockets):
            each.close()


def reply(status, body=b"<html>"):
    head = b"HTTP/1.1 %d X\r\nconnection: close\r\ncontent-length: %d\r\n\r\n"
    return head % (status, len(body)) + body


@pytest.fixture
def wifi(api):
    with closing(BadWifi(api.url)) as relay:
        yield relay


@pytest.fixture
def client(api, wifi):
    with Client.from_link(f"{wifi.url}/c/{api.id}/chief#{api.keys['chief']}") as client:
        yield client


def test_a_refusal_is_an_outcome_and_a_preview_records_nothing(client):
    refusal = client.send("swap_problem", team=1, problem=1, solved=True)
    assert (refusal.ok, refusal.code, refusal.lifted_by) == (False, "not_solved", ("on_paper",))
    assert client.preview("adjust_score", **BONUS).changes[0].score == (0, 10)
    assert client.get("teams/1")["score"] == 0


def test_a_batch_whose_replies_are_lost_counts_once(client, wifi):
    wifi.in_place_of_replies += [b"", reply(503)]
    bonus, refused = {"type": "adjust_score", **BONUS}, {"type": "start_clock"}
    outcomes = client.send_all([bonus, refused, bonus])
    assert [(each.seq, each.code) for each in outcomes] == [
        (3, None),
        (4, "wrong_phase"),
        (5, None),
    ]
    assert [each.seq for each in client.send_all([bonus, refused], atomic=True)] == [None, None]
    assert client.get("teams/1")["score"] == 20


def test_a_batch_that_got_no_answer_can_be_sent_again(api, wifi, client):
    wifi.in_place_of_replies += [b""]
    hasty = Client(wifi.url, api.id, api.keys["chief"], patience_s=0)
    with hasty, pytest.raises(NoAnswerError) as failure:
        hasty.send_all([{"type": "adjust_score", **BONUS}] * 2)
    assert [each.seq for each in client.send_all(failure.value.commands)] == [3, 4]


def test_a_command_is_rejected_once_its_preview_is_outdated(client):
    effect = client.preview("adjust_score", **BONUS).effect
    assert client.send("adjust_score", effect=effect, **BONUS).ok
    with pytest.raises(RejectedError) as failure:
        client.send("adjust_score", effect=effect, **BONUS)
    assert (failure.value.status, failure.value.code) == (409, "preview_outdated")


def test_a_command_whose_replies_are_lost_counts_once(client, wifi):
    wifi.in_place_of_replies += [b"", reply(503), reply(429), b"HTTP/1.1 200"]
    assert client.send("adjust_score", **BONUS).seq == 3
    assert (client.get("teams/1")["score"], wifi.in_place_of_replies) == (10, [])


def test_when_patience_runs_out_the_id_is_there_to_send_again(api, client, wifi):
    wifi.in_place_of_replies.append(b"")
    hasty = Client(wifi.url, api.id, api.keys["chief"], patience_s=0)
    with hasty, pytest.raises(NoAnswerError) as raised:
        hasty.send("adjust_score", **BONUS)
    assert client.send("adjust_score", id=raised.value.command_id, **BONUS).seq == 3
    assert client.get("teams/1")["score"] == 10


def test_what_cannot_succeed_is_not_tried_again(api, client, wifi):
    def rejection(action):
        with pytest.raises(RejectedError) as raised:
            action()
        return raised.value.status, raised.value.code

    assert rejection(lambda: client.send("dance")) == (400, "malformed")
    assert rejection(lambda: next(client.follow("teams/9"))) == (404, "unknown_team")
    with Client(api.url, api.id, api.keys["drawer-1"]) as desk:
        assert rejection(lambda: desk.send("end_play")) == (403, "forbidden")
    wifi.in_place_of_replies.append(reply(200, b"<html>Log in to the school's Wi-Fi"))
    assert rejection(lambda: client.get("clock")) == (200, "unexpected_reply")


def test_a_view_is_followed_across_cuts_and_errors(api, client, wifi):
    with closing(client.follow("standings")) as views:
        assert next(views)["seq"] == 2
        wifi.in_place_of_replies.append(reply(503))
        wifi.cut()
        api.do("rename_team", team=1, name="Two\u2028lines")
        assert next(views)["standings"][0]["name"] == "Two\u2028lines"


def test_events_resume_with_no_gap_and_no_repeat(api, client, wifi):
    with closing(client.follow("events", after=1)) as records:
        seen = [next(records)["seq"]]
        for _ in range(3):
            wifi.cut()
            api.do("adjust_score", **BONUS), api.do("adjust_score", **BONUS)
            seen += (record["seq"] for record in islice(records, 2))
    assert seen == [2, 3, 4, 5, 6, 7, 8]


def test_following_stops_when_the_key_is_replaced(api, client):
    views = client.follow("clock")
    next(views)
    api.do("replace_key", desk="chief")
    with pytest.raises(RejectedError, match="valid key"):
        next(views)


def test_a_server_that_is_not_there_is_no_answer():
    client = Client(f"http://127.0.0.1:{free_port()}", "sample", patience_s=0.1)
    with client, pytest.raises(NoAnswerError):
        client.get("clock")


def test_a_bad_address_link_or_key_is_refused_before_anything_is_sent():
    for make in (
        lambda: Client("127.0.0.1:8000", "sample"),
        lambda: Client("http://127.0.0.1:port", "sample"),
        lambda: Client("http://127.0.0.1", "sample", "klíč\nX: y"),
        lambda: Client.from_link("http://127.0.0.1/"),
    ):
        with pytest.raises(BadInputError):
            make()


def test_a_stream_may_be_cut_into_chunks_anywhere():
    stream = b": heartbeat\n\nid: 1-a\r\ndata: {}\r\n\r\ndata: 1\ndata:2\n\ndata: torn\n"
    expected = [None, Message("1-a", b"{}"), Message(None, b"1\n2")]
    for at in range(len(stream)):
        assert list(messages([stream[:at], stream[at:]])) == expected
