"""A simulated day put into a live Redis, stopped at any minute."""

import time

from contest.referee.folding import load
from contest.referee.offline import OfflineReferee
from contest.rehearsal import ordinary_day
from contest.store.credentials import current_keys
from tests.support.processes import on_store


def load_day(redis_url, setup, minutes=None):
    """Record an ordinary day that began `minutes` ago, or a whole one. Returns the keys."""
    steps = ordinary_day(setup).steps
    until_ms = steps[-1].at_ms if minutes is None else round(minutes * 60_000)
    start = time.time_ns() // 1_000_000 - until_ms
    referee = OfflineReferee(setup, start)
    for at_ms, by, command in steps:
        if at_ms <= until_ms:
            referee.submit(by, command, start + at_ms)

    async def put(store):
        await store.load(setup.id, referee.lines)
        return current_keys(await store.secret(setup.id), await load(store.log(setup.id), setup.id))

    return on_store(redis_url, put)
