"""Which teams has a pack been made for? Their numbers are then on paper."""

from collections.abc import Iterable

from contest.store.contests import Store
from contest.store.keys import Key


async def note_printed(store: Store, contest_id: str, teams: Iterable[int]) -> None:
    await store.notes(contest_id, Key.PRINTED).set(" ".join(map(str, sorted(teams))), "")


async def printed_teams(store: Store, contest_id: str) -> set[int]:
    packs = await store.notes(contest_id, Key.PRINTED).read()
    return {int(team) for pack in packs for team in pack.split()}
