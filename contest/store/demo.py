"""A demo: the one kind of contest whose keys the home page gives to anyone."""

import hmac

from contest.events.setup import Setup
from contest.store.connection import reaching_redis
from contest.store.contests import Files, Store
from contest.store.keys import Key, redis_key


async def create_demo(store: Store, setup: Setup, files: Files = ()) -> None:
    """Record a new contest as a demo. One that exists is refused, so it can never become one."""
    await store.create(setup, files=files)
    mark = _mark(await store.secret(setup.id))
    with reaching_redis():
        await store.redis.set(redis_key(setup.id, Key.DEMO), mark)


async def is_demo(store: Store, contest_id: str, secret: bytes) -> bool:
    with reaching_redis():
        return bool(await store.redis.get(redis_key(contest_id, Key.DEMO)) == _mark(secret))


def _mark(secret: bytes) -> bytes:
    """Tied to the secret, so that a later contest with the same id does not inherit it."""
    return hmac.digest(secret, b"demo", "sha256")
