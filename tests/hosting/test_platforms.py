"""Windows is imitated by taking away what it lacks. A hall is imitated by taking the network."""

import subprocess
import sys

import pytest

from contest.hosting.binary import redis_server
from tests.support.hall import CASES
from tests.support.processes import environment, free_port, is_healthy, wait_until
from tests.support.serving import can_unshare

AS_WINDOWS = """
import asyncio, multiprocessing, os, signal, sys, psutil  # These ask the platform itself.
sys.modules.update(dict.fromkeys(["fcntl", "resource", "pwd", "grp", "termios", "uvloop"]))
del os.fork, os.getuid, os.nice, signal.SIGHUP, signal.pthread_kill
"""
RUN = "from contest.cli import main; main()"


def as_windows(script, *arguments):
    return [sys.executable, "-c", AS_WINDOWS + script, *map(str, arguments)]


def finished(command, **variables):
    result = subprocess.run(
        command, env=environment(**variables), capture_output=True, text=True, timeout=120
    )
    assert "Traceback" not in result.stderr, result.stderr
    return result


def test_on_windows_every_module_but_the_embedded_redis_loads_and_offline_commands_run():
    script = """
import importlib, pkgutil, contest
needs_posix = ["contest.__main__", "contest.hosting.embedded", "contest.backups.repairing"]
for module in pkgutil.walk_packages(contest.__path__, "contest."):
    if module.name not in needs_posix:
        importlib.import_module(module.name)
"""
    result = finished(
        as_windows(script + RUN, "score", CASES / "worked-example/grids.txt", "--json")
    )
    assert '"score":4101' in result.stdout


def test_on_windows_what_cannot_run_says_the_way_forward(tmp_path):
    script = """
import runpy
from contest.cli import run
print([run(command) for command in (["serve"], ["keys", "maso"], ["repair"])])
runpy.run_module("workers")
"""
    result = finished(as_windows(script), CONTEST_DATA=tmp_path)
    assert (result.stdout, result.returncode) == ("[2, 2, 2]\n", 2)
    messages = result.stderr.splitlines()
    assert len(messages) == 4
    assert all("WSL" in message and "CONTEST_REDIS_URL" in message for message in messages)


def test_on_windows_an_outside_redis_is_served_with_no_worker(redis_url):
    port = free_port()
    command = as_windows(RUN, "serve", "--port", port)
    env = environment(CONTEST_REDIS_URL=redis_url)
    with subprocess.Popen(command, env=env, stderr=subprocess.PIPE, text=True) as server:
        wait_until(lambda: server.poll() is not None or is_healthy(f"http://127.0.0.1:{port}"))
        server.terminate()
        said = server.communicate()[1]
    assert server.returncode == 0, said
    assert "Only the web server is starting" in said


OFFLINE = """
import fcntl, socket, struct, urllib.request
with socket.socket() as control:  # A new network has only loopback, and even that is down.
    fcntl.ioctl(control, 0x8914, struct.pack("16sH14x", b"lo", 1))
from contest.hosting.supervisor import serving
with serving("0.0.0.0", 0, lambda url: None) as served:
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    print([opener.open(served.url + path).status for path in ("/healthz", "/c/maso/desk")])
"""


@pytest.mark.skipif(not can_unshare("-rn"), reason="taking the network away needs Linux")
def test_a_prepared_laptop_starts_with_no_internet_and_an_unprepared_one_says_why(tmp_path):
    offline = ["unshare", "-rn", sys.executable]
    assert finished([sys.executable, "-c", RUN, "doctor"], CONTEST_DATA=tmp_path).returncode < 2
    assert redis_server().exists()
    assert finished([*offline, "-c", OFFLINE], CONTEST_DATA=tmp_path).stdout == "[200, 200]\n"

    bare = {"CONTEST_DATA": tmp_path, "XDG_CACHE_HOME": tmp_path / "empty", "HOME": tmp_path}
    hide_redis = "import os; os.environ['PATH'] = ''; "
    result = finished([*offline, "-c", hide_redis + RUN, "keys", "maso"], **bare)
    assert result.returncode == 2
    assert "Connect to the internet once" in result.stderr
