"""The worker's heartbeat."""

from contest.store.connection import reaching_redis
from contest.store.contests import Store
from contest.store.keys import WORKER_KEY

WORKER_SILENCE_S = 20


async def note_worker_alive(store: Store) -> None:
    with reaching_redis():
        await store.redis.set(WORKER_KEY, "", ex=WORKER_SILENCE_S)


async def is_worker_alive(store: Store) -> bool:
    with reaching_redis():
        return bool(await store.redis.exists(WORKER_KEY))
