"""Is this machine ready for the day? Each check gives findings, and talks to nothing but Redis."""

import shutil
import statistics
import tempfile
import time
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from typing import Literal

import psutil
from msgspec import Struct

from contest.backups.histories import compare_all
from contest.backups.taking import require_folder
from contest.errors import BadInputError, ContestError, LogUnavailableError
from contest.hosting import environment
from contest.hosting.addresses import hall_addresses, last_served, url_of
from contest.hosting.disk import as_unicode, sync
from contest.hosting.folders import data_folder
from contest.hosting.start_up import risks_at
from contest.hosting.web_server import listen
from contest.referee.folding import load
from contest.store.address import parse_address
from contest.store.alarms import LOW_DISK, MEGABYTE
from contest.store.blocking import run_on_store
from contest.store.contests import Store

OPEN_FILES = 4096
SLOW_SYNC_MS = 50
SYNCS = 10
ROOMY_DISK = 5 * LOW_DISK

Level = Literal["ok", "warning", "fault"]
Findings = Iterator[tuple[Level, str]]


class Diagnosis(Struct, frozen=True):
    check: str
    level: Level
    message: str


def examine(port: int | None, backups: Path | None) -> Iterator[Diagnosis]:
    checks = {
        "platform": _platform(),
        "durability": _redis(),
        "disk": _disk(data_folder()),
        "backups": _backups(backups),
        "open files": _open_files(),
        "address": _address(port),
        "time": _time(),
        "power": _power(),
    }
    for name, findings in checks.items():
        for level, message in _with_failure(findings):
            yield Diagnosis(name, level, as_unicode(message))


def _with_failure(findings: Findings) -> Findings:
    try:
        yield from findings
    except ContestError as error:
        yield "fault", str(error)
    except OSError as error:
        yield "fault", f"{error.filename or 'It'} cannot be used: {error}."


def _platform() -> Findings:
    if not environment.is_posix():
        yield "warning", environment.needs_posix("The worker")


def _redis() -> Findings:
    """Starting the embedded Redis installs it, so that the day needs no internet."""
    with environment.redis_url() as url:
        risks = risks_at(url)
        yield from (("fault", risk) for risk in risks)
        outside = environment.outside_redis_url()
        if not risks:
            address = parse_address(url)
            name = f"Redis at {address}" if outside else "The embedded Redis"
            source = " What it does not show, you have attested." if address.attested else ""
            yield "ok", f"{name} syncs each command to disk, and never evicts.{source}"
        if not outside:
            yield "ok", "Redis is installed, so starting needs no internet."
        yield from run_on_store(url, _logs)
        if parse_address(url).replicas != 0:
            yield run_on_store(url, _replicas)


async def _replicas(store: Store) -> tuple[Level, str]:
    """Each contest is tried, since in a Cluster they lie on different primaries."""
    try:
        for contest_id in await store.ids() or ["doctor"]:
            await store.log(contest_id).confirm()
    except LogUnavailableError as error:
        return "fault", f"A trial write was not confirmed, so commands would get 503. {error}"
    return "ok", "The replicas confirmed a trial write."


async def _logs(store: Store) -> list[tuple[Level, str]]:
    found: list[tuple[Level, str]] = []
    for contest_id in await store.ids():
        try:
            state = await load(store.log(contest_id), contest_id)
        except ContestError as error:
            found.append(("fault", f"{contest_id}: {error}"))
        else:
            summary = f"{state.clock.phase}, {len(state.teams)} teams, seq {state.seq}"
            found.append(("ok", f"The log of {contest_id} verifies ({summary})."))
    return found


def _disk(folder: Path) -> Findings:
    if environment.outside_redis_url():
        yield "ok", "The log is on Redis's disk, which cannot be seen from here."
        return
    folder.mkdir(parents=True, exist_ok=True)
    free = shutil.disk_usage(folder).free
    level: Level = "fault" if free < LOW_DISK else "warning" if free < ROOMY_DISK else "ok"
    advice = "" if level == "ok" else f" Free at least {ROOMY_DISK // MEGABYTE:,} MB."
    yield level, f"{folder} has {free // MEGABYTE:,} MB free.{advice}"
    if _is_in_memory(folder):
        yield "fault", f"{folder} is in memory, so a restart empties it. Set CONTEST_DATA."
    sync_ms = _sync_ms(folder)
    if sync_ms > SLOW_SYNC_MS:
        yield "warning", f"A write to disk takes {sync_ms:.0f} ms, and each command waits for one."
    else:
        yield "ok", f"A write to disk takes {sync_ms:.1f} ms."


def _is_in_memory(folder: Path) -> bool:
    mounts = [m for m in psutil.disk_partitions(all=True) if folder.is_relative_to(m.mountpoint)]
    mounts.sort(key=lambda mount: len(mount.mountpoint))
    return bool(mounts) and mounts[-1].fstype in ("tmpfs", "ramfs")


def _sync_ms(folder: Path) -> float:
    times_ms = []
    with tempfile.TemporaryFile(dir=folder, buffering=0) as file:
        for _ in range(SYNCS):
            started = time.perf_counter()
            file.write(bytes(512))
            sync(file.fileno())
            times_ms.append((time.perf_counter() - started) * 1000)
    return statistics.median(times_ms)


def _backups(folder: Path | None) -> Findings:
    with environment.redis_url() as url:
        ahead, remarks = run_on_store(url, lambda store: compare_all(store, folder))
        yield from (("fault", message) for message in ahead)
        yield from (("warning", remark) for remark in remarks)
        if folder is None:
            yield "warning", "No folder is chosen. Plug in a USB stick and add --backups FOLDER."
            return
        run_on_store(url, lambda store: require_folder(store, folder))
    sync_ms, data = _sync_ms(folder), data_folder()
    if data.exists() and folder.stat().st_dev == data.stat().st_dev:
        yield "warning", f"{folder} is on the same disk as the log. A USB stick outlives a laptop."
    elif (free := shutil.disk_usage(folder).free) < LOW_DISK:
        yield "warning", f"{folder} has only {free // MEGABYTE} MB free."
    else:
        yield "ok", f"{folder} is on another disk than the log, and a write takes {sync_ms:.0f} ms."


def _open_files() -> Findings:
    if not environment.is_posix():
        return
    import resource

    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    if most == resource.RLIM_INFINITY:
        yield "ok", "The server may open as many files as it needs."
    elif most >= OPEN_FILES:
        yield "ok", f"The server may open {most:,} files. Each phone takes a few."
    else:
        advice = f"Raise the hard limit (ulimit -Hn) to {OPEN_FILES}."
        yield "warning", f"The server may open only {most} files, a few for each phone. {advice}"


def _address(port: int | None) -> Findings:
    scheme, _, last_port = last_served()
    port = last_port if port is None else port
    addresses = hall_addresses()
    for interface, host in addresses:
        url = url_of(scheme, host, port)
        yield "ok", f"Phones on {interface} will reach {url}/ (--host 0.0.0.0)."
    if not addresses:
        yield "warning", "This machine is on no network, so no phone can reach it."
    try:
        listen("127.0.0.1", port).close()
    except BadInputError as error:
        yield "warning", f"{error} If it is `contest serve` that has it, all is well."


def _time() -> Findings:
    now = datetime.now().astimezone()
    yield "ok", f"It is {now:%Y-%m-%d %H:%M:%S %Z} here. The spare laptop must say the same."


def _power() -> Findings:
    battery = psutil.sensors_battery() if hasattr(psutil, "sensors_battery") else None
    if battery and not battery.power_plugged:
        yield "warning", f"It runs on its battery ({battery.percent:.0f}%). Plug it in."
