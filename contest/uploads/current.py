"""A contest's settings as they were last read, for the console's form."""

from typing import Any

from contest.files.contest_file import CONTEST_FILE
from contest.store.contests import Store
from contest.uploads.form import settings_in

_ONLY_FOR_THE_ORIGINALS = ("columns", "problem_columns", "numbering", "pieces", "macros")


async def current_settings(store: Store, contest_id: str) -> dict[str, Any] | None:
    """For the lists that `kept_files` writes. An older contest has none until an update."""
    if not (stored := await store.files(contest_id).find(CONTEST_FILE)):
        return None
    settings = settings_in(stored.decode())
    for key in _ONLY_FOR_THE_ORIGINALS:
        settings.pop(key, None)
    names = {"teams": "teams.xlsx", "problems": "problems.xlsx"}
    names |= {key: f"{key}.pdf" for key in ("statements", "solutions") if key in settings}
    design = settings.get("diplomas", {})
    for part in design.keys() & {"logo", "background"}:
        design[part] = f"{part}.{design[part].rpartition('.')[2]}"
    return settings | names
