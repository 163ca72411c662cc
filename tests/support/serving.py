"""`contest serve` and Redis servers that a test may kill, fill and misconfigure."""

import subprocess
from contextlib import contextmanager, suppress

import httpx
import psutil
import redis

from contest.hosting.binary import redis_server
from contest.hosting.embedded import EmbeddedRedis
from tests.support.processes import CONTEST, Api, environment, free_port, is_healthy, wait_until

_MARKS = {"web": " -m contest web", "worker": " -m workers", "redis": "-server "}


def is_alive(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


class Serve(psutil.Popen):
    def child(self, name):
        """The live child that is the `web` server, the `worker` or `redis`, if there is one."""
        for child in self.children():
            with suppress(psutil.NoSuchProcess):
                if _MARKS[name] in " ".join(child.cmdline()) and is_alive(child):
                    return child
        return None

    def output(self):
        """What it has written by now. Lines come late, so wait for one; and look for what must
        not be there only once it has stopped."""
        return self.log_path.read_text()


@contextmanager
def serve(data, *flags, port=None, inside=(), **variables):
    """A healthy `contest serve` on the data folder `data`. `inside` is a command to run it by."""
    port = port or free_port()
    command = [*map(str, [*inside, *CONTEST, "serve", "--port", port, *flags])]
    env = environment(CONTEST_DATA=data, CONTEST_RATE_LIMIT=0, **variables)
    log_path = data.with_name(f"serve-{port}.log")
    with log_path.open("wb") as log:  # An earlier start's "Serving at" must not count.
        process = Serve(command, env=env, stdout=log, stderr=log)
    scheme = "https" if any(part.startswith("--tls") for part in command) else "http"
    process.url, process.port, process.log_path = f"{scheme}://127.0.0.1:{port}", port, log_path
    try:
        wait_until(lambda: process.poll() is not None or "Serving at" in process.output())
        wait_until(lambda: process.poll() is not None or is_healthy(process.url))
        assert process.poll() is None, process.output()
        yield process
    finally:
        with suppress(psutil.NoSuchProcess):
            process.terminate()
        process.communicate(timeout=60)


def embedded_url(data):
    return EmbeddedRedis(data).url


@contextmanager
def outside_redis(folder, *flags, password=None):
    """A Redis on a loopback port, with Redis's own defaults but for `flags`. Yields its URL."""
    port = free_port()
    flags += ("--requirepass", password) if password else ()
    command = [redis_server(), "--port", str(port), "--bind", "127.0.0.1", "--save", "", *flags]
    url = f"redis://{f':{password}@' if password else ''}127.0.0.1:{port}"
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL) as process:
        try:
            wait_until(lambda: _answers(url))
            yield url
        finally:
            process.kill()


def _answers(url):
    with suppress(redis.RedisError), redis.Redis.from_url(url) as client:
        return client.ping()
    return False


@contextmanager
def api_at(url, contest_id, keys):
    api = Api(url, contest_id, keys)
    with api.http:
        yield api


def post_until_judged(api, command, by="chief"):
    """Send one command as a station does: the same `id` again, until it has an outcome."""

    def post():
        with suppress(httpx.TransportError):
            reply = api.http.post("/commands", json=command, headers=api.headers(by))
            assert reply.status_code in (200, 409, 503), reply.text
            return reply.status_code != 503 and reply.json()
        return None

    return wait_until(post)


def alarms(api):
    """The message of each alarm, by kind."""
    reply = api.get("/alarms")
    assert reply.status_code == 200, reply.text
    return {alarm["kind"]: alarm["message"] for alarm in reply.json()["alarms"]}


def can_unshare(*flags):
    """Whether a process may have namespaces of its own here, for a tiny disk or no network."""
    with suppress(OSError):
        return subprocess.run(["unshare", *flags, "true"], capture_output=True).returncode == 0
    return False
