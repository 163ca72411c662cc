"""Each web process publishes a digest of its live fold, for the worker to compare with a replay.

The worker asks a process whose digest differs to rebuild its fold. The rebuild shows which teams
differed, and the process raises the alarm that names them.
"""

import asyncio
import os
import socket
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from hashlib import sha256
from weakref import WeakKeyDictionary

import msgspec
from msgspec import Struct
from msgspec.structs import asdict, replace

from contest.errors import ContestError
from contest.events.record import Head
from contest.projections.standings import result_of
from contest.projections.state import State
from contest.referee.live import FoldDifference, Referee
from contest.store.alarms import Alarm, give_notice
from contest.store.contests import Store
from contest.store.keys import Key

POLL_S = 1
PUBLISH_S = 20
LIFE_MS = 3 * PUBLISH_S * 1000
TEAMS_NAMED = 20


class Fingerprint(Struct, frozen=True):
    head: Head
    digest: str


class _Published(Struct, frozen=True):
    fingerprint: Fingerprint
    time: int


def fingerprint_of(state: State) -> Fingerprint:
    return Fingerprint(state.head, sha256(b"".join(_parts(state))).hexdigest())


def _parts(state: State) -> Iterator[bytes]:
    """All that a view or a rule reads. The tables that only ever grow count by their length.

    The live state may move on after the first part, since a change to a team makes a copy of it.
    """
    state = replace(state, teams=dict(state.teams))
    fields = asdict(state)
    for name in ("teams", "seq_of_id", "entries", "refused", "superseded", "practices"):
        fields[name] = len(fields[name])
    fields |= {"game": state.game.name, "before_practice": state.practice}
    yield _canonical(fields | {"flagged": sorted(state.flagged.items())})
    for _, team in sorted(state.teams.items()):
        rest = replace(team, evidence={}, wrong_checks={}, other_entries=(), last_visits=())
        seqs = sorted(entry.seq for entry in team.entries())
        yield _canonical((rest, seqs, result_of(state, team)))


def _canonical(value: object) -> bytes:
    return msgspec.json.encode(msgspec.to_builtins(value, str_keys=True, order="deterministic"))


async def keep_publishing(store: Store, referees: Callable[[], Iterable[Referee]]) -> None:
    """Run in each web process until it is cancelled."""
    process = f"{socket.gethostname()}:{os.getpid()}"
    due = WeakKeyDictionary[Referee, float]()
    while True:
        await asyncio.sleep(POLL_S)
        for referee in list(referees()):
            with suppress(ContestError):  # The referee logs its own failures.
                if await _mend(store, referee, process) or time.monotonic() >= due.get(referee, 0):
                    due[referee] = time.monotonic() + PUBLISH_S
                    await publish(store, process, referee.state)


async def _mend(store: Store, referee: Referee, process: str) -> bool:
    """Rebuild if asked to, and report what any rebuild has found. Says whether it was asked."""
    contest_id = referee.state.setup.id
    requests = store.notes(contest_id, Key.REBUILDS)
    if is_asked := process in await requests.read():
        await requests.set(process, None)
        await referee.rebuild()
    if difference := referee.difference:
        await give_notice(store, contest_id, _alarm_of(difference, process))
        referee.difference = None
    return is_asked


def _alarm_of(difference: FoldDifference, process: str) -> Alarm:
    seq, teams = difference
    named = ", ".join([*map(str, teams[:TEAMS_NAMED]), *["…"] * (len(teams) > TEAMS_NAMED)])
    code = "projections_differ" if teams else "projections_differ_elsewhere"
    values: dict[str, str | int] = {"count": len(teams), "teams": named}
    return Alarm.of("projections_differ", code, seq=seq, process=process, **values)


async def ask_to_rebuild(store: Store, contest_id: str, process: str) -> None:
    await store.notes(contest_id, Key.REBUILDS).set(process, "")


async def publish(store: Store, process: str, state: State) -> None:
    """As `fingerprint_of`, but the desks are served between one team and the next."""
    head, digest = state.head, sha256()
    for part in _parts(state):
        digest.update(part)
        await asyncio.sleep(0)
    fingerprint = Fingerprint(head, digest.hexdigest())
    published = _Published(fingerprint, await store.log_time_ms(state.setup.id))
    text = msgspec.json.encode(published).decode()
    await store.notes(state.setup.id, Key.FINGERPRINTS).set(process, text)


async def published(store: Store, contest_id: str) -> dict[str, Fingerprint]:
    """By process. Those of processes that have gone silent are dropped."""
    notes, now = store.notes(contest_id, Key.FINGERPRINTS), await store.log_time_ms(contest_id)
    found = {}
    for process, text in (await notes.read()).items():
        note = msgspec.json.decode(text, type=_Published)
        if abs(now - note.time) > LIFE_MS:
            await notes.set(process, None)
        else:
            found[process] = note.fingerprint
    return found
