"""After the end: last visits, and the drawer's walk through the cards and sheets."""

import time

from playwright.sync_api import expect

from contest.games.sudoku2012.commands import SudokuRules
from contest.printouts.card_grid import card_grid
from tests.support.docs import ROOT


def play(api, team, *problems):
    for n in problems:
        api.do("check_answer", team=team, problem=n, correct=True)
        api.do("draw_piece", team=team, problem=n, sheet=n, row=1, column=1, rotation=0)


def test_after_the_end_only_a_team_that_may_draw_is_shown_draws(api, at):
    api.do("join_queue", team=2, desk="drawer-1")
    api.do("end_play")
    drawer = at(api, "drawer-1")
    drawer.sees("one last visit")
    drawer.tap("Keypad")
    drawer.sees("Close the desk")
    for team, left in [(1, 0), (2, 3)]:
        drawer.enter(team)
        drawer.sees(f"{left} draws left")


def test_a_drawer_walks_through_every_card_and_sheet(new_api, at):
    api = new_api(rules=SudokuRules(paper_check="required"))
    api.do("start_clock")
    play(api, 1, 1, 2)
    play(api, 2, 1)
    api.do("end_play")
    drawer = at(api, "drawer-1")
    drawer.tap("Compare cards and sheets (5)")
    drawer.go_offline()
    for left in (5, 4, 3):
        drawer.sees(f"{left} left")
        expect(drawer.page.get_by_role("button", name="Matches")).to_be_enabled()
        drawer.page.keyboard.press("Enter")
    drawer.sees("Team 2")
    drawer.taps = 0
    drawer.tap("Problem 5")
    drawer.tap("Report 1 difference")
    assert f"| A card with one stamp that differs | {drawer.taps} |" in (
        ROOT / "docs/desks.md"
    ).read_text(encoding="utf-8")
    drawer.sees("Sheet 1")
    drawer.tap_cell(1, 1)
    drawer.tap_cell(5, 5)
    drawer.tap("7", ".digits")
    drawer.tap("Report 2 differences")
    drawer.sees("All cards and sheets are compared")
    drawer.come_back()

    unchecked = api.get("/unchecked").json()
    assert (unchecked["sheets"], unchecked["cards"]) == ([], [])
    review = [(item["kind"], item["team"]) for item in api.get("/review").json()["items"]]
    assert review == [("card_difference", 2), ("paper_difference", 2)]


def test_the_walk_keeps_its_marks_and_can_go_back(api, at):
    play(api, 1, 1)
    api.do("check_card", team=1, solved=[1, 5])
    api.do("check_paper", team=1, sheet=1, grid=["1234....7", *["." * 9] * 8])
    play(api, 2, 1)
    api.do("end_play")
    drawer = at(api, "drawer-1")
    drawer.tap("Compare cards and sheets (2)")
    tops = [each.bounding_box()["y"] for each in drawer.page.locator(".stamps button").all()]
    assert tops.count(tops[0]) == card_grid(len(tops))[0]
    drawer.tap("Problem 3")
    drawer.tap("Sheet 1")
    drawer.tap("Card")
    drawer.go_offline()
    drawer.page.clock.set_fixed_time(time.time())
    drawer.tap("Report 1 difference")
    expect(drawer.page.get_by_role("button", name="Matches")).to_be_disabled()
    drawer.sees("1 left")
    drawer.tap("Card")
    drawer.sees("Report 1 difference")
    drawer.tap("Undo")
    drawer.sees("2 left")
    drawer.tap("Another team")
    drawer.tap("Team 1")
    drawer.sees("Report 1 difference")
    drawer.tap("Sheet 1")
    expect(drawer.page.locator('.conflict[data-cell="1,9"]')).to_have_text("7")


def test_a_last_visit_is_neither_lost_to_one_tap_nor_given_twice(api, at):
    for team in (1, 2):
        api.do("join_queue", team=team, desk="checker-1")
    api.do("end_play")
    checker = at(api, "checker-1")
    checker.check(1, 1, "Wrong")
    checker.enter(1, 2)
    checker.sees("This team has had its last visit", ".stage")
    expect(checker.page.get_by_role("button", name="Correct")).to_be_disabled()
    checker.tap("Latest entries")
    checker.tap("Left")
    checker.sees("Team 2 will lose its last visit", ".queue")
    assert api.get("/desks/checker-1").json()["queue"] == [2]
    checker.page.get_by_role("button", name="Yes, they left").press("Enter")
    checker.sees("Nobody is recorded", ".queue")
