"""A seeded volunteer in Chromium, and the comparison of that volunteer's paper with the log.

The volunteer is JavaScript and runs inside the browser, since a round trip to Playwright for each
tap would cost more than the pages and the server together.
"""

import json
from collections import Counter
from itertools import product
from pathlib import Path

from contest.games.sudoku2012.commands import SudokuRules
from contest.printouts.pack.codes import slip_code
from tests.support.browser import in_hall, link
from tests.support.hall import PIECES

DRAWS = 3
RULES = SudokuRules(hand=5, give_ups=2, sheets=2, draws_per_turn=DRAWS, turn_lapse_ms=3_600_000)
STEPS = {"practice": 2, "play": 7, "lastCall": 4}
TEAMS, PUSHY = (1, 2, 3), (4, 5, 6)
LAST_VISIT = {"check_answer": 1, "draw_piece": DRAWS}
_ENTRIES = ("answer_checked", "problem_swapped", "sheet_issued", "piece_drawn")
_IMPORT = "(await import('/random-volunteer/day.js'))"


def open_workbench(devices, server, back_up, restore):
    """A page of the server's origin, in which the volunteer's phones are frames. The two functions
    take a contest's id."""
    page = devices.open(f"{server.url}/healthz")
    page.expose_function("backUp", back_up)
    page.expose_function("restore", restore)
    page.route(
        "**/random-volunteer/*",
        lambda route: route.fulfill(
            path=Path(__file__).with_name(route.request.url.split("/")[-1])
        ),
    )
    page.evaluate(f"async () => {{ {_IMPORT} }}")
    page.unroute_all()  # While any route is set, every request goes through Playwright.
    return page


def play_day(workbench, new_api, seed):
    """Fails if the log and the paper differ out of sight, or if a team got past the three draws or
    the one last visit. Returns counts of what happened."""
    api = new_api(rules=RULES, teams=len(TEAMS + PUSHY))
    cards = [
        {"desk": f"{role}-1", "role": role, "link": in_hall(link(api, f"{role}-1"))}
        for role in ("checker", "swapper", "drawer")
    ]
    problems = range(1, len(PIECES) + 1)
    codes = {str(team): {str(n): slip_code(team, n) for n in problems} for team in TEAMS + PUSHY}
    given = {"seed": seed, "steps": STEPS, "cards": cards, "codes": codes, "draws": DRAWS}
    given |= {"teams": TEAMS, "pushy": PUSHY, "chief": {"id": api.id, "key": api.keys["chief"]}}
    day = workbench.evaluate(f"async (given) => {_IMPORT}.work(given)", given)

    records = [json.loads(line) for line in api.get("/events").content.splitlines()]
    standing = _standing_entries(records)
    paper = [line for line in day["paper"] if line["stands"]]
    logged, written = Counter(map(_key, standing)), Counter(map(_key, paper))
    differences = (logged - written) + (written - logged)
    faults = [f"{key} differs unseen" for key in differences if not _is_in_sight(key, day)]
    faults += [f"too many: {push}" for push in day["pushes"] if push["got"] > push["allowed"]]
    faults += _last_visit_faults(api, paper, standing, {key[:2] for key in differences})
    story = "\n".join([*day["story"], *(json.dumps(each["command"]) for each in records)])
    assert not faults, f"seed {seed}: {faults}, and {day['troubles']} are shown\n{story}"

    commands = [record["command"] for record in records if record["by"] != "chief"]
    seen = Counter(command["type"] for command in commands if command)
    seen["late"] = sum(entry["event"].get("late", False) for entry in standing)
    seen["last"] = sum(line["last"] for line in paper)
    seen["whole visits"] = sum(push["got"] == push["allowed"] for push in day["pushes"])
    seen["agreed"], seen["shown"] = (logged & written).total(), differences.total()
    return seen


def _last_visit_faults(api, paper, standing, disputed):
    """By the paper, a team that has had its last visit gets no other, and one that has not still
    does. An amendment or a second phone may give it more, but then the chief is told."""
    items = api.get("/review").json()["items"]
    told = {(i["command"]["type"], i["team"]) for i in items if i["kind"] == "out_of_turn"}
    for (kind, allowed), team in product(LAST_VISIT.items(), TEAMS + PUSHY):
        made = sum(line["last"] for line in paper if _key(line)[:2] == (kind, team))
        events = [entry["event"] for entry in standing if _key(entry)[:2] == (kind, team)]
        # A request that was held up until after the end is judged as it arrives.
        on_arrival = sum(event.get("last", False) and "made_ms" not in event for event in events)
        if (kind, team) in disputed or on_arrival > made:
            continue
        if made > allowed and (kind, team) not in told:
            yield f"team {team} had {made} last {kind}, and the chief is not told"
        if made == 0 or made >= allowed:
            code = _one_more(api, kind, team)
            if code != ("queue_closed" if made else None):
                yield f"after {made} last {kind}, one more of team {team} gets {code}"


def _one_more(api, kind, team):
    """Only a preview. No volunteer gets to the last problem, whose 4 always fits this corner."""
    place = {"sheet": 2, "row": 9, "column": 9, "rotation": 90}
    fields = {"correct": False} if kind == "check_answer" else place
    fields |= {"team": team, "problem": len(PIECES), "vouch": ["queued_in_time", "on_paper"]}
    return api.send(kind, preview=True, **fields).json().get("code")


def _standing_entries(records):
    """Those of the desks, each as a line of the paper with its event."""
    entries = {}
    for record in records:
        command, event = record["command"], record["event"]
        if event["type"] == "practice_ended":
            entries.clear()
        elif event["type"] == "entries_undone":
            for seq in event["seqs"]:
                del entries[seq]
        elif event["type"] == "entry_amended":
            del entries[event["seq"]]
            command, event = command["command"], event["entry"]
        if event["type"] in _ENTRIES and record["by"] != "chief":
            given = event["sheet"] if command["type"] == "issue_sheet" else event.get("handed")
            yes = command.get("correct", command.get("solved"))
            entries[record["seq"]] = command | {"given": given, "yes": yes, "event": event}
    return list(entries.values())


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
