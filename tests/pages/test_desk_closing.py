"""After the end: last visits, and the drawer's walk through the cards and sheets."""

from contest.games.sudoku2012.commands import SudokuRules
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
