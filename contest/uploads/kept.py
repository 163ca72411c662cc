"""A contest's files as they were last read, written anew. The originals are never kept, since a
form's export holds more than was read from it."""

from contest.attachments.diplomas import DiplomaDesign
from contest.files.contest_file import CONTEST_FILE
from contest.files.starter import list_rows
from contest.printouts.after.spreadsheets import rows_as_xlsx
from contest.projections.state import State
from contest.store.contests import Store
from contest.uploads.current import current_settings
from contest.uploads.form import contest_file_of


async def kept_files(store: Store, state: State) -> dict[str, bytes]:
    """By name. What a restore has lost is left out."""
    setup, stored = state.files, store.files(state.setup.id)
    lists = list_rows(setup, await store.members(setup.id))
    files = {f"{name}.xlsx": rows_as_xlsx(rows) for name, rows in lists.items()}
    for key, digest in {"statements": setup.statements, "solutions": setup.solutions}.items():
        files[f"{key}.pdf"] = (digest and await stored.find(digest)) or b""
    if settings := await current_settings(store, setup.id):
        files[CONTEST_FILE] = contest_file_of(settings)
        design = DiplomaDesign.decode(await stored.find(setup.diplomas) if setup.diplomas else None)
        for part in settings.get("diplomas", {}).keys() & {"logo", "background"}:
            files[settings["diplomas"][part]] = getattr(design, part)
    return {name: content for name, content in files.items() if content}
