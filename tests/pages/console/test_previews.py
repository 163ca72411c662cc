"""The console shows all that a preview says, and nothing from a practice counts after it."""

from playwright.sync_api import expect

from tests.support.chief import Chief


def test_a_preview_shows_places_in_a_category_and_a_voiding_gains_its_award(api, chief):
    for team, category in ((1, "young"), (2, "old"), (3, "young")):
        api.do("edit_team", team=team, category=category)
    api.do("adjust_score", team=2, points=3, reason="a bonus")
    api.do("void_problem", problem=1, reason="two answers")
    api.do("end_play")
    chief.open_team(2)
    chief.click("Edit")
    chief.fill(category="young")
    chief.sees("young 1. → 2.", ".changes")
    chief.sees("old 1. → young 1.", ".changes")
    chief.confirm()
    chief.page.goto(chief.page.url.replace("tab=team", "tab=problems&problem=1"))
    chief.click("Award it")
    chief.fill(reason="fair to all")
    chief.sees("3 teams gain the problem", "dialog")
    chief.sees("can no longer draw", "dialog")
    chief.confirm()
    assert api.get("/teams/1").json()["pieces"] == [1]


def test_in_czech_finalising_warns_of_a_doubtful_key_and_names_an_open_room(new_api, devices):
    api = new_api(rooms=("M1", "Brno"))
    api.do("start_clock")
    for team in (1, 2, 3):
        api.do("check_answer", team=team, problem=4, correct=False, answer="41")
    api.do("end_play")
    api.do("close_desk")
    chief = Chief(devices, api, language="cs")
    chief.page.locator("[data-key=finalise]").first.click()
    chief.sees("u příkladu 4 zůstává nevyřízené upozornění", "dialog")
    api.do("extend_clock", seconds=60, room="Brno")
    chief.sees("ještě nejsou uzavřené: Brno.", "dialog")


def test_a_console_that_missed_the_end_of_the_practice_starts_no_real_clock(new_api, devices):
    api = new_api()
    api.do("start_practice")
    chief, held = Chief(devices, api), []
    chief.page.route("**/rulings?*", lambda route: held.append(route), times=1)
    with chief.page.expect_request("**/rulings?*"):
        chief.click("Start")
    api.do("end_practice")
    expect(chief.page.locator(".practice")).to_have_count(0)
    with chief.page.expect_response("**/rulings?*"):
        held[0].continue_()
    assert api.get("/clock").json()["phase"] == "ready"
    chief.sees("made in practice, which is over", ".console")
