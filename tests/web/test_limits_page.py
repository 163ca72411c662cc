"""Each limit in docs/limits.md is tried at the value that the page states, and just past it."""

import asyncio
import json
import re
import subprocess
import sys
import threading
import time
from collections import Counter
from contextlib import ExitStack
from unittest.mock import Mock

import httpx
import pytest

from contest import bounded
from contest.attachments import limits as attachment_limits
from contest.errors import BadInputError, LogUnavailableError
from contest.events.setup import Hall as Public
from contest.files.limits import MAX_UPLOAD_BYTES, MAX_WORKBOOK_SECONDS, MB
from contest.formulas.tables import MAX_CELLS
from contest.history.live import History
from contest.hosting.web_server import WebServer
from contest.uploads.parts import parse_upload
from contest.web import auth, rate_limit
from contest.web.protocol import GuardedProtocol, guarded
from contest.web.routes import scan
from contest.web.settings import DEFAULT_RATE_LIMIT, WebSettings
from tests.support.docs import ROOT
from tests.support.hall import Hall, body
from tests.support.processes import wait_until
from tests.support.threaded import head, read_to_the_end, read_until, status_from, threaded_server

PAGE = (ROOT / "docs/limits.md").read_text(encoding="utf-8")
STATED = {
    name: int(value.replace(",", ""))
    for name, value in re.findall(r"^\| (.+?) \| ([0-9,]+) \|", PAGE, re.MULTILINE)
}
TRIED = set()
CHECK = {"team": 1, "problem": 1, "correct": False}


def stated(name):
    TRIED.add(name)
    return STATED[name]


def tries(name):
    """Gives the test the row's value as `limit`."""
    return pytest.mark.parametrize("limit", [stated(name)])


def test_every_row_is_tried():
    assert STATED.keys() == TRIED


@pytest.fixture
def skip_ahead(monkeypatch):
    """Moves this process's monotonic clock on, and with it the timers of asyncio's own loop."""
    real, skipped = time.monotonic, []
    monkeypatch.setattr(time, "monotonic", lambda: real() + sum(skipped))
    monkeypatch.setitem(sys.modules, "uvloop", None)
    monkeypatch.delitem(sys.modules, "uvicorn.loops.uvloop", raising=False)
    return skipped.append


@pytest.fixture
def local(redis_url, skip_ahead):
    with threaded_server(redis_url) as server:
        yield server


def on_its_loop(local, work):
    loop = local.server.servers[0].get_loop()
    return asyncio.run_coroutine_threadsafe(work, loop).result()


def open_connections(local):
    """Those that are left after the server has looked at their deadlines."""

    async def check():
        connections = local.server.server_state.connections
        GuardedProtocol.check_all(connections)
        await asyncio.sleep(0)
        return [each for each in guarded(connections) if not each.transport.is_closing()]

    return on_its_loop(local, check())


def is_open(local, connection):
    return any(each.client == connection.getsockname() for each in open_connections(local))


# A contest


@tries("Teams")
def test_teams(limit):
    hall = Hall(teams=limit - 1)
    hall.do("add_team", team=limit, name="Last")
    assert hall.send("add_team", team=limit + 1, name="Late").code == "too_many_teams"


@tries("Problems")
def test_problems(limit):
    hall = Hall(started=False)
    added = [{"number": n, "piece": "1234", "checker": "checker-1"} for n in range(1, limit + 1)]
    hall.do("change_problem_list", keep=0, added=added)
    assert hall.send("change_problem_list", keep=limit, added=added[-1:]).code == "bad_setting"


@tries("Sheets of one team")
def test_sheets(limit):
    hall = Hall(rules={"sheets": limit - 1, "blank_sheets": limit})
    hall.do("issue_sheet", team=1)
    assert hall.send("issue_sheet", team=1).code == "too_many_sheets"


@tries("Standing announcements from one sender to one room, or to all")
def test_announcements(limit):
    hall = Hall(rooms=["M1"])
    seqs = [hall.do("announce", "lead-1", text="Hello") for _ in range(limit)]
    assert hall.send("announce", "lead-1", text="Hello").code == "too_many_announcements"
    hall.do("announce", text="Hello", room="M1")
    hall.do("retract", seq=seqs[0])
    hall.do("announce", "lead-1", text="Hello")


def rooms(count):
    room = {"name": "M1", "lead": "lead-1", "desks": [], "checkers": []}
    return body("arrange_rooms", desks={}, rooms=[room] * count)


FIELDS = {
    "Highest team number": [lambda n: body("add_team", team=n, name="Late")],
    "Rooms": [rooms],
    "Desks of one role": [lambda n: body("arrange_rooms", desks={"swappers": n})],
    "Characters in a name, school, category or title": [
        lambda n, field=field: body("edit_team", team=1, **{field: "ž" * n})
        for field in ("name", "school", "category")
    ],
    "Characters in a problem's text": [lambda n: body("correct_problem", problem=1, text="ž" * n)],
    "Characters in an announcement": [lambda n: body("announce", text="ž" * n)],
    "Characters in a call for help": [lambda n: body("call_for_help", text="ž" * n)],
    "Seconds in a duration or an extension": [lambda n: body("extend_clock", seconds=n)],
    "Characters in a command's `id`": [lambda n: body("pause_clock", id="ž" * n)],
    "Characters in a reason or an answer": [
        lambda n: body("disqualify", team=1, reason="ž" * n),
        lambda n: body("check_answer", **CHECK, answer="ž" * n),
    ],
    "Size of a number, either side of 0": [
        lambda n, sign=sign: body("check_answer", **CHECK | {"team": sign * n}) for sign in (1, -1)
    ],
}


def post(api, path, content, by="chief"):
    content = content if isinstance(content, bytes) else json.dumps(content).encode()
    return api.http.post(path, content=content, headers=api.headers(by)).status_code


@pytest.mark.parametrize(("name", "limit"), [(name, stated(name)) for name in FIELDS])
def test_a_field_is_judged_at_its_limit_and_malformed_past_it(api, name, limit):
    for command in FIELDS[name]:
        assert post(api, "/commands", command(limit + 1)) == 400
        assert post(api, "/commands", command(limit)) in (200, 409)


# Files and frames. What happens past each is tested with its reader.

CONSTANTS = {
    "Megabytes of memory": bounded.MAX_MEMORY_BYTES / 2**20,
    "Seconds by the clock": bounded.MAX_SECONDS,
    "Processor seconds for a workbook": MAX_WORKBOOK_SECONDS,
    "Processor seconds for a page of a PDF": attachment_limits.MAX_PAGE_SECONDS,
    "Processor seconds for a picture": attachment_limits.MAX_PICTURE_SECONDS,
    "Pixels in a picture": attachment_limits.MAX_IMAGE_PIXELS,
    "Megabytes in a page for a phone": attachment_limits.MAX_SVG_BYTES / 2**20,
    "Cells of matrices and other tables": MAX_CELLS,
    "Bytes in a camera's frame": scan.MAX_FRAME_BYTES,
    "Pixels along a frame's side": scan.MAX_FRAME_SIDE,
    "Scans in a frame's JPEG": scan.MAX_FRAME_SCANS,
    "Frames being read, at most one for each key": scan.MAX_FRAMES_AT_ONCE,
}


@pytest.mark.parametrize(("name", "limit"), [(name, stated(name)) for name in CONSTANTS])
def test_a_readers_limit_is_the_stated_one(name, limit):
    assert CONSTANTS[name] == limit


# A request


def batch(count, **fields):
    return {"commands": [body("check_answer", **CHECK, **fields) for _ in range(count)]}


@tries("Commands in a batch")
def test_commands_in_a_batch(api, limit):
    assert [post(api, "/batches", batch(n)) for n in (limit, limit + 1)] == [200, 400]


@pytest.mark.parametrize(
    ("path", "content", "limit"),
    [
        ("/commands", body("pause_clock"), stated("Bytes in a command or a report")),
        ("/batches", batch(1), stated("Bytes in a batch")),
    ],
)
def test_bytes_in_a_body(api, path, content, limit):
    text = json.dumps(content).encode()
    assert [post(api, path, text.ljust(n)) for n in (limit, limit + 1)] == [200, 413]


@tries("Bytes in the request line and headers")
def test_bytes_in_a_head(local, limit):
    api, connection = local.new_api(), local.connect()
    spare = limit - len(head(api, "GET", "/clock", Cookie=""))
    for _ in range(2):
        connection.sendall(head(api, "GET", "/clock", Cookie="x" * spare))
        assert b" 200 " in read_until(connection, b"}")
    connection.sendall(head(api, "GET", "/clock", Cookie="x" * (spare + 1)))
    assert status_from(connection) == 431


@tries("Seconds for a request to arrive")
def test_seconds_for_a_request(local, skip_ahead, limit):
    api, connection = local.new_api(), local.connect()
    connection.sendall(b"GET /healthz HTTP/1.1\r\nHo")
    api.get("/clock")
    skip_ahead(limit * 0.75)
    assert is_open(local, connection)
    skip_ahead(limit * 0.25)
    assert not is_open(local, connection)
    assert status_from(connection) == 408


@tries("Requests waiting on one connection")
def test_pipelined_requests(local, limit):
    def answered(waiting):
        connection = local.connect()
        last = b"GET /x HTTP/1.1\r\nConnection: close\r\n\r\n"
        connection.sendall(b"GET /x HTTP/1.1\r\n\r\n" * waiting + last)
        return read_to_the_end(connection).count(b" 404 ")

    assert (answered(limit), answered(limit + 1)) == (limit + 1, 0)


@tries("Requests waiting for one contest's log")
def test_requests_waiting_for_the_log(local, limit):
    async def crowd():
        asks = (referee.refresh() for _ in range(limit + 10))
        return Counter(map(type, await asyncio.gather(*asks, return_exceptions=True)))

    api = local.new_api()
    referee = local.service.contests[api.id].referee
    # The referee's own look at the log may have taken a place.
    assert on_its_loop(local, crowd())[LogUnavailableError] in (10, 11)


@tries("Requests waiting to read one contest's history")
def test_requests_waiting_for_the_history(local, monkeypatch, limit):
    async def held_up(*arguments, real=History.open):
        await asyncio.to_thread(go_on.wait)
        return await real(*arguments)

    api, go_on = local.new_api(), threading.Event()
    monkeypatch.setattr(History, "open", held_up)
    crowd = [local.connect() for _ in range(limit + 1)]
    for connection in crowd:
        connection.sendall(head(api, "GET", "/replay", "chief"))
    try:
        wait_until(lambda: local.service.metrics.failures["too_fast"])
    finally:
        go_on.set()
    assert Counter(map(status_from, crowd)) == {200: limit, 429: 1}


# Rate


@pytest.fixture
def rated(redis_url, monkeypatch):
    """A contest on a server with the default rates, whose buckets' time is `rated.time`."""
    monkeypatch.setattr(auth, "FLOOD_DELAY_S", 0)
    monkeypatch.setattr(rate_limit, "time", Mock(monotonic=lambda: api.time if api else 0))
    api = None
    with threaded_server(redis_url, rate_limit=DEFAULT_RATE_LIMIT) as server:
        api = server.new_api(started=False)
        api.time, api.server = 1000.0, server
        yield api


@pytest.mark.parametrize(
    ("by", "burst", "rate"),
    [
        ("checker-1", stated("A desk's burst of requests"), stated("A desk's requests a second")),
        ("chief", stated("The chief's burst of requests"), stated("The chief's requests a second")),
    ],
)
def test_a_keys_requests(rated, by, burst, rate):
    def spent(step):
        """Malformed commands are counted too, and are quick."""
        commands = {"commands": [0] * step}
        return step * sum(1 for _ in iter(lambda: post(rated, "/batches", commands, by), 429))

    step = min(500, rate // 2)
    assert burst <= spent(step) <= burst + step
    rated.time += 2
    assert 2 * rate - step <= spent(step) <= 2 * rate + step


@pytest.mark.parametrize(
    ("burst", "rate"),
    [
        (
            stated("A desk's burst of bytes added to the log"),
            stated("A desk's bytes added to the log a second"),
        )
    ],
)
def test_a_keys_bytes(rated, burst, rate):
    def added():
        after = rated.get("/standings").json()["seq"]
        while post(rated, "/batches", batch(10, answer="\x01" * 1000), "checker-1") == 200:
            pass
        return len(rated.get("/events", after=after).content)

    assert added() == pytest.approx(burst, rel=0.02)
    rated.time += 100
    assert added() == pytest.approx(100 * rate, rel=0.15)


@pytest.mark.parametrize(
    ("burst", "seconds"),
    [
        (
            stated("A desk's burst of calls for help"),
            stated("Seconds in which it earns another call"),
        )
    ],
)
def test_a_desks_calls(rated, burst, seconds):
    def call(*commands, by="checker-1"):
        return post(rated, "/batches", {"commands": commands or [body("call_for_help")]}, by)

    first = body("call_for_help")
    assert [call(first), *(call() for _ in range(burst))] == [200] * burst + [429]
    assert call(first) == call(body("check_answer", **CHECK)) == call(by="drawer-1") == 200
    rated.time += seconds - 1
    assert call() == 429
    rated.time += 1
    assert [call(), call()] == [200, 429]
    assert call(*(body("call_for_help") for _ in range(burst + 1)), by="swapper-1") == 429


@pytest.mark.parametrize(
    ("burst", "rate"),
    [(stated("A keyless burst of requests"), stated("Keyless requests a second"))],
)
def test_an_addresses_requests(rated, burst, rate):
    def let_in(count):
        replies = b""
        for _ in range(count // 50):
            connection = rated.server.connect()
            last = head(rated, "GET", "/setup", Connection="close")
            connection.sendall(head(rated, "GET", "/setup") * 49 + last)
            replies += read_to_the_end(connection)
        return replies.count(b" 401 ")

    assert let_in(burst + 50) == pytest.approx(burst, abs=1)
    rated.time += 1
    assert let_in(rate + 50) == pytest.approx(rate, abs=1)


@tries("Seconds that a keyless read waits for its turn")
def test_a_keyless_wait(skip_ahead, limit):
    async def refused_after(seconds):
        queue = rate_limit.KeylessQueue()
        crowd = [asyncio.create_task(queue.wait_for_turn("flood")) for _ in range(3)]
        await asyncio.sleep(0)
        skip_ahead(seconds)
        return TimeoutError in map(type, await asyncio.gather(*crowd, return_exceptions=True))

    assert [asyncio.run(refused_after(s)) for s in (limit * 0.8, limit)] == [False, True]


# Streams and connections


@pytest.mark.parametrize(
    ("by", "limit"),
    [("chief", stated("Streams with a key")), (None, stated("Streams without a key"))],
)
def test_streams(local, by, limit):
    api, service = local.new_api(), local.service
    streams = service.keyed_streams if by else service.keyless_streams
    with ExitStack() as others:
        for _ in range(limit - 1):
            others.enter_context(streams.place((api.id, by) if by else "127.0.0.1", lambda: None))
        assert [local.subscribe(api, "/clock", by)[1] for _ in range(2)] == [200, 429]


class Socketless(asyncio.Transport):
    """For more connections than a test should open."""

    is_dropped = False

    def __init__(self, unsent=0):
        super().__init__()
        self.unsent = unsent

    def get_write_buffer_size(self):
        return self.unsent

    def abort(self):
        self.is_dropped = True


def dropped_of(transports):
    async def connect_all():
        server = WebServer(WebSettings("redis://127.0.0.1:1", ""))
        for transport in transports:
            server.config.http(server.config, server.server_state, {}).connection_made(transport)
        GuardedProtocol.check_all(server.server_state.connections)

    asyncio.run(connect_all())
    return [n for n, transport in enumerate(transports) if transport.is_dropped]


@tries("Connections")
def test_connections(limit):
    assert dropped_of([Socketless() for _ in range(limit)]) == []
    dropped = dropped_of([Socketless() for _ in range(limit + 1)])
    assert dropped == list(range(limit // 10 + 1))


@tries("Bytes held for slow readers without a key")
def test_unsent_bytes(limit):
    assert dropped_of([Socketless(limit - 10), Socketless(10)]) == []
    assert dropped_of([Socketless(limit - 10), Socketless(11)]) == [0]


@tries("Open files that the server asks for")
def test_open_files(limit):
    script = """
import resource as r, contest.hosting.web_server as server
r.setrlimit(r.RLIMIT_NOFILE, (256, r.getrlimit(r.RLIMIT_NOFILE)[1]))
server.raise_open_files()
print(*r.getrlimit(r.RLIMIT_NOFILE))
"""
    soft, hard = map(int, subprocess.check_output([sys.executable, "-c", script]).split())
    assert soft == min(limit, hard)


@tries("Seconds that a reader may take nothing")
def test_a_reader_that_has_stopped(local, skip_ahead, limit):
    def is_stalled():
        sizes.append(sum(c.transport.get_write_buffer_size() for c in open_connections(local)))
        return len(sizes) > 10 and set(sizes[-10:]) == {sizes[-1]} != {0}

    api = local.new_api(teams=["Team " + "x" * 150] * 2000, hall=Public(standings="live"))
    (connection, _), sizes = local.subscribe(api, "/standings"), []
    wait_until(is_stalled)
    skip_ahead(limit * 0.75)
    assert is_open(local, connection)
    skip_ahead(limit * 0.25)
    assert not is_open(local, connection)


@tries("Seconds that an idle connection is kept")
def test_an_idle_connection(local, skip_ahead, limit):
    connection = local.connect()
    connection.sendall(b"GET /x HTTP/1.1\r\n\r\n")
    read_until(connection, b"}")
    assert is_open(local, connection)
    skip_ahead(limit * 0.9)
    assert is_open(local, connection)
    skip_ahead(limit * 0.1)
    assert not is_open(local, connection)


@tries("Seconds that a stream stays open while Redis is silent")
def test_a_stream_while_the_log_is_silent(local, skip_ahead, monkeypatch, limit):
    async def silent(*_, **__):
        raise LogUnavailableError("Redis does not answer.")

    api = local.new_api()
    (stream, _), contest = local.subscribe(api, "/clock"), local.service.contests[api.id]
    monkeypatch.setattr(contest.log, "append", silent)
    assert api.get("/clock").status_code == 503
    skip_ahead(limit * 0.6)
    read_until(stream, b"heartbeat")
    skip_ahead(limit * 0.4)
    assert b"heartbeat" not in read_until(stream, b"0\r\n\r\n")


@tries("Seconds that an unused contest stays in memory")
def test_an_unused_contest(local, skip_ahead, limit):
    def is_held_after(seconds):
        skip_ahead(seconds)
        on_its_loop(local, asyncio.sleep(0.001))  # Every timer that is now due comes before it.
        return api.id in local.service.contests

    api = local.new_api()
    assert [is_held_after(s) for s in (limit * 0.95, limit * 0.05)] == [True, False]
    assert api.get("/clock").json()["phase"] == "running"


def with_world(**world):
    settings = {"world": json.dumps({"flows": [[1]], "start": [1, 1]} | world)}
    return Hall(game="water-2018", started=False).send("change_settings", settings=settings).code


@tries("Rows or columns of a game's map")
def test_the_size_of_a_map(limit):
    assert with_world(flows=[[1] * limit] * limit) is None
    assert with_world(flows=[[1]] * (limit + 1)) == "bad_setting"
    assert with_world(flows=[[1] * (limit + 1)]) == "bad_setting"


@tries("Milliseconds in a round, at least")
def test_the_shortest_round(limit):
    assert [with_world(round_ms=ms) for ms in (limit, limit - 1)] == [None, "bad_setting"]


@tries("Rounds of a game")
def test_the_number_of_rounds(limit):
    hall = Hall(game="water-2018")
    codes = [hall.send("set_clock", seconds_left=10 * n).code for n in (limit, limit + 1)]
    assert codes == [None, "too_many_rounds"]


@tries("Characters in a game's `[world]`, as JSON")
def test_the_size_of_a_worlds_settings(limit):
    hall, world = Hall(game="water-2018", started=False), '{"flows": [[1]], "start": [1, 1]}'
    hall.do("change_settings", settings={"world": world.ljust(limit)})
    with pytest.raises(BadInputError, match="Malformed"):
        hall.send("change_settings", settings={"world": world.ljust(limit + 1)})


@tries("Files in an upload")
def test_files_in_an_upload(limit):
    def parsed(count):
        files = [("files", (f"{n}.csv", b"1")) for n in range(count)]
        request = httpx.Request("POST", "/", files=files)
        return parse_upload(request.headers["content-type"], request.read())

    assert len(parsed(limit).files) == limit
    with pytest.raises(BadInputError, match=f"at most {limit}"):
        parsed(limit + 1)


@tries("Megabytes in an upload")
def test_megabytes_in_an_upload(limit):
    """`test_uploads.py` sends more than that, since it has a worker."""
    assert limit * MB == MAX_UPLOAD_BYTES
