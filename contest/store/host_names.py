"""Tells which host names and addresses mean one machine."""

import asyncio
import socket
import time
from collections.abc import Iterable
from contextlib import suppress
from ipaddress import ip_address

CACHE_S = 10
LOOKUP_S = 1


class HostNames:
    def __init__(self) -> None:
        self._cache: dict[str, tuple[float, set[str]]] = {}

    async def canonical(self, hosts: Iterable[str]) -> dict[str, str]:
        """For each host, the first of them that shares an address with it."""
        unique = list(dict.fromkeys(hosts))
        found = {host: {host} for host in unique}
        if names := [host for host in unique if not _is_address(host)]:
            found |= zip(names, await asyncio.gather(*map(self._addresses, names)), strict=True)
        return {host: next(h for h in unique if found[h] & found[host]) for host in unique}

    async def _addresses(self, name: str) -> set[str]:
        """If the lookup fails, the last answer stands. With none, the name matches only itself."""
        expires_at, addresses = self._cache.get(name, (0, {name}))
        if time.monotonic() >= expires_at:
            with suppress(OSError, UnicodeError):
                async with asyncio.timeout(LOOKUP_S):
                    loop = asyncio.get_running_loop()
                    found = await loop.getaddrinfo(name, None, type=socket.SOCK_STREAM)
                    addresses = {str(place[0]) for *_, place in found}
            self._cache[name] = time.monotonic() + CACHE_S, addresses
        return addresses


def _is_address(host: str) -> bool:
    try:
        ip_address(host)
    except ValueError:
        return False
    return True
