"""Alarms: faults of the machinery behind a contest. The catalogue words each as `alarm.<code>`."""

import shutil
from pathlib import Path

import msgspec
from msgspec import Struct

from contest.store.contests import Store
from contest.store.keys import Key
from contest.words import Words

MEGABYTE = 1_000_000
FULL_DISK = MEGABYTE
LOW_DISK = 200 * MEGABYTE
NOTICE_MS = 15 * 60_000


class Alarm(Struct, frozen=True):
    """`code` tells apart the causes of one `kind`. A page words it with `values`."""

    kind: str
    code: str
    values: dict[str, str | int]
    message: str

    @classmethod
    def of(cls, kind: str, code: str | None = None, /, **given: str | int) -> "Alarm":
        """A `cause`, such as the system's own English, is added to `message` alone."""
        values = {name: _printable(v) if isinstance(v, str) else v for name, v in given.items()}
        code, cause = code or kind, values.pop("cause", "")
        message = Words().say(f"alarm.{code}", **values) + (f" ({cause})" if cause else "")
        return cls(kind, code, values, message)


class _Raised(Struct, frozen=True):
    alarm: Alarm
    until: int | None = None


def _printable(text: str) -> str:
    """A path need not be UTF-8."""
    return text.encode(errors="surrogateescape").decode(errors="backslashreplace")


async def raise_alarm(
    store: Store, contest_id: str, kind: str, code: str | None = None, /, **values: str | int
) -> Alarm:
    """It stays until it is cleared, or until another of its kind is raised."""
    return await _keep(store, contest_id, _Raised(Alarm.of(kind, code, **values)))


async def give_notice(store: Store, contest_id: str, alarm: Alarm) -> Alarm:
    """An alarm that expires, for a fault that needs no action."""
    until = await store.log_time_ms(contest_id) + NOTICE_MS
    return await _keep(store, contest_id, _Raised(alarm, until))


async def clear_alarm(store: Store, contest_id: str, kind: str) -> None:
    await store.notes(contest_id, Key.ALARMS).set(kind, None)


async def _keep(store: Store, contest_id: str, raised: _Raised) -> Alarm:
    text = msgspec.json.encode(raised).decode()
    await store.notes(contest_id, Key.ALARMS).set(raised.alarm.kind, text)
    return raised.alarm


async def raised_alarms(store: Store, contest_id: str) -> list[Alarm]:
    now = await store.log_time_ms(contest_id)
    notes = await store.notes(contest_id, Key.ALARMS).read()
    found = (msgspec.json.decode(notes[kind], type=_Raised) for kind in sorted(notes))
    return [each.alarm for each in found if each.until is None or now < each.until]


def disk_alarms(data_folder: Path) -> list[Alarm]:
    """About the embedded Redis's files."""
    try:
        free = shutil.disk_usage(data_folder / "redis" / "appendonlydir").free
    except OSError:
        return [Alarm.of("data_folder_gone", folder=str(data_folder))]
    if free < FULL_DISK:
        return [Alarm.of("disk_full", folder=str(data_folder))]
    if free < LOW_DISK:
        return [Alarm.of("disk_low", folder=str(data_folder), megabytes=free // MEGABYTE)]
    return []
