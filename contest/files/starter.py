"""The files that a new contest starts from."""

import csv
import io
from collections.abc import Mapping, Sequence
from pathlib import Path

from contest.events.limits import MAX_ID
from contest.events.setup import CONTEST_ID, Setup
from contest.files.durations import write_duration
from contest.files.faults import PlacedError, quoted
from contest.files.game_part import game_files
from contest.files.output import write_file
from contest.files.sample_statements import sample_statements
from contest.files.settings import toml_key
from contest.plugin.installed import game_named, game_names
from contest.plugin.world import WorldGame

_CONTEST_FILE = """\
# Run `contest check` on this file after each change.

id = "{setup.id}"  # In every link. Lower-case letters, digits and hyphens.
title = "{setup.title}"  # On the pages, printouts and diplomas.
game = "{setup.game}"  # One of {games}.

# CSV, xlsx, xls or ods, with Czech or English headers. Paths are relative to this file.
# To name one sheet of a workbook: "lists.xlsx#Teams"
# In a spreadsheet, format the answer column as text, or 3/4 turns into a date.
teams = "teams.csv"
problems = "problems.csv"
# numbering = "rows"  # For a team list with no numbers, such as the export of a form.

formulas = "latex"  # $\\frac{{3}}{{4}}$ in a text or an answer is typeset.
# statements = "statements.pdf"  # Your own PDF, a page for each problem, in place of the texts.
# solutions = "solutions.pdf"  # The same, for the checkers.

# The team list's headings, if `contest check` does not recognise them.
# [columns]
# name = "What is your team called?"
# members = ["Captain", "Second pupil"]

# Each room has its own desks and clock. The team list then needs a column "room".
# Or give each room a capacity, such as 24, and the teams are seated for you.
# With a site for each room, such as "Brno", they are seated by the list's column "site".
# A room takes from [desks] what its own section leaves out.
{rooms}
# A count deals the teams round the desks. Or give each desk its list: ["1-10", "11-19, 25"]
# With 0 checkers or swappers, that role works on paper alone.
[desks]
deal = "in_turn"  # Or "by_number": with 3 desks, teams 1, 4 and 7 go to the first.
checkers = {checkers}  # They check answers, by problem number.
swappers = {swappers}  # They trade problems, for their own teams.
{drawers}
[rules]
duration = "{duration}"  # Such as "90m", "45s" or "1h30m".
hand = {setup.rules.hand}  # Problems that a team starts with.
give_ups = {setup.rules.give_ups}  # Unsolved problems that a team may swap.
{game_rules}\
queues = "{setup.rules.queues}"  # Or "recorded", if the desks enter everyone who joins a queue.
paper_check = "{paper_check}"  # If "required", paper is compared before finalising.

[scoring]
{game_scoring}\
ties = "{setup.scoring.ties}"  # Or "problems": more solved problems win.

{world}\
# What anyone without a key may see.
[hall]
standings = "{setup.hall.standings}"  # Or "live".
freeze = "{freeze}"  # Live standings stop this long before the end.
until = "reveal"  # Places stay secret until the prize-giving. Or "final": until you finalise.

# [diplomas]
# logo = "logo.png"
# date = "Prague, 7 December 2012"
# signatories = ["Head of the contest"]
# each_pupil = true
"""
_DRAWERS = "drawers = {}  # They enter the teams' moves in the game, for their own teams.\n"
_MOVES = """\
moves_per_problem = {rules.moves_per_problem}  # Moves that a solved problem earns.
draws_per_turn = {rules.draws_per_turn}  # Moves in a row. Then the team queues again.
"""
_ROOMS_EXAMPLE = '# [rooms.M1]\n# [rooms."Brno 2"]\n# checkers = 2\n'


def write_starter(folder: Path, setup: Setup) -> list[Path]:
    """Write a contest file for a sample set-up, and what it names: all or none, over nothing."""
    if not CONTEST_ID.fullmatch(setup.id):
        cause = f"write 1 to {MAX_ID} lower-case letters a-z, digits or hyphens"
        raise PlacedError(f"The id {quoted(setup.id)}", cause)
    team_rows, problem_rows = list_rows(setup, {}).values()
    # Excel needs the byte-order mark to show Czech letters.
    contents = {
        folder / "contest.toml": contest_file_for(setup).encode(),
        folder / "teams.csv": as_csv(team_rows).encode("utf-8-sig"),
        folder / "problems.csv": as_csv(problem_rows).encode("utf-8-sig"),
        folder / "statements.pdf": sample_statements(setup),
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


def list_rows(setup: Setup, members: Mapping[int, str]) -> dict[str, list[dict[str, object]]]:
    """The "teams" and the "problems", as lists that read back as this set-up."""
    of_teams = ["number", "name", "school", "category", *(["room"] if setup.rooms else [])]
    of_problems = ["number", *(c.name for c in game_files(setup.game).COLUMNS), "answer", "text"]
    teams = [
        {name: getattr(team, name) for name in of_teams}
        | {"members": members.get(team.number, ""), "guest": "yes" * team.guest}
        for team in setup.teams
    ]
    problems = [{name: getattr(each, name) for name in of_problems} for each in setup.problems]
    return {"teams": teams, "problems": problems}


def contest_file_for(setup: Setup) -> str:
    game, world = game_named(setup.game), ""
    own = game_files(setup.game).starter_lines(setup)
    if isinstance(game, WorldGame):
        own = {"rules": _MOVES.format(rules=setup.rules)}
        world = f"# The settings of {game.name}.\n[world]\n{game.sample.strip()}\n\n"
    rooms = len(setup.rooms) or 1
    drawers = setup.desks.drawers // rooms
    return _CONTEST_FILE.format(
        setup=setup,
        games=", ".join(map(quoted, game_names())),
        rooms="".join(f"[rooms.{toml_key(r.name)}]\n" for r in setup.rooms) or _ROOMS_EXAMPLE,
        checkers=setup.desks.checkers // rooms,
        swappers=setup.desks.swappers // rooms,
        drawers=_DRAWERS.format(drawers) if drawers else "",
        # With no drawers, the chief alone would have to compare every card.
        paper_check="required" if drawers else "optional",
        duration=write_duration(setup.rules.duration_ms),
        freeze=write_duration(setup.hall.freeze_ms),
        world=world,
        game_rules=own.get("rules", ""),
        game_scoring=own.get("scoring", ""),
    )


def as_csv(rows: Sequence[Mapping[str, object]]) -> str:
    text = io.StringIO()
    writer = csv.DictWriter(text, list(rows[0]), lineterminator="\n")
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()
