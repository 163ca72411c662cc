"""Waits until every replica that a failover could promote holds what a connection has written.

Fewer will not do. While one replica is being promoted, the old primary may still take writes, and
another replica still confirms them. A replica that is down cannot be promoted, so it is left out.
So is one that is syncing, as long as the sentinels would choose another, which is waited for.
"""

from collections.abc import Iterable
from typing import Any

from redis import RedisError
from redis.asyncio import Redis
from redis.asyncio.connection import AbstractConnection

from contest.errors import LogUnavailableError
from contest.store.address import Address
from contest.store.connection import ask
from contest.store.host_names import HostNames

WAIT_MS = 2000

_REPLACED = "Redis's primary has been replaced."
_INFO_PERIOD_MS = 1000
"""In a failover, a sentinel asks each replica anew unless its last answer is younger than this."""

Place = tuple[str, int]
Listing = list[tuple[Place, dict[str, Any]]]
"""The replicas as one sentinel sees them."""


class Replicas:
    def __init__(self, address: Address, redis: Redis) -> None:
        self._address = address
        self._host_names = HostNames()
        self._sentinels: list[Any] = []
        if address.kind == "sentinel":
            pool: Any = redis.connection_pool
            self._sentinels = list(pool.sentinel_manager.sentinels)

    @property
    def are_awaited(self) -> bool:
        return self._address.replicas != 0

    async def wait(self, connection: AbstractConnection) -> None:
        """WAIT covers only the writes of the connection that it is sent on."""
        if self._address.replicas is not None:
            await _wait_for(connection, self._address.replicas)
        elif not self._sentinels:
            await _wait_for(connection, await _in_cluster(connection))
        else:
            awaited, syncing = await self._under_sentinel(connection)
            await _wait_for(connection, max(1, len(awaited)), awaited)
            if syncing:
                # WAIT gives only a count, which may include a different replica that just caught
                # up.
                awaited, _ = await self._under_sentinel(connection)
                await _wait_for(connection, max(1, len(awaited)), awaited)

    async def _under_sentinel(self, connection: Any) -> tuple[set[Place], set[Place]]:
        """The replicas to wait for, and those that are left out because they are syncing."""
        info = (await ask(connection, "INFO", "replication")).decode().splitlines()
        links = [_link_in_info(line) for line in info if ":ip=" in line]
        primaries, views = zip(*await self._ask_sentinels(), strict=True)
        # The primary may know a replica by its name, and a sentinel by its address.
        hosts = [each["ip"] for view in views for each in view]
        hosts += [host for host, *_ in (*links, *primaries)]
        same = await self._host_names.canonical([*hosts, connection.host])
        if {(same[h], port) for h, port in primaries} != {(same[connection.host], connection.port)}:
            raise LogUnavailableError(_REPLACED)
        linked = {(same[host], port) for host, port, _ in links}
        syncing = {(same[host], port) for host, port, confirms in links if not confirms}
        promotable, in_step = set(), linked - syncing
        for view in views:
            listed = [((same[each["ip"]], each["port"]), each) for each in view]
            up = [(place, each) for place, each in listed if not each["is_sdown"]]
            # A sentinel lists a former primary as a replica for some seconds before it is one.
            following = {place for place, each in up if each["master-host"] != "?"}
            down = dict(listed).keys() - dict(up).keys()
            promotable |= (following | linked) - down
            syncing = _passed_over(syncing, in_step, up)
        return promotable - syncing, syncing

    async def _ask_sentinels(self) -> list[tuple[Place, list[dict[str, Any]]]]:
        """Asks half of the sentinels. Any majority that made a failover includes one of those."""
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


async def _wait_for(
    connection: AbstractConnection, needed: int, awaited: Iterable[Place] = ()
) -> None:
    count = await ask(connection, "WAIT", needed, WAIT_MS)
    if count < needed:
        places = ", ".join(f"{host}:{port}" for host, port in sorted(awaited))
        which = places and f" These are waited for: {places}."
        raise LogUnavailableError(f"Only {count} of {needed} replicas took the write.{which}")


def _link_in_info(line: str) -> tuple[str, int, bool]:
    """A replica's host and port, and whether it confirms writes, from a line such as
    `slave0:ip=10.0.0.6,port=6379,state=online,offset=14`. One that is still loading what it was
    sent is online, at offset 0."""
    fields = dict(field.split("=") for field in line.partition(":")[2].split(","))
    confirms = fields["state"] == "online" and fields["offset"] != "0"
    return fields["ip"], int(fields["port"]), confirms


def _passed_over(syncing: set[Place], in_step: set[Place], up: Listing) -> set[Place]:
    """Those of the syncing replicas to which this sentinel would prefer one that is in step. It
    promotes the lowest priority but 0, and of those the highest offset."""
    sound = [
        (each["slave-priority"], -each["slave-repl-offset"])
        for place, each in up
        if place in in_step and each["slave-priority"]
        if (each["flags"], each["master-link-status"]) == ("slave", "ok")
    ]
    if not sound:
        return set()

    def could_win(seen: dict[str, Any]) -> bool:
        # An older offset may be from before a restart, and is never what the sentinel goes by.
        offset = seen["slave-repl-offset"] if seen["info-refresh"] <= _INFO_PERIOD_MS else 0
        return bool(seen["slave-priority"]) and (seen["slave-priority"], -offset) <= min(sound)

    return syncing - {place for place, each in up if could_win(each)}


async def _in_cluster(connection: AbstractConnection) -> int:
    """The flag `fail` means that most primaries agree that a node is down."""
    lines = (await ask(connection, "CLUSTER", "NODES")).decode().splitlines()
    nodes = [(name, flags.split(","), of) for name, _, flags, of, *_ in map(str.split, lines)]
    primary = next((name for name, flags, _ in nodes if {"myself", "master"} <= set(flags)), None)
    if primary is None:
        raise LogUnavailableError(_REPLACED)
    return sum(of == primary and "fail" not in flags for _, flags, of in nodes)
