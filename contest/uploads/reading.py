"""Reads an upload as `contest check` would, and keeps what the page shows of its lists."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from msgspec.structs import replace

from contest.errors import BadInputError
from contest.events.setup import Setup
from contest.files.contest_file import CONTEST_FILE, LAYOUT, ContestFiles, read_contest
from contest.files.faults import FaultsError, Report, shortened
from contest.files.header import ListHeader
from contest.files.identity import KnownTeam
from contest.files.settings import Settings
from contest.uploads.answer import ListedRow, ListRead, RoomSeating, UploadAnswer
from contest.uploads.form import contest_file_of, suggestions
from contest.uploads.parts import Upload
from contest.words.speaking import say

FIRST_ROWS = 3
MAX_ROWS = 200
MAX_COLUMNS = 60


def read_upload(
    upload: Upload, known: Sequence[KnownTeam] = (), kept: Mapping[str, bytes] = {}
) -> tuple[ContestFiles | None, UploadAnswer]:
    """There are files only if there are no faults. `kept` stand in for any that were not sent."""
    report, files, suggested = Report(), None, dict[str, Any]()
    with TemporaryDirectory() as folder:
        path = Path(folder, CONTEST_FILE)
        try:
            for name, content in {**kept, **upload.files}.items():
                Path(folder, name).write_bytes(content)
            if upload.settings:
                suggested = _write_form(path, upload.settings)
            elif CONTEST_FILE not in upload.files:
                raise BadInputError(say("upload.no_contest_file", name=CONTEST_FILE))
            files = read_contest(path, known, report, is_confined=True)
        except BadInputError as error:
            report.faults = error.faults if isinstance(error, FaultsError) else [str(error)]

    def plain(text: str) -> str:
        return text.replace(folder + os.sep, "")

    faults, warnings = list(map(plain, report.faults)), list(map(plain, report.warnings))
    lists = {key: _shown(header, report) for key, header in report.headers.items()}
    answer = UploadAnswer(warnings=warnings, lists=lists, suggested=suggested)
    if not files:
        return None, with_faults(answer, faults)
    return files, replace(answer, id=files.setup.id, seating=_seating(files.setup))


def with_faults(answer: UploadAnswer, faults: list[str]) -> UploadAnswer:
    return replace(answer, code="faulty_files", message=faults[0], faults=faults)


def _write_form(path: Path, form: dict[str, Any]) -> dict[str, Any]:
    """A null is left to the lists, and an empty value is not set."""

    def write(settings: dict[str, Any]) -> None:
        path.write_bytes(contest_file_of({key: value for key, value in settings.items() if value}))

    # The columns of rooms and sites are read only if there is some room.
    any_room: dict[str, Any] = {"rooms": {"_": {}}} if form.get("rooms", "") is None else {}
    write(form | any_room)
    if None not in form.values():
        return {}
    suggested = suggestions(form, Settings(path, LAYOUT, Report(), is_confined=True))
    write(form | suggested)
    return suggested


def _shown(header: ListHeader, report: Report) -> ListRead:
    below = [row for row in header.table.rows if row.number > header.row.number]
    rows = [
        ListedRow(row.number, [shortened(cell.text) for cell in row.cells[:MAX_COLUMNS]], said)
        for n, row in enumerate(below)
        if (said := report.at_rows.get((header.table.place, row.number), [])) or n < FIRST_ROWS
    ]
    taken = {column.name: list[str]() for column in header.columns} | header.taken()
    return ListRead(header.headings()[:MAX_COLUMNS], taken, rows[:MAX_ROWS], len(below))


def _seating(setup: Setup) -> list[RoomSeating]:
    rooms = {room.name: RoomSeating(room.name, []) for room in setup.rooms}
    for team in setup.teams if rooms else ():
        rooms[team.room].teams.append(
            " · ".join(filter(None, (f"{team.number} {team.name}", team.school)))
        )
    return list(rooms.values())
