"""Real processes on loopback: Redis, the web server and the `contest` command."""

import asyncio
import json
import os
import socket
import subprocess
import sys
import time
import uuid
from contextlib import contextmanager, suppress
from itertools import chain

import httpx

from contest.referee.folding import load
from contest.store.contests import Store
from contest.store.credentials import current_keys
from tests.support.hall import body

CONTEST = [sys.executable, "-m", "contest"]


def wait_until(condition, timeout_s=60):
    """Return the first true value of `condition`."""
    deadline = time.monotonic() + timeout_s
    while not (value := condition()):
        assert time.monotonic() < deadline, f"still waiting for {condition}"
        time.sleep(0.02)
    return value


def _own_ports():
    """Below the range that the system hands out, and apart from the other xdist workers', so that
    nobody takes one before its server starts, or while that is down."""
    worker = int(os.environ.get("PYTEST_XDIST_WORKER", "gw0").removeprefix("gw"))
    workers = int(os.environ.get("PYTEST_XDIST_WORKER_COUNT", "1"))
    ports = range(11_000 + worker, 32_000, workers)
    first = os.getpid() * 101 % len(ports)  # Two runs on one machine start far apart.
    return chain(ports[first:], ports[:first])


_PORTS = _own_ports()


def free_port():
    for port in _PORTS:
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port
    raise AssertionError("no port is free")


def environment(**variables):
    """This process's environment without its own contest settings, plus `variables`."""
    kept = {k: v for k, v in os.environ.items() if not k.startswith(("CONTEST_", "REDIS_"))}
    return kept | {name: str(value) for name, value in variables.items()}


def run_contest(*arguments, cwd=None, input=None, **variables):
    """Run the command line to its end. No run may ever show a traceback."""
    result = subprocess.run(
        [*CONTEST, *map(str, arguments)],
        cwd=cwd,
        input=input or "",
        env=environment(**variables),
        capture_output=True,
        encoding="utf-8",
        timeout=170,
    )
    assert "Traceback" not in result.stderr, result.stderr
    return result


def is_healthy(url):
    try:
        return httpx.get(f"{url}/healthz", trust_env=False, verify=False).status_code == 200
    except httpx.TransportError:
        return False


@contextmanager
def web_server(redis_url, log_path, port=None, **variables):
    """A `contest web` process. It has `url`, and is stopped on the way out."""
    port = port or free_port()
    env = environment(CONTEST_REDIS_URL=redis_url, **variables)
    with log_path.open("ab") as log:
        process = subprocess.Popen([*CONTEST, "web", "--port", str(port)], env=env, stderr=log)
    process.url, process.log_path = f"http://127.0.0.1:{port}", log_path
    try:
        wait_until(lambda: process.poll() is not None or is_healthy(process.url))
        assert process.poll() is None, log_path.read_text()
        yield process
    finally:
        process.terminate()
        process.wait(30)


def logged_so_far(server, api):
    """The lines that a running web server has logged. A thread of its own writes them, in order,
    so this sends one more command, which is refused, and waits for that one's line."""
    mark = uuid.uuid4().hex
    assert api.send("withdraw_team", id=mark, team=0, reason="a mark").status_code == 409
    wait_until(lambda: mark.encode() in server.log_path.read_bytes())
    before = server.log_path.read_bytes().partition(mark.encode())[0]
    return before.decode().split("\n")[:-1]


def on_store(redis_url, action):
    async def act():
        async with Store.at(redis_url) as store:
            return await action(store)

    return asyncio.run(act())


def create_contest(redis_url, setup, members=None):
    """Record a contest and return its keys."""

    async def create(store):
        await store.create(setup, members)
        return current_keys(await store.secret(setup.id), await load(store.log(setup.id), setup.id))

    return on_store(redis_url, create)


class Api:
    """One contest over HTTP. `by` names whose key to send; None sends none."""

    def __init__(self, url, contest_id, keys):
        self.url, self.id, self.keys = url, contest_id, keys
        base_url = f"{url}/api/contests/{contest_id}"
        self.http = httpx.Client(base_url=base_url, timeout=30, trust_env=False, verify=False)

    def headers(self, by):
        return {"Authorization": f"Bearer {self.keys[by]}"} if by else {}

    def get(self, path, by="chief", **params):
        return self.http.get(path, headers=self.headers(by), params=params or None)

    def send(self, type, by="chief", preview=False, **fields):
        params = {"preview": "true"} if preview else None
        command = body(type, **fields)
        return self.http.post("/commands", json=command, headers=self.headers(by), params=params)

    def do(self, type, by="chief", **fields):
        """Send a command that must be accepted, and return its seq."""
        reply = self.send(type, by, **fields)
        assert reply.status_code == 200, reply.text
        return reply.json()["seq"]

    @contextmanager
    def follow(self, path, by="chief", **headers):
        """Yields an iterator of the stream's events, each as `(id, value)`."""
        headers = self.headers(by) | {"Accept": "text/event-stream"} | headers
        with self.http.stream("GET", path, headers=headers) as reply:
            assert reply.status_code == 200, reply.read()
            yield _events(reply)


def _events(reply):
    pending = b""
    for chunk in reply.iter_bytes():
        *frames, pending = (pending + chunk).split(b"\n\n")
        for frame in frames:
            fields = dict(line.split(b": ", 1) for line in frame.split(b"\n"))
            if b"data" in fields:
                yield fields.get(b"id", b"").decode(), json.loads(fields[b"data"])
