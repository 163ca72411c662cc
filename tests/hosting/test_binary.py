import pytest

from contest.hosting.binary import redis_server


@pytest.mark.parametrize(("version", "is_used"), [("7.0.15", True), ("6.0.16", False)])
def test_a_redis_on_the_path_is_used_unless_it_is_too_old(tmp_path, monkeypatch, version, is_used):
    (tmp_path / "maso-contest/redis").mkdir(parents=True)
    on_path = tmp_path / "redis-server"
    on_path.write_text(f"#!/bin/sh\necho 'Redis server v={version} bits=64'\n")
    on_path.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    installed = tmp_path / "maso-contest/redis/bin/redis-server"
    assert redis_server() == (on_path if is_used else installed)
