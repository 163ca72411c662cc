"""The jobs that the timer queues. Each takes a contest's id and is safe to run twice."""

from collections.abc import Awaitable, Callable

import structlog

from contest.errors import (
    BadInputError,
    BrokenLogError,
    LogUnavailableError,
    NewerFormatError,
    UnknownContestError,
)
from contest.hosting import environment
from contest.hosting.backups import taking
from contest.projections.state import State
from contest.referee.live import Referee, load
from contest.store.blocking import run_on_store
from contest.store.contests import Store
from contest.store.fingerprints import VERIFY_JOB, Fingerprint, fingerprint_of, published
from contest.store.notes import alarms_of, jobs_done

ANNOUNCE_JOB = "announce_end_of_play"
BACKUP_JOB = "back_up"

logger = structlog.get_logger()


def announce_end_of_play(contest_id: str) -> None:
    """Record the end of play if it is due. The log's time decides, so an early run does nothing."""
    _run(_announce, contest_id)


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
    except LogUnavailableError as error:  # It stays owed.
        logger.warning("a job could not reach the log", contest=contest_id, cause=str(error))


async def _announce(store: Store, contest_id: str) -> None:
    referee = await Referee.open(store.log(contest_id), contest_id)
    await referee.close()
    if referee.state.clock.is_over:
        logger.info("play has ended", contest=contest_id, seq=referee.state.clock.ended_seq)


async def _back_up(store: Store, contest_id: str) -> None:
    if (folder := environment.backup_folder()) is None:
        return  # Another worker, which has a folder, planned it. It stays owed.
    try:
        header = await taking.back_up(store, contest_id, folder)
    except (BadInputError, BrokenLogError, OSError) as error:
        await _set_alarm(store, contest_id, "backup_failed", f"Backups have stopped. {error}")
        return
    await _set_alarm(store, contest_id, "backup_failed", None)
    await jobs_done(store, contest_id).set(BACKUP_JOB, header.hash)
    logger.info("backed up", contest=contest_id, seq=header.seq)


async def _verify(store: Store, contest_id: str) -> None:
    live = await published(store, contest_id)
    seqs = {each.seq for each in live.values()}
    replayed: dict[int, Fingerprint] = {}

    def take_fingerprint(state: State) -> None:
        if state.seq in seqs:
            replayed[state.seq] = fingerprint_of(state)

    try:
        state = await load(store.log(contest_id), contest_id, take_fingerprint)
    except UnknownContestError:
        return  # It has gone since the job was planned.
    except (BrokenLogError, NewerFormatError) as error:
        advice = " Stop the server and run `contest repair`." * isinstance(error, BrokenLogError)
        await _set_alarm(store, contest_id, "log_broken", f"{error}{advice}")
        return
    await _set_alarm(store, contest_id, "log_broken", None)
    # One with another hash is of a history that a failover took back. Its process will rebuild.
    compared = {
        process: seen
        for process, seen in live.items()
        if seen.seq in replayed and replayed[seen.seq].hash == seen.hash
    }
    faults = [
        f"The web process {process} differs from a replay of the log at seq {seen.seq}."
        for process, seen in compared.items()
        if seen != replayed[seen.seq]
    ]
    message = " ".join([*faults, "Restart it, and then run `contest audit`."]) if faults else None
    await _set_alarm(store, contest_id, "projections_differ", message)
    if not faults:
        await jobs_done(store, contest_id).set(VERIFY_JOB, state.hash)
        logger.info("verified", contest=contest_id, seq=state.seq, live_folds=len(compared))


async def _set_alarm(store: Store, contest_id: str, kind: str, message: str | None) -> None:
    if message:
        logger.error(message, contest=contest_id, alarm=kind)
    await alarms_of(store, contest_id).set(kind, message)
