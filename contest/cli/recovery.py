"""The commands that keep a contest safe: `backup`, `restore`, `repair` and `erase-names`."""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from cyclopts import Parameter
from msgspec.structs import asdict

from contest.cli.common import JsonFlag, plain, print_json, with_store
from contest.errors import BadInputError
from contest.hosting import environment
from contest.hosting.disk import as_unicode
from contest.hosting.folders import data_folder

if TYPE_CHECKING:
    from contest.backups.restoring import Restored, RestoredClock

Flag = Annotated[bool, Parameter(negative="")]

OUT_OF_REACH = (
    "Out of reach: the team list that the contest was made from, documents that were downloaded "
    "or printed, copies of backups, other laptops, replicas of Redis, and a disk's free space."
)


def backup(contest_id: str, /, *, backups: Path | None = None, json: JsonFlag = False) -> None:
    """Write a backup now. It holds the log, the desks' keys, the pupils' names and the PDFs.

    Parameters
    ----------
    contest_id
        The contest's id.
    backups
        The folder to write to, best on a USB stick. Default: CONTEST_BACKUPS.
    """
    from contest.backups.folder import Backup, prepare
    from contest.backups.taking import take_backup
    from contest.store.contests import Store

    folder = environment.backup_folder(backups)
    if folder is None:
        raise BadInputError("Name the folder for the backup with --backups, or CONTEST_BACKUPS.")

    async def take(store: Store) -> Backup:
        await store.secret(contest_id)  # A mistyped id makes no folder.
        prepare(folder)
        return (await take_backup(store, contest_id, folder))[0]

    path, header = with_store(take)
    if json:
        print_json({"file": as_unicode(path), "seq": header.seq, "head": header.hash})
    else:
        _say(f"Backed up {contest_id} to seq {header.seq} in {path}")


def restore(
    source: Path,
    /,
    *,
    contest: str | None = None,
    head: str | None = None,
    resume_clock: Flag = False,
    replace: Flag = False,
    keep: Flag = False,
    json: JsonFlag = False,
) -> None:
    """Verify a backup or an exported log and load it, so that play can go on.

    It is all or nothing. A stored contest gives way only to a backup that holds all its records.

    Parameters
    ----------
    source
        A backup, an exported log, or a folder of backups, whose longest good one is taken.
    contest
        Which contest to take, from a folder that holds several.
    head
        The hash that the log must end in.
    resume_clock
        Let a running clock go on from where the file left it. Without this, the time that has
        passed since then counts as played.
    replace
        Replace a stored contest that has records of its own. It is backed up first.
    keep
        Restore nothing: keep the stored contest, and set aside the backups that differ from it.
    """
    from contest.backups.restoring import choose_saved, keep_own_log, restore_saved

    if keep and (replace or resume_clock):
        raise BadInputError("--keep restores nothing, so it takes no --replace or --resume-clock.")
    saved = choose_saved(source, contest, head, lambda text: print(plain(text), file=sys.stderr))
    if keep:
        contest_id, folder = saved.state.setup.id, saved.path.resolve().parent
        set_aside = with_store(lambda store: keep_own_log(store, contest_id, folder))
        if json:
            print_json({"contest": contest_id, "set_aside": set_aside})
        else:
            _say(f"Kept this machine's log of {contest_id}.", *_about_set_aside(set_aside))
        return
    restored = with_store(
        lambda store: restore_saved(store, saved, resume_clock=resume_clock, replace=replace)
    )
    if json:
        print_json(restored)
        return
    _say(f"Restored {restored.contest} to seq {restored.seq} from {restored.file}")
    if restored.replaced:
        _say(f"The log that it replaced is kept in {restored.replaced}")
    _say(*_about_set_aside(restored.set_aside), _about_keys(restored), *_about_clocks(restored))
    for message in restored.behind:
        _say(*message.split("\n"))


def _about_set_aside(paths: list[str]) -> list[str]:
    if not paths:
        return []
    return [
        f"{paths[0]} holds records that this log lacks.",
        "Such backups are now set aside: they stay, but are used only if you name one.",
    ]


def _about_keys(restored: "Restored") -> str:
    if restored.same_keys:
        return "The printed desk cards still work, if this machine has the old one's address."
    return (
        "An export holds no keys, pupils' names or PDFs. The old desk cards will not work: "
        f"`contest keys {restored.contest}` shows the new keys."
    )


def _about_clocks(restored: "Restored") -> Iterator[str]:
    clocks: list[Restored | RestoredClock] = [*restored.rooms] or [restored]
    names = [f"The clock of {each.room}" for each in restored.rooms] or ["The clock"]
    for name, clock in zip(names, clocks, strict=True):
        minutes, seconds = divmod(clock.remaining_ms // 1000, 60)
        if clock.phase != "running":
            yield f"{name} is not running: the phase is {clock.phase}."
        elif clock.remaining_ms:
            yield f"{name} has run on: {minutes}:{seconds:02} is left."
        else:
            yield f"{name} has run on, and the time has run out."
    if restored.practice:
        yield (
            "This is a PRACTICE. If the real contest has begun since, end the practice and start "
            "the clock with `contest chief` before you serve, or resent entries will not count."
        )
    else:
        yield "If the hall disagrees, put the clock right with `contest chief` before you serve."


def repair(*, backups: Path | None = None, yes: Flag = False) -> int:
    """Mend the embedded Redis's damaged append-only file, and keep the original.

    It shows what can be saved and asks before it changes anything. Exits 1 if damage remains.

    Parameters
    ----------
    backups
        A folder of backups that may hold more than the file does. Default: CONTEST_BACKUPS.
    yes
        Do not ask.
    """
    if environment.outside_redis_url():
        raise BadInputError(
            "This repairs the embedded Redis alone. For another, copy its files, run "
            "`redis-check-aof --fix` on the manifest, and then run `contest doctor`."
        )
    environment.require_posix("The embedded Redis")
    from contest.backups.repairing import repair_files

    folder = environment.backup_folder(backups)
    return 0 if repair_files(data_folder(), folder, _say, lambda: yes or _asks()) else 1


def _asks() -> bool:
    if not sys.stdin.isatty():
        return False
    print("Repair it so? [y/N] ", end="", flush=True)
    return sys.stdin.readline().strip().lower() in ("y", "yes")


def erase_names(contest_id: str, /, *, backups: Path | None = None, json: JsonFlag = False) -> int:
    """Erase the pupils' names for good: from Redis, its files, stored documents and backups.

    Teams' names and scores stay. Exits 1 if it knows of a copy that it could not reach.

    Parameters
    ----------
    contest_id
        The contest's id.
    backups
        A folder of backups, besides those that this machine has written to.
    """
    from contest.backups import erasing

    folders = filter(None, [environment.backup_folder(backups), environment.backup_folder()])
    with environment.redis_url() as url:
        erasure = erasing.erase_names(url, contest_id, folders)
    if json:
        print_json({name: list(map(as_unicode, each)) for name, each in asdict(erasure).items()})
    else:
        for place in erasure.erased:
            _say(f"Erased from {place}.")
        for place in erasure.not_reached:
            _say(f"NOT erased from {place}.")
        for name in erasure.left_to_provider:
            _say(
                f"The provider keeps the files of {name}. They hold the names until it renews them."
            )
        _say(OUT_OF_REACH)
    return 1 if erasure.not_reached else 0


def _say(*texts: str) -> None:
    for text in texts:
        print(plain(text), flush=True)
