"""Waits until every replica that a failover could promote holds what a connection has written.

Fewer will not do. While one replica is being promoted, the old primary may still take writes, and
another replica still confirms them. A replica that is down cannot be promoted, so it is left out.
"""

from typing import Any

from redis import RedisError
from redis.asyncio import Redis
from redis.asyncio.connection import AbstractConnection

from contest.errors import LogUnavailableError
from contest.store.address import Address
from contest.store.connection import ask

WAIT_MS = 2000

_REPLACED = "Redis's primary has been replaced."


class Replicas:
    def __init__(self, address: Address, redis: Redis) -> None:
        self._address = address
        self._sentinels: list[Any] = []
        if address.kind == "sentinel":
            pool: Any = redis.connection_pool
            self._sentinels = list(pool.sentinel_manager.sentinels)

    @property
    def are_awaited(self) -> bool:
        return self._address.replicas != 0

    async def wait(self, connection: AbstractConnection) -> None:
        """WAIT speaks only for the writes of the connection that it is sent on."""
        needed = self._address.replicas
        if needed is None:
            count_them = self._under_sentinel if self._sentinels else _in_cluster
            needed = await count_them(connection)
        count = await ask(connection, "WAIT", needed, WAIT_MS)
        if count < needed:
            raise LogUnavailableError(f"Only {count} of {needed} replicas took the write.")

    async def _under_sentinel(self, connection: Any) -> int:
        info = (await ask(connection, "INFO", "replication")).decode().splitlines()
        linked = {_place_in_info(line) for line in info if ":ip=" in line}
        promotable = set()
        for primary, replicas in await self._ask_sentinels():
            if primary != (connection.host, connection.port):
                raise LogUnavailableError(_REPLACED)
            known = {(each["ip"], each["port"]): each for each in replicas}
            # A sentinel lists a former primary as a replica for some seconds before it is one.
            following = {place for place, each in known.items() if each["master-host"] != "?"}
            down = {place for place, each in known.items() if each["is_sdown"]}
            promotable |= (following | linked) - down
        return max(1, len(promotable))

    async def _ask_sentinels(self) -> list[tuple[tuple[str, int], list[dict[str, Any]]]]:
        """The views of half of them, so of at least one from any majority that has failed over."""
        name, views = self._address.name, []
        for sentinel in list(self._sentinels):
            try:
                async with sentinel.pipeline(transaction=False) as questions:
                    questions.execute_command("SENTINEL GET-MASTER-ADDR-BY-NAME", name)
                    questions.execute_command("SENTINEL SLAVES", name)
                    (host, port), replicas = await questions.execute()
            except RedisError:
                self._sentinels.remove(sentinel)
                self._sentinels.append(sentinel)  # So that a hung one delays only one write.
                continue
            views.append(((host.decode() if isinstance(host, bytes) else host, port), replicas))
            if 2 * len(views) >= len(self._sentinels):
                return views
        raise LogUnavailableError("Fewer than half of the sentinels answer.")


def _place_in_info(line: str) -> tuple[str, int]:
    """From a line such as `slave0:ip=10.0.0.6,port=6379,state=online`."""
    fields = dict(field.split("=") for field in line.partition(":")[2].split(","))
    return fields["ip"], int(fields["port"])


async def _in_cluster(connection: AbstractConnection) -> int:
    """The flag `fail` means that most primaries agree that a node is down."""
    lines = (await ask(connection, "CLUSTER", "NODES")).decode().splitlines()
    nodes = [(name, flags.split(","), of) for name, _, flags, of, *_ in map(str.split, lines)]
    primary = next((name for name, flags, _ in nodes if {"myself", "master"} <= set(flags)), None)
    if primary is None:
        raise LogUnavailableError(_REPLACED)
    return sum(of == primary and "fail" not in flags for _, flags, of in nodes)
