"""An update that is ready to be shown and recorded, with what it changes outside the log.

Read the files with `stored_teams`, and `prepare_update` on the same state. Preview its `ruling`.
Once that is confirmed, `store_files` and record the ruling, which also sets the pupils.
"""

from collections.abc import Iterator
from hashlib import sha256
from typing import NamedTuple

from contest.errors import BadInputError
from contest.files.contest_file import CONTEST_FILE, ContestFiles
from contest.files.faults import numbered
from contest.projections.state import State
from contest.rulings.known_teams import teams_digest
from contest.rulings.plan import RulingPlan
from contest.rulings.pupils import pupils_changed_in_files
from contest.rulings.setup_changes import change, setup_changes
from contest.rulings.update import UpdateFromFiles
from contest.store.contests import Store
from contest.store.files import StoredFiles
from contest.words.speaking import say


class PreparedUpdate(NamedTuple):
    ruling: UpdateFromFiles
    pupils: dict[int, tuple[str, str]]  # Before and after, where they change.
    lacking: list[bytes]  # The PDFs and pictures that the store does not hold.
    warnings: list[str]
    contest_file: str

    @property
    def changes_more(self) -> bool:
        """Whether there is something to confirm even if the ruling has no commands."""
        return bool(self.pupils or self.lacking)

    def changes(self, state: State, plan: RulingPlan) -> Iterator[str]:
        yield from setup_changes(state, plan.state)
        for team, (old, new) in self.pupils.items():
            yield say("change.team", team=team, change=change("pupils", old, new))

    def why_no_changes(self, plan: RulingPlan) -> str:
        if self.lacking:
            return say("change.stored_again")
        if plan.commands:
            return say("change.had_already")
        return say("change.unchanged")

    async def store_files(self, store: Store) -> None:
        for content in self.lacking:
            await store.files(self.ruling.files.id).put(content)

    async def store_contest_file(self, store: Store) -> None:
        """Once the update is recorded. The console's form starts from it."""
        await store.files(self.ruling.files.id).put(self.contest_file.encode(), CONTEST_FILE)


async def prepare_update(
    store: Store, state: State, files: ContestFiles, id: str
) -> PreparedUpdate:
    contest_id = state.setup.id
    listed = {team.number: files.members.get(team.number, "") for team in files.setup.teams}
    stored = await store.members(contest_id)
    changed = await pupils_changed_in_files(store, contest_id, listed)
    return PreparedUpdate(
        UpdateFromFiles(id=id, files=files.setup, pupils=listed, matched_with=teams_digest(state)),
        {team: (stored.get(team, ""), names) for team, names in changed.items()},
        [pdf for pdf in files.pdfs.values() if not await _is_in(store.files(contest_id), pdf)],
        list(_warnings(state, files)),
        files.contest_file,
    )


def _warnings(state: State, files: ContestFiles) -> Iterator[str]:
    old, new = ({team.number for team in setup.teams} for setup in (state.files, files.setup))
    if files.numbered_by_rows and old - new and new - old:
        yield say(
            "change.maybe_renamed",
            gone=numbered("team", old - new),
            new=numbered("team", new - old),
        )


async def _is_in(stored: StoredFiles, content: bytes) -> bool:
    """Even an unchanged PDF may be absent: an exported log holds none, nor does its restore."""
    try:
        return await stored.find(sha256(content).hexdigest()) is not None
    except BadInputError:
        return False
