"""Could this Redis lose a command that it has acknowledged? A kill test cannot tell: ask it."""

from collections.abc import Iterator
from typing import Any

from contest.store.alarms import Alarm
from contest.store.contests import Store

FULL_SHARE = 0.9
LOWEST_VERSION = (6, 2)


async def risks_of(store: Store) -> list[Alarm]:
    """An alarm for each setting that puts a log at risk. Raises if Redis does not answer."""
    await store.ping()
    infos = await store.ask_servers("INFO")
    settings = await store.ask_servers("CONFIG GET", "appendfsync")
    risks = {}
    for info, setting in zip(infos, settings, strict=False):
        for risk in _risks({**(info or {}), **(setting or {})}, store.address.attested):
            risks[risk.message] = risk
    return list(risks.values())


def _risks(shown: dict[str, Any], attested: bool) -> Iterator[Alarm]:
    """The operator's attestation covers only the settings that Redis does not show."""
    version = str(shown.get("redis_version", ""))
    if version and tuple(map(int, version.split(".")[:2])) < LOWEST_VERSION:
        lowest = ".".join(map(str, LOWEST_VERSION))
        yield Alarm.of("redis_unsafe", "redis_too_old", version=version, lowest=lowest)
    # The volatile policies touch only keys that expire, and a log never does.
    if (policy := shown.get("maxmemory_policy", "")).startswith("allkeys"):
        yield Alarm.of("redis_unsafe", "redis_evicts", policy=policy)
    if shown.get("aof_enabled") == 0:
        yield Alarm.of("redis_unsafe", "redis_no_append_only")
    elif shown.get("appendfsync", "always") != "always":
        yield Alarm.of("redis_unsafe", "redis_syncs_late", setting=shown["appendfsync"])
    elif not (attested or {"aof_enabled", "appendfsync"} <= shown.keys()):
        yield Alarm.of("redis_unsafe", "redis_settings_hidden")


async def write_alarms(store: Store) -> list[Alarm]:
    """Redis is up, but refuses writes or soon will."""
    infos = list(filter(None, await store.ask_servers("INFO")))
    statuses = ("aof_last_write_status", "rdb_last_bgsave_status")
    alarms = []
    if any(info.get(status) == "err" for info in infos for status in statuses):
        alarms.append(Alarm.of("disk_full", "redis_disk_full"))
    if any(0 < FULL_SHARE * i.get("maxmemory", 0) <= i.get("used_memory", 0) for i in infos):
        alarms.append(Alarm.of("redis_full"))
    return alarms
