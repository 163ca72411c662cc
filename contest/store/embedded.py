"""What the owner of an embedded Redis says to it, over its Unix socket."""

import time
from contextlib import suppress
from pathlib import Path
from typing import Any

from redis import Redis, RedisError
from redis.backoff import NoBackoff
from redis.retry import Retry

from contest.store.connection import reaching_redis

PATIENCE_S = 60


class Control:
    """Its connection stays open, so it reaches the server even once the socket is deleted."""

    def __init__(self, socket: Path) -> None:
        self._redis: Any = Redis(
            unix_socket_path=str(socket), socket_timeout=PATIENCE_S, retry=Retry(NoBackoff(), 0)
        )

    def close(self) -> None:
        self._redis.close()

    def answers(self) -> bool:
        """Whether the server runs, and has loaded its data."""
        with suppress(RedisError):
            return bool(self._redis.ping())
        return False

    def shut_down(self) -> None:
        with suppress(RedisError):
            self._redis.shutdown()

    def refuse_writes(self) -> None:
        """Until it is restarted. It has no replica, so asking for one stops every write."""
        with reaching_redis():
            self._redis.config_set("min-replicas-to-write", 1)

    def write_files_in(self, folder: Path) -> bool:
        """Have it write all that it holds to new append-only files. Says whether it could."""
        deadline = time.monotonic() + PATIENCE_S
        with reaching_redis():
            self._redis.config_set("dir", bytes(folder))
            self._redis.bgrewriteaof()
            while time.monotonic() < deadline:
                info = self._redis.info("persistence")
                if not (info["aof_rewrite_in_progress"] or info["aof_rewrite_scheduled"]):
                    return bool(info["aof_last_bgrewrite_status"] == "ok")
                time.sleep(0.01)
        return False
