"""The files that a new contest starts from."""

import csv
import io
from collections.abc import Mapping, Sequence
from pathlib import Path

from contest.events.limits import MAX_ID
from contest.events.setup import CONTEST_ID
from contest.files.durations import write_duration
from contest.files.faults import PlacedError, quoted
from contest.files.output import write_file
from contest.files.samples import sample_setup

_CONTEST_FILE = """\
# Run `contest check` on this file after each change.

id = "{setup.id}"  # In every link. Lower-case letters, digits and hyphens.
title = "{setup.title}"  # On the pages, printouts and diplomas.

# CSV, xlsx, xls or ods, with Czech or English headers. Paths are relative to this file.
# To name one sheet of a workbook: "lists.xlsx#Teams"
# In a spreadsheet, format the answer column as text, or 3/4 turns into a date.
teams = "teams.csv"  # number, name; optional school, category, members
problems = "problems.csv"  # number, piece; optional answer, text

# A count deals the numbers round the desks. Or give each desk its list: ["1-10", "11-19, 25"]
# With 0 checkers or swappers, that role works on paper alone.
[desks]
checkers = {setup.desks.checkers}  # They check answers, by problem number.
swappers = {setup.desks.swappers}  # They trade problems, by team number.
drawers = {setup.desks.drawers}  # They draw pieces, by team number.

# Everything from here on is optional, and shows its default.
[rules]
duration = "{duration}"  # Such as "90m", "45s" or "1h30m".
turn_lapse = "{turn_lapse}"  # A turn is over this long after its last draw.
hand = {setup.rules.hand}  # Problems that a team starts with.
give_ups = {setup.rules.give_ups}  # Unsolved problems that a team may swap.
sheets = {setup.rules.sheets}  # Sheets that a team starts with.
blank_sheets = {setup.rules.blank_sheets}  # With more blank sheets than this, it gets no new one.
draws_per_turn = {setup.rules.draws_per_turn}  # Then the team queues again.
queues = "{setup.rules.queues}"  # Or "recorded", if the desks enter everyone who joins a queue.

[scoring]
unit = {setup.scoring.unit}  # Each full row, column or box.
diagonal = {setup.scoring.diagonal}  # Each full long diagonal.
all_three = {setup.scoring.all_three}  # Once a sheet, for a full row, column and box.
ties = "{setup.scoring.ties}"  # Or "problems": more solved problems win.

# What anyone without a key may see.
[hall]
standings = "{setup.hall.standings}"  # Or "live".
freeze = "{freeze}"  # Live standings stop this long before the end, until the results are final.
"""


def write_starter(folder: Path, id: str, teams: int, problems: int, seed: int) -> list[Path]:
    """Write the contest file and its two lists: all of them or none, and over nothing."""
    if not CONTEST_ID.fullmatch(id):
        cause = f"write 1 to {MAX_ID} lower-case letters a-z, digits or hyphens"
        raise PlacedError(f"The id {quoted(id)}", cause)
    setup = sample_setup(id, teams, problems, seed)
    text = _CONTEST_FILE.format(
        setup=setup,
        duration=write_duration(setup.rules.duration_ms),
        turn_lapse=write_duration(setup.rules.turn_lapse_ms),
        freeze=write_duration(setup.hall.freeze_ms),
    )
    team_rows = [
        {
            "number": t.number,
            "name": t.name,
            "school": t.school,
            "category": t.category,
            "members": "",
        }
        for t in setup.teams
    ]
    problem_rows = [
        {"number": p.number, "piece": p.piece, "answer": p.answer, "text": p.text}
        for p in setup.problems
    ]
    # Excel needs the byte-order mark to show Czech letters.
    contents = {
        folder / "contest.toml": text.encode(),
        folder / "teams.csv": as_csv(team_rows).encode("utf-8-sig"),
        folder / "problems.csv": as_csv(problem_rows).encode("utf-8-sig"),
    }
    for path in contents:
        if path.exists() or path.is_symlink():
            raise PlacedError(path, "it already exists, so nothing was written. Name a new folder")
    folder.mkdir(parents=True, exist_ok=True)
    try:
        for path, content in contents.items():
            write_file(path, content)
    except BaseException:
        for path in contents:
            path.unlink(missing_ok=True)
        raise
    return list(contents)


def as_csv(rows: Sequence[Mapping[str, object]]) -> str:
    text = io.StringIO()
    writer = csv.DictWriter(text, list(rows[0]), lineterminator="\n")
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()
