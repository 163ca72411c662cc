"""Which Redis runs. A stand-in for Valkey says what Valkey 9.1 says of Redis 8.8's files."""

import os
import shutil

import pytest

from contest.hosting.binary import redis_server, release_of, writer_of
from contest.hosting.embedded import EmbeddedRedis
from tests.support.hall import sample_setup
from tests.support.processes import create_contest

VALKEY = """
[ "$1" = --version ] && echo 'Valkey server v=9.1.0 sha=0:0 bits=64' && exit
echo "Can't handle RDB format version 14"; echo 'Error reading the RDB base file'; exit 1
"""
BROKEN = "echo 'error while loading shared libraries' >&2; exit 127"
DIES = """[ "$1" = --version ] && echo 'Redis server v=99.0.0' && exit; echo 'No memory'; exit 1"""


def put_on_path(monkeypatch, folder, script, *, alone=False):
    (folder / "bin").mkdir()
    program = folder / "bin/redis-server"
    program.write_text(f"#!/bin/sh\n{script}\n")
    program.chmod(0o755)
    monkeypatch.setenv("PATH", str(program.parent), prepend=None if alone else os.pathsep)
    if alone:
        monkeypatch.setenv("XDG_CACHE_HOME", str(folder))
    return program


@pytest.fixture
def keys(tmp_path):
    """Of a contest in the test's data folder."""
    with EmbeddedRedis(tmp_path / "data") as redis:
        return create_contest(redis.url, sample_setup())


@pytest.mark.parametrize(("version", "is_used"), [("7.0.15", True), ("6.0.16", False)])
def test_a_redis_on_the_path_is_used_unless_it_is_too_old(tmp_path, monkeypatch, version, is_used):
    (tmp_path / "maso-contest/redis").mkdir(parents=True)
    on_path = put_on_path(monkeypatch, tmp_path, f"echo 'Redis server v={version}'", alone=True)
    installed = tmp_path / "maso-contest/redis/bin/redis-server"
    assert redis_server() == (on_path if is_used else installed)


@pytest.mark.parametrize("script", [VALKEY, BROKEN], ids=["Valkey", "one that cannot run"])
def test_the_program_that_wrote_the_folder_is_used_whatever_is_first_on_the_path(
    contest, keys, tmp_path, monkeypatch, script
):
    assert writer_of(tmp_path / "data/redis/appendonlydir") == release_of(redis_server())
    put_on_path(monkeypatch, tmp_path, script)
    assert contest("keys", "sample", "--json") == (0, keys)
    assert "nothing to repair" in contest("repair", "--yes")[1]


@pytest.mark.parametrize(
    ("script", "cause"),
    [(VALKEY, "and Valkey 9.1 ("), (DIES, "redis-server stopped")],
    ids=["Valkey", "one that dies"],
)
def test_healthy_data_is_not_called_damaged_or_repaired_for_the_fault_of_the_program(
    contest, keys, tmp_path, monkeypatch, script, cause
):
    with monkeypatch.context() as meanwhile:
        put_on_path(meanwhile, tmp_path, script, alone=True)
        for command in (["keys", "sample"], ["repair", "--yes"]):
            status, said = contest(*command)
            assert (status, cause in said, "damaged" in said) == (2, True, False), said
    assert contest("keys", "sample", "--json") == (0, keys)


def test_a_repair_never_puts_an_empty_store_in_place(contest, keys, tmp_path):
    files = tmp_path / "data/redis/appendonlydir"
    [appended] = files.glob("*.incr.aof")
    appended.write_bytes(bytes(100))
    before = shutil.copytree(files, tmp_path / "before")
    status, said = contest("repair", "--yes")
    assert (status, "No contest can be saved" in said) == (1, True)
    assert appended.read_bytes() == (before / appended.name).read_bytes()
