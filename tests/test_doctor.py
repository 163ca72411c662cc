import socket
from types import SimpleNamespace

import pytest

from contest.hosting.addresses import hall_addresses
from tests.support.serving import outside_redis


@pytest.fixture(autouse=True)
def laptop(monkeypatch):
    """Its interfaces and its disk are made up, so that the findings are the same anywhere."""
    hosts = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "eth0": "10.0.0.9", "wlan0": "192.168.1.7"}
    addresses = {n: [SimpleNamespace(family=socket.AF_INET, address=a)] for n, a in hosts.items()}
    stats = {name: SimpleNamespace(isup=name != "eth0") for name in hosts}
    monkeypatch.setattr("psutil.net_if_addrs", lambda: addresses)
    monkeypatch.setattr("psutil.net_if_stats", lambda: stats)
    monkeypatch.setattr("psutil.disk_partitions", lambda all: [])
    monkeypatch.setattr("shutil.disk_usage", lambda _: SimpleNamespace(free=10**10))


def said_about(report, check, level):
    found = [f for f in report["findings"] if (f["check"], f["level"]) == (check, level)]
    return " ".join(finding["message"] for finding in found)


def test_the_likeliest_address_comes_first():
    assert [address.host for address in hall_addresses()] == ["192.168.1.7", "172.17.0.1"]


def test_a_sound_laptop_is_ready_and_nothing_is_sent_to_the_network(contest, monkeypatch):
    families, connect = [], socket.socket.connect

    def noting(connection, address):
        families.append(connection.family)
        return connect(connection, address)

    monkeypatch.setattr(socket.socket, "connect", noting)
    status, report = contest("doctor", "--port", "8123", "--json")
    assert (status, report["ready"]) == (0, True)
    assert "http://192.168.1.7:8123/" in said_about(report, "address", "ok")
    assert "needs no internet" in said_about(report, "durability", "ok")
    assert "--backups" in said_about(report, "backups", "warning")
    assert set(families) == {socket.AF_UNIX}


def test_every_fault_is_told_in_one_run(contest, monkeypatch, tmp_path):
    in_memory = SimpleNamespace(mountpoint=str(tmp_path), fstype="tmpfs")
    monkeypatch.setattr("psutil.disk_partitions", lambda all: [in_memory])
    monkeypatch.setattr("shutil.disk_usage", lambda _: SimpleNamespace(free=50_000_000))
    monkeypatch.setattr("resource.getrlimit", lambda _: (256, 256))
    status, report = contest("doctor", "--backups", tmp_path / "no-stick/maso", "--json")
    assert (status, report["ready"]) == (1, False)
    assert "50 MB free" in said_about(report, "disk", "fault")
    assert "is in memory" in said_about(report, "disk", "fault")
    assert "only 256 files" in said_about(report, "open files", "warning")
    assert "Plug the stick in" in said_about(report, "backups", "fault")


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        ("--appendonly no", "appendonly is off"),
        ("--appendonly yes --appendfsync everysec", "appendfsync is everysec"),
        ("--appendonly yes --appendfsync always --maxmemory-policy allkeys-lru", "may evict"),
    ],
)
def test_an_outside_redis_that_may_lose_entries_is_a_fault(
    contest, monkeypatch, tmp_path, flags, said
):
    with outside_redis(tmp_path, *flags.split(), password="sesame") as url:
        monkeypatch.setenv("REDIS_URL", url)
        status, text = contest("doctor")
    assert (status, said in text, "sesame" in text) == (1, True, False)


def test_the_settings_of_a_redis_that_hides_them_can_be_attested(contest, monkeypatch, tmp_path):
    with outside_redis(tmp_path, "--appendonly", "yes", "--rename-command", "CONFIG", "") as url:
        monkeypatch.setenv("REDIS_URL", url)
        status, report = contest("doctor", "--json")
        assert (status, "settings=attested" in said_about(report, "durability", "fault")) == (
            1,
            True,
        )
        monkeypatch.setenv("REDIS_URL", f"{url}?settings=attested")
        status, report = contest("doctor", "--json")
        assert (status, "you have attested" in said_about(report, "durability", "ok")) == (0, True)
