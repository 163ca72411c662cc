import configparser
import shutil
import ssl
import stat
import subprocess
import sys
from datetime import timedelta
from pathlib import Path

import httpx
import pytest
import trustme
from cryptography.hazmat.primitives import serialization

from contest import Client
from contest.hosting import addresses, tls
from contest.hosting.addresses import HallAddress, card_address
from contest.printouts.network import is_local
from tests.support.caddy import caddy
from tests.support.docs import blocks
from tests.support.hall import sample_setup
from tests.support.processes import create_contest, wait_until
from tests.support.serving import api_at, embedded_url, serve


def plays_over_https(url, data, trusted):
    """A command, a stream and a desk's link, with a certificate that `trusted` vouches for."""
    keys = create_contest(embedded_url(data), sample_setup())
    context = ssl.create_default_context(cafile=trusted)
    assert httpx.get(f"{url}/healthz", verify=context, trust_env=False).status_code == 200
    with api_at(url, "sample", keys) as api, api.follow("/clock", None) as clock:
        next(clock)
        api.do("start_clock")
        assert next(clock)[1]["phase"] == "running"
        assert api.get("/desks/checker-1/link").json()["url"].startswith(f"{url}/c/")


@pytest.fixture
def on_network(monkeypatch, contest):
    def join(*hosts):
        for module in (tls, addresses):
            found = [HallAddress("wlan0", host) for host in hosts]
            monkeypatch.setattr(module, "hall_addresses", found.copy)

    return join


def test_a_self_signed_server_plays_and_the_other_commands_know_its_address(
    contest, on_network, tmp_path, monkeypatch
):
    data = tmp_path / "data"
    with serve(data, "--tls", "self-signed") as server:
        plays_over_https(server.url, data, data / "tls/certificate.pem")
        assert "Each phone will warn" in server.output()
        monkeypatch.setenv("SSL_CERT_FILE", str(data / "tls/certificate.pem"))
        with Client(server.url, "sample") as client:
            assert client.get("clock")["phase"] == "running"
        assert contest("chief", "pause", "sample", "--yes")[0] == 0
        with pytest.raises(httpx.TransportError):
            httpx.get(f"http://127.0.0.1:{server.port}/healthz", trust_env=False)
    assert "Traceback" not in server.output()
    assert stat.S_IMODE((data / "tls/key.pem").stat().st_mode) == 0o600
    on_network("192.168.1.7")
    assert card_address() == f"https://192.168.1.7:{server.port}"


def test_a_self_signed_certificate_is_kept_for_as_long_as_it_serves(on_network, monkeypatch):
    on_network("192.168.1.7")
    first = tls.self_signed("0.0.0.0")
    assert {"192.168.1.7", "127.0.0.1", "localhost"} <= set(first.names)
    on_network("192.168.1.7", "172.17.0.1")
    assert tls.self_signed("0.0.0.0") == first
    on_network("10.0.0.9")
    second = tls.self_signed("0.0.0.0")
    assert {"10.0.0.9", "192.168.1.7"} <= set(second.names)
    monkeypatch.setattr(tls, "RENEWED_BEFORE", timedelta(days=400))
    assert tls.self_signed("0.0.0.0").fingerprint != second.fingerprint


@pytest.fixture
def pems(tmp_path, monkeypatch):
    authority = trustme.CA()
    issued = authority.issue_cert("maso.example.org", "127.0.0.1")
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    issued.cert_chain_pems[0].write_to_path(tmp_path / "cert.pem")
    issued.private_key_pem.write_to_path(tmp_path / "key.pem")
    authority.private_key_pem.write_to_path(tmp_path / "other.pem")
    key = serialization.load_pem_private_key(issued.private_key_pem.bytes(), None)
    pkcs8, lock = serialization.PrivateFormat.PKCS8, serialization.BestAvailableEncryption(b"x")
    (tmp_path / "locked.pem").write_bytes(
        key.private_bytes(serialization.Encoding.PEM, pkcs8, lock)
    )
    monkeypatch.chdir(tmp_path)


@pytest.mark.usefixtures("pems")
def test_a_server_with_its_own_certificate_plays_and_the_cards_get_its_name(contest, tmp_path):
    with serve(tmp_path / "data", "--tls-cert", "cert.pem", "--tls-key", "key.pem") as server:
        plays_over_https(server.url, tmp_path / "data", "ca.pem")
    assert card_address() == f"https://maso.example.org:{server.port}"


@pytest.mark.usefixtures("pems")
@pytest.mark.parametrize(
    ("flags", "said"),
    [
        ("--tls-cert none.pem", "none.pem: No such file"),
        ("--tls-cert key.pem --tls-key cert.pem", "key.pem holds no certificate"),
        ("--tls-cert cert.pem", "cert.pem holds no private key"),
        ("--tls-cert cert.pem --tls-key other.pem", "cannot be used with cert.pem: key values mis"),
        ("--tls-cert cert.pem --tls-key locked.pem", "locked.pem has a password"),
        ("--tls-key key.pem", "needs --tls-cert"),
        ("--tls self-signed --tls-cert cert.pem", "either"),
        ("--tls yes", "self-signed"),
    ],
)
def test_a_certificate_that_cannot_be_used_is_refused_in_a_sentence(contest, flags, said):
    status, text = contest("serve", "--port", 0, *flags.split())
    assert (status, said in text, text.count("\n")) == (2, True, 1), text


def unit_in(home):
    [unit] = blocks("docs/https.md", "ini")
    unit = unit.replace("/home/maso/maso-contest/.venv/bin", str(Path(sys.executable).parent))
    return unit.replace("/home/maso", str(home))


def test_the_recipe_for_a_rented_server_plays_behind_caddy(tmp_path):
    unit = configparser.ConfigParser()
    unit.read_string(unit_in(tmp_path))
    _, command, *flags = unit["Service"]["ExecStart"].split()
    assert (command, *flags[:2]) == ("serve", "--port", "8000"), "where the Caddyfile sends it"
    with (
        serve(tmp_path / "data", *flags[2:], CONTEST_BACKUP_SECONDS=1) as server,
        caddy(tmp_path, server.port) as proxy,
    ):
        plays_over_https(proxy.url, tmp_path / "data", proxy.root)
        wait_until(lambda: list(tmp_path.glob("backups/sample.*")))
    assert server.returncode == 0, "or systemd would call its stop a failure"


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="needs systemd's own checker")
def test_systemd_finds_no_fault_in_the_unit(tmp_path):
    (tmp_path / "maso.service").write_text(unit_in(tmp_path))
    command = ["systemd-analyze", "verify", "--man=no", tmp_path / "maso.service"]
    result = subprocess.run(command, capture_output=True, text=True)
    assert (result.returncode, "maso.service" in result.stderr) == (0, False), result.stderr


@pytest.mark.parametrize(
    ("local", "public"),
    [
        ("http://192.168.1.7:8000", "http://195.113.20.1:8000"),
        ("https://[fd00::7]:8000", "https://[2001:718::7]"),
        ("https://Laptop.LOCAL.:8000", "https://local.example.org"),
        ("http://laptop", "https://maso.example.org"),
    ],
)
def test_only_a_local_address_needs_the_wi_fi_of_the_hall(local, public):
    assert (is_local(local), is_local(public)) == (True, False)
