"""The one place where Redis clients are made: for one server, Sentinel or a Cluster."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from typing import Any, cast

import redis as blocking
from redis import RedisError
from redis.asyncio import BlockingConnectionPool, Redis, RedisCluster
from redis.asyncio.cluster import ClusterNode
from redis.asyncio.connection import (
    AbstractConnection,
    SSLConnection,
    UnixDomainSocketConnection,
)
from redis.asyncio.retry import Retry
from redis.asyncio.sentinel import (
    MasterNotFoundError,
    Sentinel,
    SentinelConnectionPool,
)
from redis.backoff import NoBackoff
from redis.exceptions import RedisClusterException

from contest.errors import BadInputError, LogUnavailableError
from contest.store.address import Address, parse_address

TIMEOUT_S = 5
SENTINEL_TIMEOUT_S = 1
POOL_SIZE = 512

_TRUST_ADVICE = (
    "For a self-signed certificate, add ?ssl_ca_certs=FILE to the URL, or ?ssl_cert_reqs=none to "
    "leave it unchecked."
)


class _Sentinels(Sentinel):
    async def discover_master(self, service_name: str) -> Any:
        """redis-py moves the sentinel that answers to the front. When two calls do so at once,
        another drops out of its list, and would never be asked again, or closed."""
        before = list(self.sentinels)
        try:
            return await super().discover_master(service_name)
        finally:
            self.sentinels[:] = dict.fromkeys([*self.sentinels, *before])


class _SentinelPool(SentinelConnectionPool):
    async def aclose(self) -> None:
        await super().aclose()
        await self.sentinel_manager.aclose()


def connect(address: Address) -> Redis:
    """A client that never resends: a resent append would meet its own success as a conflict."""
    options: dict[str, Any] = {
        **address.login,
        **_transport(address, TIMEOUT_S),
        "retry": Retry(NoBackoff(), 0),
        "max_connections": POOL_SIZE,
    }
    make = {"cluster": _to_cluster, "sentinel": _through_sentinels}.get(address.kind, _to_server)
    return cast("Redis", make(address, options))


def _to_server(address: Address, options: dict[str, Any]) -> Any:
    if options.pop("ssl", False):
        options["connection_class"] = SSLConnection
    if address.nodes:
        options["host"], options["port"] = address.nodes[0]
    else:
        options |= {"connection_class": UnixDomainSocketConnection, "path": address.name}
    return Redis.from_pool(BlockingConnectionPool(db=address.db, timeout=TIMEOUT_S, **options))


def _through_sentinels(address: Address, options: dict[str, Any]) -> Any:
    watchers = _Sentinels(address.nodes, sentinel_kwargs=_sentinel_options(address, options))
    return watchers.master_for(address.name, Redis, _SentinelPool, db=address.db, **options)


def _to_cluster(address: Address, options: dict[str, Any]) -> Any:
    nodes = [ClusterNode(*node) for node in address.nodes]
    # One primary down must not stop the contests on the others.
    return RedisCluster(startup_nodes=nodes, require_full_coverage=False, **options)


def connect_for_jobs(url: str) -> blocking.Redis:
    """A client for rq, which has no asyncio and no Cluster support."""
    address = parse_address(url)
    options: dict[str, Any] = {**address.login, **_transport(address, TIMEOUT_S), "db": address.db}
    if address.kind == "cluster":
        raise BadInputError("rq cannot use a Cluster. Name a Redis for it in CONTEST_JOBS_URL.")
    options["retry"] = blocking.retry.Retry(NoBackoff(), 0)
    if address.kind == "sentinel":
        sentinels: Any = blocking.Sentinel
        watchers = sentinels(address.nodes, sentinel_kwargs=_sentinel_options(address, options))
        return cast("blocking.Redis", watchers.master_for(address.name, **options))
    if address.nodes:
        return blocking.Redis(*address.nodes[0], **options)
    return blocking.Redis(unix_socket_path=address.name, **options)


def _transport(address: Address, timeout_s: float) -> dict[str, Any]:
    tls = {"ssl": True, **address.tls} if address.tls else {}
    return {"protocol": 2, "socket_timeout": timeout_s, "socket_connect_timeout": timeout_s, **tls}


def _sentinel_options(address: Address, options: dict[str, Any]) -> dict[str, Any]:
    """With retries, one hung sentinel would use up the time for asking the others."""
    transport = _transport(address, SENTINEL_TIMEOUT_S)
    return {"password": address.sentinel_password, "retry": options["retry"], **transport}


async def ask(connection: AbstractConnection, *command: object) -> Any:
    await connection.send_command(*command)
    return await connection.read_response()


@asynccontextmanager
async def held_connection(redis: Redis, key: str) -> AsyncIterator[AbstractConnection]:
    """One connection to the primary that holds `key`. After a failure it is made anew, which
    looks for the primary again."""
    async with _borrowed(redis, key) as connection:
        # Its own timeout would leave each write to a task, which runs only after others.
        connection.socket_timeout = None
        try:
            async with asyncio.timeout(TIMEOUT_S):
                yield connection
        except BaseException:
            await connection.disconnect(nowait=True)
            raise
        finally:
            connection.socket_timeout = TIMEOUT_S


@asynccontextmanager
async def _borrowed(redis: Redis | RedisCluster, key: str) -> AsyncIterator[AbstractConnection]:
    if isinstance(redis, Redis):
        pool: Any = redis.connection_pool
        connection = await pool.get_connection()
        try:
            yield connection
        finally:
            await pool.release(connection)
        return
    await redis.initialize()
    node: Any = redis.get_node_from_key(key)
    connection = node.acquire_connection()
    try:
        yield connection
    except RedisError:
        await redis.exists(key)  # A routed command learns where the key has moved.
        raise
    finally:
        node.release(connection)


@contextmanager
def reaching_redis() -> Iterator[None]:
    """Turns every failure of Redis or the network into `LogUnavailableError`."""
    try:
        yield
    except (RedisError, RedisClusterException, OSError) as error:
        # A server that does not know a command quotes its arguments, a password among them.
        cause = str(error).partition(", with args")[0] or "it took too long."
        if isinstance(error, MasterNotFoundError | blocking.sentinel.MasterNotFoundError):
            cause = "no sentinel names a primary."  # Its own words list every client's settings.
        if "CERTIFICATE_VERIFY_FAILED" in f"{error} {error.__cause__}":
            cause = f"{cause.rstrip('.')}. {_TRUST_ADVICE}"
        raise LogUnavailableError(f"Redis cannot be reached: {cause}") from error
