"""A seeded volunteer in Chromium, and the comparison of that volunteer's paper with the log.

The volunteer is JavaScript and runs inside the browser, since a round trip to Playwright for each
tap would cost more than the pages and the server together.
"""

import json
from collections import Counter
from pathlib import Path

from contest.games.sudoku2012.commands import SudokuRules
from contest.printouts.pack.codes import slip_code
from tests.support.browser import in_hall, link
from tests.support.hall import PIECES

RULES = SudokuRules(hand=4, give_ups=2, sheets=2, draws_per_turn=2)
STEPS = 16
_WORK = "async (day) => (await import('/random-volunteer/volunteer.js')).work(day)"


def open_workbench(devices, server):
    """A page of the server's origin, in which the volunteer's phones are frames."""
    page = devices.open(f"{server.url}/healthz")
    page.route(
        "**/random-volunteer/*",
        lambda route: route.fulfill(
            path=Path(__file__).with_name(route.request.url.split("/")[-1])
        ),
    )
    page.evaluate("async () => { await import('/random-volunteer/volunteer.js') }")
    page.unroute_all()  # While any route is set, every request goes through Playwright.
    return page


def play_day(workbench, new_api, seed):
    """Fails if the log and the paper differ out of sight. Returns counts of what happened."""
    api = new_api(rules=RULES)
    api.do("start_clock")
    cards = [
        {"desk": f"{role}-1", "role": role, "link": in_hall(link(api, f"{role}-1"))}
        for role in ("checker", "swapper", "drawer")
    ]
    problems = range(1, len(PIECES) + 1)
    codes = {str(team): {str(n): slip_code(team, n) for n in problems} for team in (1, 2, 3)}
    chief = {"api": f"/api/contests/{api.id}", "key": api.keys["chief"]}
    given = {"seed": seed, "steps": STEPS, "cards": cards, "codes": codes, "chief": chief}
    day = workbench.evaluate(_WORK, given)

    records = [json.loads(line) for line in api.get("/events").content.splitlines()]
    logged = Counter(_standing_entries(records))
    written = Counter(_key(line) for line in day["paper"] if line["stands"])
    differences = (logged - written) + (written - logged)
    hidden = [key for key in differences if not _is_in_sight(key, day)]
    story = "\n".join([*day["story"], *(json.dumps(each["command"]) for each in records)])
    assert not hidden, f"seed {seed}: {hidden} differ, and {day['troubles']} are shown\n{story}"

    commands = [record["command"] for record in records if record["command"]]
    seen = Counter(command["type"] for command in commands)
    seen["late"] = sum("entered_late" in command.get("vouch", ()) for command in commands)
    seen["agreed"], seen["shown"] = (logged & written).total(), differences.total()
    return seen


def _standing_entries(records):
    entries = {}
    for record in records:
        command, event = record["command"], record["event"]
        if event["type"] == "entries_undone":
            for seq in event["seqs"]:
                del entries[seq]
        elif event["type"] == "entry_amended":
            del entries[event["seq"]]
            command, event = command["command"], event["entry"]
        if event["type"] in ("answer_checked", "problem_swapped", "sheet_issued", "piece_drawn"):
            given = event["sheet"] if command["type"] == "issue_sheet" else event.get("handed")
            yes = command.get("correct", command.get("solved"))
            entries[record["seq"]] = _key(command | {"given": given, "yes": yes})
    return entries.values()


def _key(line):
    return tuple(map(line.get, ("type", "team", "problem", "yes", "sheet", "row", "given")))


def _is_in_sight(key, day):
    """Whether a desk shows trouble with the paper's line that this entry is, or once was."""
    for line in day["paper"]:
        versions = [line, *line["was"]]
        shown = [each["text"] for each in day["troubles"] if each["desk"] == line["desk"]]
        is_shown = any(_words(version) in text for version in versions for text in shown)
        if is_shown and key[:-1] in [_key(version)[:-1] for version in versions]:
            return True
    return False


def _words(line):
    what = {"draw_piece": "piece {problem} ", "issue_sheet": "new sheet"}
    return ("Team {team} · " + what.get(line["type"], "problem {problem} ")).format(**line)
