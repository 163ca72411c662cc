"""What the owner of an embedded Redis says to it, over its Unix socket."""

from contextlib import suppress
from pathlib import Path

from redis import Redis, RedisError
from redis.backoff import NoBackoff
from redis.retry import Retry

PATIENCE_S = 60


def answers(socket: Path) -> bool:
    """Whether it runs, and has loaded its data."""
    with suppress(RedisError), _connect(socket) as redis:
        return bool(redis.ping())
    return False


def shut_down(socket: Path) -> None:
    with suppress(RedisError), _connect(socket) as redis:
        redis.shutdown()


def _connect(socket: Path) -> Redis:
    return Redis(
        unix_socket_path=str(socket), socket_timeout=PATIENCE_S, retry=Retry(NoBackoff(), 0)
    )
