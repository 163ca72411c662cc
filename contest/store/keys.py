"""The name of every Redis key and job queue."""

from enum import StrEnum

WORKER_KEY = "contest:worker"
BACKUP_FOLDERS_KEY = "contest:backup-folders"
SET_ASIDE_KEY = "contest:set-aside"
ADMIN_KEY = "contest:admin-key"


class Key(StrEnum):
    """What is kept for each contest. A key whose format changes gets a new number."""

    EVENTS = "events"  # The log.
    STAGING = "staging"  # A log that is being loaded.
    TIME_SKEW = "time-skew"  # The log's time less Redis's, in ms.
    PROOF = "proof"  # Written only to give WAIT something to wait for.
    SECRET = "secret"
    MEMBERS = "members"
    MEMBERS_IN_FILES = "members-in-files"  # Checksums, where the chief has changed the names.
    MEMBERS_STAGED = "members-staged"  # By a command's id, the names that its append will set.
    PRINTED = "printed"  # Its fields list the teams of each pack that was made.
    FILES = "files"
    DEMO = "demo"
    REVEAL = "reveal-1"
    PRESENCE = "presence"
    ALARMS = "alarms-2"
    JOBS_DONE = "jobs-done-2"
    JOBS_EXPECTED = "jobs-expected"
    FINGERPRINTS = "fingerprints-2"
    REBUILDS = "rebuilds"
    BACKUP_FOLDERS = "backup-folders"
    RESTORE = "restore"
    DOCUMENTS = "documents"  # This and the next are in the jobs' Redis.
    DOCUMENT = "document"


class QueueName(StrEnum):
    """Each has its own worker, so that no kind of job can hold up another."""

    DOCUMENTS = "contest"
    BACKUPS = "contest-backups"
    CHECKS = "contest-upkeep"
    UPLOADS = "contest-uploads"


def redis_key(contest_id: str, name: str, item: str = "") -> str:
    """The braces are a hash tag: they keep all of a contest's keys on one Cluster node."""
    return f"contest:{{{contest_id}}}:{name}{item and '-'}{item}"


def rq_worker_key(name: str) -> str:
    """In the jobs' Redis. It exists while the rq worker of this name runs."""
    return f"{WORKER_KEY}:{name}"


def call_channels(call_id: str) -> tuple[str, str]:
    """In the jobs' Redis: the one that the worker listens to, and the caller's."""
    return f"contest:call:{call_id}:worker", f"contest:call:{call_id}:caller"


def deletion_key(contest_id: str) -> str:
    """For a day it tells a running server that the contest was deleted, and not lost."""
    return f"contest-deleted:{{{contest_id}}}"


def former_folders_key(contest_id: str) -> str:
    """The backup folders of a deleted contest. They hold its pupils' names still."""
    return f"contest-former-folders:{{{contest_id}}}"


def contest_of(key: bytes) -> str:
    return key.decode().partition("{")[2].partition("}")[0]
