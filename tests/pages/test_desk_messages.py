"""What a desk is told, and its call for help."""

from playwright.sync_api import expect

from contest.games.sudoku2012.commands import SudokuRules

LONG = "Problem 4 is voided. " + "Tell every team that brings it. " * 12


def test_a_desk_works_on_under_an_announcement_and_calls_for_help(api, at):
    checker = at(api, "checker-1")
    checker.enter(2, 1)
    api.do("announce", text="<b>Lunch</b>")
    api.do("announce", text=LONG, to="staff")
    checker.sees("Problem 4 is voided", ".strips")
    checker.tap("Call for help")
    checker.sees("Help is called", ".strips")
    assert [(c["desk"], c["team"]) for c in api.get("/calls").json()["calls"]] == [("checker-1", 2)]
    checker.tap("Correct")
    checker.sees("Recorded", ".fate")
    checker.touch(checker.page.locator(".announcement"))
    checker.sees("<b>Lunch</b>", ".announcements")
    expect(checker.page.locator(".announcement")).to_have_count(0)
    checker.tap("No longer needed")
    expect(checker.page.locator(".call")).to_have_count(0)
    assert api.get("/calls").json()["calls"] == []
    checker.go_offline()
    checker.tap("Call for help")
    checker.sees("nobody has heard your call", ".strips")


def test_a_drawer_sees_a_corrected_piece_the_shown_sheet_and_the_name_in_large_text(new_api, at):
    api = new_api(rules=SudokuRules(sheets=12))
    api.do("start_clock")
    drawer = at(api, "drawer-1")
    drawer.enter(1, 1)
    for _ in range(11):
        drawer.page.keyboard.press("s")
    expect(drawer.page.get_by_label("Sheet 12")).to_be_in_viewport(ratio=0.9)
    api.do("correct_problem", problem=1, piece="12|34")
    drawer.sees("The card may show another piece")
    drawer.page.evaluate("document.documentElement.style.fontSize = '200%'")
    label, name = (
        drawer.page.locator(each).last.bounding_box() for each in (".field span", ".name")
    )
    assert label["x"] + label["width"] <= name["x"]
