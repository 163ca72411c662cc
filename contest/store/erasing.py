"""Has Redis write its files anew. Deleting a key only adds to them; a rewrite leaves it out."""

import asyncio
import time

from contest.errors import LogUnavailableError
from contest.store.contests import Store

PATIENCE_S = 120
POLL_S = 0.02


async def rewrite_files(store: Store) -> bool:
    """False if this Redis forbids it, or will not say which files it keeps, as hosted ones do."""
    if None in await store.ask_servers("INFO", "persistence"):
        return False
    before = await _wait_until_idle(store)
    if any(info.get("aof_enabled") for info in before):
        if None in await store.ask_servers("BGREWRITEAOF"):
            return False
        await _wait_until_idle(store, "aof_last_bgrewrite_status")
    snapshots = await store.ask_servers("CONFIG GET", "save")
    may_have_snapshots = any(each is None or each.get("save") for each in snapshots)
    if may_have_snapshots or any(info.get("rdb_saves") for info in before):
        if None in await store.ask_servers("BGSAVE"):
            return False
        await _wait_until_idle(store, "rdb_last_bgsave_status")
    return True


async def _wait_until_idle(store: Store, status: str = "") -> list[dict[str, object]]:
    busy = ("aof_rewrite_in_progress", "aof_rewrite_scheduled", "rdb_bgsave_in_progress")
    deadline = time.monotonic() + PATIENCE_S
    while time.monotonic() < deadline:
        infos = await store.ask_servers("INFO", "persistence")
        if any(info.get(name) for info in infos for name in busy):
            await asyncio.sleep(POLL_S)
        elif any(info.get(status) == "err" for info in infos):
            raise LogUnavailableError("it could not write them; is its disk full?")
        else:
            return infos
    raise LogUnavailableError("it is still writing them")
