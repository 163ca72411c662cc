"""From last call to the last diploma. Every screen and document gives a team the same places."""

import csv
import io
import re

from msgspec.structs import replace
from playwright.sync_api import expect

from contest.events.setup import Hall
from contest.games.sudoku2012.commands import SudokuRules
from tests.support.browser import PROJECTOR, link
from tests.support.chief import Chief
from tests.support.finish import play_row
from tests.support.hall import sample_setup
from tests.support.pdf import texts
from tests.support.processes import create_contest
from tests.support.serving import api_at, embedded_url, serve

SIXTH, TENTH = "6. ročník", "10. ročník"
# Number: name, category, pieces drawn before the end. Team 5 is a guest, and team 6 never played.
TEAMS = {
    1: ("Žížaly", SIXTH, 1),
    2: ("Chrousti", TENTH, 3),
    3: ("Sovy", SIXTH, 2),
    4: ("Čolci", TENTH, 1),
    5: ("Hosté", SIXTH, 4),
    6: ("Spáči", TENTH, 0),
}
# Number: overall and in the category, once team 1 has had its last draw and its ten points.
PLACES = {2: (1, 1), 1: (2, 1), 3: (3, 2), 4: (4, 2), 6: (None, None), 5: (None, None)}


def edition():
    setup = sample_setup(
        teams=[name for name, *_ in TEAMS.values()],
        rooms=["M1", "M2"],
        hall=Hall(standings="live", freeze_ms=60_000, until="reveal"),
        rules=SudokuRules(paper_check="required"),
    )
    teams = (replace(t, category=TEAMS[t.number][1], guest=t.number == 5) for t in setup.teams)
    return replace(setup, teams=tuple(teams))


def ranks_in(rows, rank, team):
    """The rank that each row of a page shows, by team."""
    shown = rows.evaluate_all(
        f"rows => rows.map(row => [row.dataset.{team}, row.querySelector('{rank}').textContent])"
    )
    return {int(number): None if text == "–" else int(text[:-1]) for number, text in shown}


def places(category=None):
    return {
        team: ranks[bool(category)]
        for team, ranks in PLACES.items()
        if category in (None, TEAMS[team][1])
    }


def close_and_finalise(api, chief):
    chief.open_team(1)
    chief.click("Adjust the score")
    chief.fill(points=10, reason="A misprinted slip")
    chief.sees("16 → 26", ".changes")
    last_draw = {"sheet": 1, "row": 2, "column": 1, "rotation": 0}
    api.do("draw_piece", "drawer-1", team=1, problem=2, vouch=["queued_in_time"], **last_draw)
    chief.sees("64 → 74", ".changes")
    chief.confirm()

    chief.tab("overview")
    chief.click("Close", ".rooms [data-key=M2]")
    chief.confirm()
    chief.click("Close all desks")
    chief.sees("It does not reach: M2 (Closed)", "dialog")
    chief.confirm()

    chief.tab("closing")
    chief.sees("M2, drawer 1: 2 cards, 2 sheets")
    for team in (2, 3, 4, 5):
        view, drawer = api.get(f"/teams/{team}").json(), f"drawer-{2 - team % 2}"
        api.do("check_card", drawer, team=team, solved=view["solved"])
        api.do("check_paper", drawer, team=team, sheet=1, grid=view["sheets"][0]["grid"])
    chief.click("Finalise")
    chief.sees("M1, drawer 1: 1 card, 1 sheet (#1 Žížaly)", "dialog")
    chief.click("Cancel", "dialog")
    chief.rule("Card…")
    chief.click("Sheet 1")
    chief.page.keyboard.type("=")
    chief.page.keyboard.press("Control+Enter")
    chief.sees("Every paper has been compared")

    chief.click("Finalise")
    chief.sees("Spáči", "dialog .preview .wait")
    chief.dialog.get_by_label("I have checked these desks").check()
    chief.confirm()


def reveal(chief, hall, category):
    chief.choose(category=category)
    chief.sees("Begin", ".stepper[aria-busy=false]")
    chief.page.keyboard.press("PageDown")
    expect(hall.locator(".curtain")).to_contain_text(category)
    for rank, team in sorted(((r, t) for t, r in places(category).items() if r), reverse=True):
        name = TEAMS[team][0]
        chief.sees(f"Place {rank}{name}", "[aria-label^=Next]")
        expect(hall.locator("body")).not_to_contain_text(name)
        chief.page.locator("select[name=category]").focus()
        chief.page.keyboard.press("ArrowDown")
        expect(hall.locator(f'.reveal[data-rank="{rank}"] .winner h3')).to_have_text(name)
        if rank == 2:
            chief.page.reload()


def test_a_contest_with_rooms_and_categories_ends_with_one_ranking_everywhere(tmp_path, devices):
    data = tmp_path / "data"
    with serve(data) as server:
        keys = create_contest(embedded_url(data), edition())
        with api_at(server.url, "sample", keys) as api:
            api.do("start_clock")
            for team, (*_, pieces) in TEAMS.items():
                for problem in range(1, pieces + 1):
                    play_row(api, team, problem)
            api.do("check_answer", team=1, problem=2, correct=True)
            api.do("end_play")
            chief, hall = Chief(devices, api), devices.open(link(api, "hall"), PROJECTOR)
            close_and_finalise(api, chief)
            assert api.get("/standings", by=None).json()["frozen"]

        chief.tab("overview")
        options = chief.page.locator("[name=category] option")
        expect(options).to_have_text(["All", SIXTH, TENTH])
        for category in (SIXTH, TENTH, None):
            chief.choose(category=category or "All")
            rows = chief.page.locator(".standings tbody tr")
            assert ranks_in(rows, "td", "key") == places(category)

        chief.tab("prizes")
        reveal(chief, hall, TENTH)
        reveal(chief, hall, SIXTH)
        chief.rule("Publish the whole table")
        chief.sees("Anyone can now look up")
        expect(hall.locator(".standings .row")).to_have_count(len(TEAMS))
        assert ranks_in(hall.locator(".standings .row"), ".rank", "team") == places()

        chief.tab("documents")
        results = chief.document(kind="Results", format="CSV").decode("utf-8-sig")
        diplomas = [" ".join(page.split()) for page in texts(chief.document(kind="Diplomas"))]

    rows = {int(row["team"]): row for row in csv.DictReader(io.StringIO(results))}
    for team, (overall, in_category) in PLACES.items():
        listed = rows[team]["rank"], rows[team]["category rank"]
        assert listed == (str(overall or ""), str(in_category or ""))
        [diploma] = [page for page in diplomas if TEAMS[team][0] in page]
        printed = [int(rank) for rank in re.findall(r"(\d)(?:st|nd|rd|th) place", diploma)]
        assert printed == ([] if team in (5, 6) else [in_category, overall])
