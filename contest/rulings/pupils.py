"""Pupils' names, which lie outside the log so that they can be erased.

`contest update` applies only what changed in the files, so it must know what they last said. That
is the stored text, unless the chief has changed it: then a short checksum of it is kept.
"""

from collections.abc import Mapping

from contest.files.identity import checksum
from contest.store.contests import Store
from contest.store.keys import Key


async def pupils_changed_by_chief(
    store: Store, contest_id: str, team: int, names: str
) -> dict[int, str]:
    """Notes what the files said, so that the change will stay until they change for this team."""
    stored = (await store.members(contest_id)).get(team, "")
    if names == stored:
        return {}
    in_files = store.notes(contest_id, Key.MEMBERS_IN_FILES)
    if str(team) not in await in_files.read():
        await in_files.set(str(team), checksum(stored))
    return {team: names}


async def pupils_changed_in_files(
    store: Store, contest_id: str, listed: Mapping[int, str]
) -> dict[int, str]:
    """`listed` has every team of the files, with "" where they name no pupils."""
    stored = await store.members(contest_id)
    last_read = await store.notes(contest_id, Key.MEMBERS_IN_FILES).read()
    return {
        team: names
        for team, names in listed.items()
        if names != stored.get(team, "") and checksum(names) != last_read.get(str(team))
    }


async def forget_chiefs_pupils(store: Store, contest_id: str, listed: Mapping[int, str]) -> None:
    """Where the files and the store agree again."""
    stored, in_files = (
        await store.members(contest_id),
        store.notes(contest_id, Key.MEMBERS_IN_FILES),
    )
    for team in map(int, await in_files.read()):
        if listed.get(team) == stored.get(team, ""):
            await in_files.set(str(team), None)
