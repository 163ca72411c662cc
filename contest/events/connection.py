"""The one place where a Redis client for the log is made."""

from collections.abc import Iterator
from contextlib import contextmanager

from redis import RedisError
from redis.asyncio import BlockingConnectionPool, Redis
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff

from contest.errors import BadInputError, LogUnavailableError

TIMEOUT_S = 5
POOL_SIZE = 512


def connect(url: str) -> Redis:
    """A client that never resends: a resent append would meet its own success as a conflict."""
    try:
        pool = BlockingConnectionPool.from_url(
            url,
            retry=Retry(NoBackoff(), 0),
            protocol=2,
            socket_timeout=TIMEOUT_S,
            socket_connect_timeout=TIMEOUT_S,
            max_connections=POOL_SIZE,
            timeout=TIMEOUT_S,
        )
    except ValueError as error:
        raise BadInputError(f"The Redis URL cannot be used: {error}") from None
    return Redis.from_pool(pool)


@contextmanager
def reaching_redis() -> Iterator[None]:
    """Turns every failure of Redis or the network into `LogUnavailableError`."""
    try:
        yield
    except (RedisError, OSError) as error:
        raise LogUnavailableError(f"Redis cannot be reached: {error}") from error
