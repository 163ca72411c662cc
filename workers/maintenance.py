"""The jobs that the timer queues. Each takes a contest's id and is safe to run twice."""

from collections.abc import Awaitable, Callable

import structlog

from contest.backups import taking
from contest.errors import (
    BadInputError,
    BrokenLogError,
    LogUnavailableError,
    NewerFormatError,
    UnknownContestError,
)
from contest.events.record import Head
from contest.hosting import environment
from contest.projections.state import State
from contest.referee.folding import load
from contest.referee.live import Referee
from contest.store.alarms import clear_alarm, raise_alarm
from contest.store.blocking import run_on_store
from contest.store.contests import Store
from contest.store.fingerprints import Fingerprint, ask_to_rebuild, fingerprint_of, published
from contest.store.schedule import Job, note_success

logger = structlog.get_logger()


def record_end_of_play(contest_id: str) -> None:
    """Record the end of play if it is due. The log's time decides, so an early run does nothing."""
    _run(_record_end, contest_id)


def verify(contest_id: str) -> None:
    """Replay the log, and compare it with the live fold of each web process."""
    _run(_verify, contest_id)


def back_up(contest_id: str) -> None:
    """Write a backup to the chosen folder, and delete the old ones that it makes needless."""
    _run(_back_up, contest_id)


def _run(job: Callable[[Store, str], Awaitable[None]], contest_id: str) -> None:
    try:
        with environment.redis_url() as url:
            run_on_store(url, lambda store: job(store, contest_id))
    except UnknownContestError:
        pass  # It has been deleted since the job was queued.
    except LogUnavailableError as error:  # The timer queues the job again.
        logger.warning("a job could not reach the log", contest=contest_id, cause=str(error))


async def _record_end(store: Store, contest_id: str) -> None:
    referee = await Referee.open(store.log(contest_id), contest_id)
    await referee.close()
    if referee.state.clock.is_over:
        logger.info("play has ended", contest=contest_id, seq=referee.state.clock.seq)


async def _back_up(store: Store, contest_id: str) -> None:
    if (folder := environment.backup_folder()) is None:
        return
    try:
        header = await taking.back_up(store, contest_id, folder)
    except UnknownContestError:
        raise
    except BrokenLogError as error:
        await _alarm(store, contest_id, "backup_failed", "backup_of_broken_log", seq=error.seq)
        return
    except (BadInputError, OSError) as error:
        code = getattr(error, "reason", None) or "backup_unwritable"
        await _alarm(store, contest_id, "backup_failed", code, folder=str(folder), cause=str(error))
        return
    await clear_alarm(store, contest_id, "backup_failed")
    await note_success(store, contest_id, Job.BACKUP, header.head)
    logger.info("backed up", contest=contest_id, seq=header.seq)


async def _verify(store: Store, contest_id: str) -> None:
    live = await published(store, contest_id)
    hashes = {each.head.hash for each in live.values()}
    replayed: dict[Head, Fingerprint] = {}

    def take_fingerprint(state: State) -> None:
        if state.hash in hashes:
            replayed[state.head] = fingerprint_of(state)

    try:
        state = await load(store.log(contest_id), contest_id, take_fingerprint)
        await store.log(contest_id).check_end()
    except BrokenLogError as error:
        await _alarm(store, contest_id, "log_broken", None, seq=error.seq)
        return
    except NewerFormatError as error:
        await _alarm(store, contest_id, "log_broken", "log_too_new", cause=str(error))
        return
    await clear_alarm(store, contest_id, "log_broken")
    # If the replay never reached that head, a failover has discarded its records.
    differing = [process for process, seen in live.items() if replayed.get(seen.head, seen) != seen]
    for process in differing:
        logger.error("a live fold differs from a replay", contest=contest_id, process=process)
        await ask_to_rebuild(store, contest_id, process)
    if not differing:
        await note_success(store, contest_id, Job.VERIFICATION, state.head)
        logger.info("verified", contest=contest_id, seq=state.seq, live_folds=len(live))


async def _alarm(
    store: Store, contest_id: str, kind: str, code: str | None, /, **values: str | int
) -> None:
    alarm = await raise_alarm(store, contest_id, kind, code, **values)
    logger.error(alarm.message, contest=contest_id, alarm=kind)
