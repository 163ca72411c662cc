"""Where will phones reach this machine? Read from its interfaces: nothing is sent."""

import socket
from contextlib import suppress
from ipaddress import IPv4Address
from typing import NamedTuple
from urllib.parse import urlsplit

import psutil

from contest.hosting.folders import data_folder

DEFAULT_PORT = 8000
EVERY_ADDRESS = ("0.0.0.0", "::")
LOOPBACK = ("127.0.0.1", "::1", "localhost")
LAST_SERVED = "last-served.txt"

# Bridges and tunnels, which a phone in the hall cannot reach.
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vbox", "vmnet", "tun", "utun", "wg", "tailscale")


class HallAddress(NamedTuple):
    interface: str
    host: str


def hall_addresses() -> list[HallAddress]:
    """This machine's IPv4 addresses on networks that are up, the likeliest first."""
    up = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    found = [
        HallAddress(name, each.address)
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if name in up and each.family == socket.AF_INET
        if not IPv4Address(each.address).is_loopback
    ]
    return sorted(found, key=_unlikeliness)


def url_of(scheme: str, host: str, port: int) -> str:
    return f"{scheme}://[{host}]:{port}" if ":" in host else f"{scheme}://{host}:{port}"


def note_served(url: str) -> None:
    """For the commands that print this server's address, whether it runs then or not."""
    with suppress(OSError):  # With a Redis of one's own, there may be no data folder.
        data_folder().mkdir(parents=True, exist_ok=True)
        (data_folder() / LAST_SERVED).write_text(url, encoding="utf-8")


def last_served() -> tuple[str, str, int]:
    """The scheme, host and port of the latest `contest serve`, or else the usual ones."""
    with suppress(OSError, ValueError):
        url = urlsplit((data_folder() / LAST_SERVED).read_text(encoding="utf-8"))
        if url.scheme in ("http", "https") and url.hostname and url.port:
            return url.scheme, url.hostname, url.port
    return "http", EVERY_ADDRESS[0], DEFAULT_PORT


def card_address() -> str:
    """The address for the desk cards, where the organiser names none."""
    scheme, host, port = last_served()
    if host in EVERY_ADDRESS + LOOPBACK:
        host = next((address.host for address in hall_addresses()), LOOPBACK[0])
    return url_of(scheme, host, port)


def _unlikeliness(address: HallAddress) -> tuple[bool, bool, bool]:
    host = IPv4Address(address.host)
    return address.interface.lower().startswith(_VIRTUAL), host.is_link_local, not host.is_private
