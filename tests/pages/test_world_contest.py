"""A game in a world, on the projector and in the console."""

import re

import pytest
from playwright.sync_api import expect

from contest.events.setup import Hall
from tests.support.browser import PHONE, PROJECTOR, link
from tests.support.chief import Chief
from tests.support.hall import sample_setup
from tests.support.pdf import texts
from tests.support.people import commands_in
from tests.support.processes import create_contest, wait_until
from tests.support.serving import api_at, embedded_url, serve

SUDOKU_WORDS = re.compile(r"piece|sheet|\bdraws?\b|undefined", re.IGNORECASE)


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    """With its workers, which make the diplomas."""
    data = tmp_path_factory.mktemp("worlds") / "data"
    with serve(data) as server:
        yield server.url, embedded_url(data)


def drawing_on(page, within):
    return page.locator(f"{within} .world-map img")


@pytest.mark.parametrize("game", ["water-2018", "maze-2023"])
def test_from_the_start_to_a_diploma(served, game, devices, at):
    url, redis_url = served
    setup = sample_setup(game, ["Žížaly", "Krtci"], game=game, hall=Hall(standings="live"))
    with api_at(url, game, create_contest(redis_url, setup)) as api:
        chief, hall = Chief(devices, api), devices.open(link(api, "hall"), PROJECTOR)
        checker, drawer = at(api, "checker-1"), at(api, "drawer-1")
        chief.click("Start")
        checker.sees("In play", ".top")
        for problem in (1, 2):
            checker.check(2, problem)
        api.do("check_answer", team=1, problem=1, correct=False)  # Or it would have no place.
        drawer.enter(2)
        for _ in range(2):
            drawer.tap("Step, north")
        expect(drawer.page.locator(".allowance")).to_contain_text(re.compile("^(0|10) moves"))
        expect(hall.locator(".live .row").first).to_contain_text("Krtci")
        expect(hall.locator(".next-round")).to_contain_text(re.compile(r"Round \d+ of \d+ in0:"))
        expect(drawing_on(hall, ".live")).not_to_have_js_property("naturalWidth", 0)
        chief.sees("Rounds played")
        chief.open_team(2)
        chief.sees("Row: 2" if game == "water-2018" else "Row: 3")

        chief.rule("End play")
        chief.rule("Close all desks")
        chief.click("Finalise")
        chief.dialog.locator("[name=anyway]").check()  # The swapper's phone never connected.
        chief.confirm()
        chief.tab("prizes")
        chief.click("Begin")
        for place in (2, 1):
            chief.click(f"Reveal place {place}")
        [winner, _] = api.get("/standings").json()["standings"]
        expect(hall.locator(".winner h3")).to_have_text("Krtci")
        expect(hall.locator(".winner:not(.filling) strong")).to_have_text(f"{winner['score']:,}")
        expect(drawing_on(hall, ".winner")).not_to_have_js_property("naturalWidth", 0)
        chief.tab("documents")
        assert any("Krtci" in page for page in texts(chief.document(kind="Diplomas")))
        for page in (chief.page, hall, checker.page, drawer.page):
            expect(page.locator("body")).not_to_contain_text(SUDOKU_WORDS)


def test_the_chief_enters_amends_and_looks_back_and_alone_runs_the_one_clock(new_api, devices):
    api = new_api(game="water-2018", teams=4, rooms=("M1", "M2"))
    started = api.do("start_clock")
    chief = Chief(devices, api)
    chief.sees("Rounds played")
    expect(chief.page.locator(".rooms button")).to_have_count(0)
    lead = devices.open(link(api, "lead-1"), PHONE)
    expect(lead.locator(".clock")).to_contain_text("one clock")
    expect(lead.locator(".clock button")).to_have_count(0)

    chief.open_team(1)
    chief.click("Move…")
    chief.choose(direction="west")
    chief.dialog.locator("[name=on_paper]").check()
    chief.sees("Power", "dialog .world")
    chief.confirm()
    chief.sees("Moves left: -1Row: 4Column: 4")
    chief.click("Step, west", ".timeline")
    chief.click("Amend…", ".timeline")
    chief.choose(move="Add power")
    chief.fill(reason="Misheard")
    chief.confirm()
    chief.sees("Column: 5Power: 2")
    chief.tab("overview")
    chief.sees("Add power: the team has made more moves than it has earned")

    chief.tab("desks")
    chief.click("Paper tally")
    chief.choose(tally="Drawer")
    chief.page.locator(".tally [name=team]").first.focus()
    chief.page.keyboard.type("2\nn\n2\nadd\n")
    chief.sees("Add power. ", ".tally")
    chief.click("Record 2 entries")
    wait_until(lambda: api.get("/teams/2").json()["player"] == {"row": 3, "column": 5, "power": 2})

    for tab in chief.page.locator("[data-tab]").all():
        tab.click()
        expect(chief.page.locator("main")).not_to_contain_text("Loading")
        expect(chief.page.locator("main")).not_to_contain_text(SUDOKU_WORDS)
    chief.tab("history")
    now = drawing_on(chief.page, "main").first.get_attribute("src")
    chief.page.locator("[name=moment]").fill(f"#{started}")
    chief.page.keyboard.press("Enter")
    expect(drawing_on(chief.page, "main").first).not_to_have_attribute("src", now)
    chief.sees("Rounds played: 0")


def test_a_game_with_no_map_and_a_round_that_failed(new_market, devices):
    api = new_market(round_ms=2000, fails_in_round=1)
    chief, hall = Chief(devices, api), devices.open(link(api, "hall"), PROJECTOR)
    chief.open_team(1)
    chief.click("Move…")
    chief.fill(amount=-6)
    chief.sees("“Amount” is missing or out of range", "dialog")
    chief.fill(amount=30)
    chief.choose(lot="vase")
    chief.confirm()
    [move] = [command["move"] for command in commands_in(api) if "move" in command]
    assert move == {"type": "bid", "lot": "vase", "amount": 30, "sealed": False}
    expect(hall.locator(".world-figures")).to_contain_text("Moves made1")
    chief.click("Play the failed rounds…", ".alarms")
    chief.sees("The game's own code failed", "dialog")


def test_a_rooms_projector_shows_its_own_world(new_api, devices):
    api = new_api(game="maze-2023", teams=4, rooms=("M1", "M2"))
    api.do("start_clock", room="M2")
    hall = devices.open(f"{link(api, 'hall')}?room=m2", PROJECTOR)
    expect(hall.locator(".live .clock")).to_have_attribute("data-phase", "running")
    hall.goto(hall.url.removesuffix("?room=m2"))
    expect(hall.locator(".room")).to_have_count(2)
