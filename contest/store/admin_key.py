"""The server's admin key. It creates contests over HTTP, and opens none."""

import hmac
import secrets
from typing import cast

from contest.store.connection import reaching_redis
from contest.store.contests import Store
from contest.store.keys import ADMIN_KEY


async def admin_key(store: Store, *, replace: bool = False) -> str:
    """It is made when it is first asked for."""
    with reaching_redis():
        await store.redis.set(ADMIN_KEY, f"admin.{secrets.token_hex(16)}", nx=not replace)
        return str(cast(bytes, await store.redis.get(ADMIN_KEY)), "ascii")


async def is_admin_key(store: Store, key: str) -> bool:
    with reaching_redis():
        stored = cast(bytes | None, await store.redis.get(ADMIN_KEY))
    return stored is not None and hmac.compare_digest(stored, key.encode())
