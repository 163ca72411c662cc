"""A server does not start on a log that is behind its backups."""

from pathlib import Path

import structlog

from contest.backups.histories import BackupComparison, compare_all
from contest.backups.taking import require_folder
from contest.errors import BadInputError, ContestError
from contest.store.blocking import run_on_store
from contest.store.contests import Store

logger = structlog.get_logger()


class BehindBackupError(ContestError):
    """A backup holds records that the log lacks, so serving would show scores that are wrong."""


def check_backups(url: str, folder: Path | None) -> None:
    """Raises `BehindBackupError`. A missing folder stops nothing: the worker raises its alarm."""

    async def check(store: Store) -> BackupComparison:
        try:
            if folder:
                await require_folder(store, folder)
        except BadInputError as error:
            logger.error(f"{error} Until then, there are no backups.")
        return await compare_all(store, folder)

    ahead, remarks = run_on_store(url, check)
    for remark in remarks:
        logger.warning(remark)
    if ahead:
        raise BehindBackupError("\n".join(ahead))
