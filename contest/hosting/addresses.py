"""Where will phones reach this machine? Read from its interfaces: nothing is sent."""

import socket
from ipaddress import IPv4Address
from typing import NamedTuple

import psutil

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


def _unlikeliness(address: HallAddress) -> tuple[bool, bool, bool]:
    host = IPv4Address(address.host)
    return address.interface.lower().startswith(_VIRTUAL), host.is_link_local, not host.is_private
