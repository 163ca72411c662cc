"""Could this Redis lose a command that it has acknowledged? A kill test cannot tell: ask it."""

from typing import Any

from redis import ResponseError

from contest.errors import LogUnavailableError
from contest.store.contests import Store

FULL_SHARE = 0.9


async def risks_of(store: Store) -> list[str]:
    """A sentence for each setting that puts a log at risk."""
    await store.ping()
    risks = []
    infos, syncs = await _ask(store, "INFO"), await _ask(store, "CONFIG GET", "appendfsync")
    for info, settings in zip(infos, syncs, strict=False):
        policy = info.get("maxmemory_policy", "")
        # The volatile policies touch only keys that expire, and a log never does.
        if policy.startswith("allkeys"):
            risks.append(
                f"Redis may evict a whole contest when it is full: its maxmemory-policy is "
                f"{policy}. Set it to noeviction."
            )
        if info.get("aof_enabled") == 0:
            risks.append(
                "Redis does not persist each command: appendonly is off, so a crash loses "
                "entries. Set appendonly yes and appendfsync always."
            )
        elif "appendfsync" not in settings:
            risks.append(
                "Redis will not show its settings. Make sure that it has appendonly yes, "
                "appendfsync always and maxmemory-policy noeviction."
            )
        elif settings["appendfsync"] != "always":
            risks.append(
                f"Redis does not persist each command before it answers: appendfsync is "
                f"{settings['appendfsync']}, so a power cut loses entries. Set it to always."
            )
    return list(dict.fromkeys(risks))


async def is_nearly_full(store: Store) -> bool:
    return any(
        0 < FULL_SHARE * info.get("maxmemory", 0) <= info.get("used_memory", 0)
        for info in await _ask(store, "INFO")
    )


async def cannot_write(store: Store) -> bool:
    """Redis is up, but refuses writes because its last one to disk failed."""
    return any(
        "err" in (info.get("aof_last_write_status"), info.get("rdb_last_bgsave_status"))
        for info in await _ask(store, "INFO")
    )


async def _ask(store: Store, *command: str) -> list[dict[str, Any]]:
    try:
        return await store.ask_servers(*command)
    except LogUnavailableError as error:
        if isinstance(error.__cause__, ResponseError):  # A hosted Redis may forbid asking.
            return [{}]
        raise
