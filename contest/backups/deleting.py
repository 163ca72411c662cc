"""Deletes a contest so that it can be restored, and so that nothing misses it."""

from pathlib import Path

from contest.backups.folder import backups_in
from contest.backups.taking import back_up_for_safety
from contest.store.backups import backup_folders, keep_backup_folders, set_aside
from contest.store.contests import Store


async def back_up_before_deleting(store: Store, contest_id: str, folder: Path | None) -> Path:
    return (await back_up_for_safety(store, contest_id, folder)).path


async def delete_contest(store: Store, contest_id: str, backup: Path) -> Path:
    """Returns the backup that holds all of it: another, if the log has grown since that one."""
    path, _ = await back_up_for_safety(store, contest_id, backup.parent)
    backups = backups_in(await backup_folders(store))
    heads = [header.hash for _, header in backups if header.contest == contest_id]
    await set_aside(store, contest_id, heads)
    await keep_backup_folders(store, contest_id)
    await store.delete(contest_id)
    return path
