"""Each web process publishes a digest of its live fold, for the worker to compare with a replay."""

import asyncio
import os
import socket
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from hashlib import sha256

import msgspec
from msgspec import Struct

from contest.errors import LogUnavailableError
from contest.projections.standings import result_of
from contest.projections.state import State
from contest.projections.teams import Team
from contest.store.contests import Store
from contest.store.keys import Key

LOOK_S = 1
PUBLISH_S = 10
LIFE_MS = 3 * PUBLISH_S * 1000


class Fingerprint(Struct, frozen=True):
    seq: int
    hash: str
    digest: str


class _Published(Struct, frozen=True):
    fingerprint: Fingerprint
    at_ms: int


def fingerprint_of(state: State) -> Fingerprint:
    """Covers all that a view or a rule reads. The tables that only ever grow count by length."""
    tables = (state.seq_of_id, state.entries, state.refused, state.superseded)
    essence = (
        state.clock,
        [_essence_of(state.teams[number], state) for number in sorted(state.teams)],
        sorted(state.problems.items()),
        sorted(state.desks.items()),
        sorted(state.key_generations.items()),
        sorted(state.latest_entry.items()),
        sorted(state.flagged.items()),
        [len(table) for table in tables],
        state.freezes_at,
        state.frozen,
    )
    return Fingerprint(*state.head, sha256(msgspec.msgpack.encode(essence)).hexdigest())


def _essence_of(team: Team, state: State) -> object:
    return (
        team.registration,
        result_of(state, team),
        team.board,
        sorted([entry.seq for entry in team.entries()]),
        sorted(team.marks.items()),
        sorted(team.handed.items()),
        sorted(team.working_asked),
        (team.adjustment, team.disqualified, team.withdrawn),
    )


async def keep_publishing(store: Store, states: Callable[[], Iterable[State]]) -> None:
    """Run in each web process until it is cancelled."""
    process = f"{socket.gethostname()}:{os.getpid()}"
    latest: dict[str, Fingerprint] = {}
    due: dict[str, float] = {}
    while True:
        await asyncio.sleep(LOOK_S)
        for state in list(states()):
            contest_id = state.setup.id
            if time.monotonic() < due.get(contest_id, 0):
                continue
            known = latest.get(contest_id)
            fingerprint = known if known and known.hash == state.hash else fingerprint_of(state)
            due[contest_id] = time.monotonic() + PUBLISH_S
            with suppress(LogUnavailableError):
                await publish(store, contest_id, process, fingerprint)
                latest[contest_id] = fingerprint


async def publish(store: Store, contest_id: str, process: str, fingerprint: Fingerprint) -> None:
    text = msgspec.json.encode(_Published(fingerprint, await store.time_ms())).decode()
    await store.notes(contest_id, Key.FINGERPRINTS).set(process, text)


async def published(store: Store, contest_id: str) -> dict[str, Fingerprint]:
    """By process. Those of processes that have gone silent are dropped."""
    notes, now_ms = store.notes(contest_id, Key.FINGERPRINTS), await store.time_ms()
    found = {}
    for process, text in (await notes.read()).items():
        note = msgspec.json.decode(text, type=_Published)
        if abs(now_ms - note.at_ms) > LIFE_MS:
            await notes.set(process, None)
        else:
            found[process] = note.fingerprint
    return found
