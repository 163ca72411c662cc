"""A wrong key, a dead phone's tally and the paper check, each done in one go."""

from playwright.sync_api import expect

from tests.support.chief import Chief
from tests.support.finish import play_row
from tests.support.people import commands_in


def test_a_wrong_key_is_mended_for_all_its_teams_and_its_alert_waits_for_the_rest(new_api, devices):
    api = new_api(teams=5)
    api.do("start_clock")
    for team, answer in enumerate(["42", "42", "42", "7"], 1):
        api.do("check_answer", team=team, problem=2, correct=False, answer=answer)
    api.do("swap_problem", team=3, problem=2, solved=False)
    chief = Chief(devices, api)
    chief.tab("plots")
    chief.page.get_by_text("Check the key of problem 2").click()
    chief.click("Open problem 2")
    chief.page.get_by_label("“42” (3)").check()
    chief.rule("Accept for 3 teams", answer="42", reason="The key was wrong")
    teams = [api.get(f"/teams/{n}").json() for n in (1, 2, 3, 4)]
    assert [(team["solved"], team["given_up"]) for team in teams] == [([2], [])] * 3 + [([], [])]
    chief.sees("1 earlier check is neither mended nor marked as seen")
    chief.page.get_by_label("All under the old key (1)").check()
    chief.rule("Mark 1 as seen")
    expect(chief.page.locator(".attention")).to_have_count(0)


def test_a_tally_is_typed_by_keyboard_survives_a_reload_and_is_reviewed_together(api, chief):
    api.do("end_play")
    chief.tab("desks")
    chief.page.locator("[data-key=swapper-1]").get_by_text("Paper tally").click()
    chief.page.keyboard.type("".join(f"2\n{problem}\n-\n\n" for problem in range(1, 6)))
    chief.page.reload()
    chief.sees("Team 2", ".tally")
    expect(chief.page.locator(".tally .caution")).to_have_count(1)
    chief.page.keyboard.type("1\n99\n-\n\n")
    expect(chief.page.locator(".tally .refused")).to_have_count(1)
    expect(chief.page.get_by_role("button", name="Record 6 entries")).to_be_disabled()
    chief.page.get_by_label("Remove this row").last.click()
    chief.click("Record 5 entries")
    chief.sees("A tally of 5 entries", ".toast")
    assert api.get("/teams/2").json()["given_up"] == [1, 2, 3, 4, 5]

    chief.tab("overview")
    chief.sees("Problem 4 given up: entered late, after the end")
    chief.page.get_by_label("Tick all").check()
    chief.rule("Mark 4 as reviewed", reason="From the tally")
    assert api.get("/review").json()["items"] == []


def test_a_drawers_tally_takes_an_extra_sheet_and_a_draw_on_it(api, chief):
    api.do("check_answer", team=1, problem=1, correct=True)
    chief.tab("desks")
    chief.click("Paper tally", "[data-key=drawer-1]")
    chief.page.keyboard.type("1" + 7 * "\n" + "1\n1\n5\n")
    chief.sees("A draw needs its problem, sheet, row and column", ".tally")
    chief.page.keyboard.type("2\n3\n90")
    chief.sees("The team gets sheet 5", ".tally")
    chief.sees("0 → 16", ".changes")
    chief.page.keyboard.press("Control+Enter")
    chief.sees("A tally of 2 entries", ".toast")
    column = [row[2] for row in api.get("/teams/1").json()["sheets"][4]["grid"]]
    assert "".join(column) == ".1234...."


def test_the_paper_check_keeps_early_keys_and_records_no_blank_sheet_by_mistake(api, chief):
    # Set early: a request made just after `route` may slip past it.
    keyboard, held = chief.page.keyboard, []
    chief.page.route("**/teams/1", lambda route: held.append(route), times=1)
    play_row(api, 1, 1)
    api.do("check_answer", team=1, problem=2, correct=True)
    api.do("draw_piece", team=1, problem=2, sheet=3, row=1, column=1, rotation=0)
    chief.tab("closing")
    chief.sees("1 card, 2 sheets")
    with chief.page.expect_request("**/teams/1"):
        keyboard.type("1\n\n=")
    keyboard.press("Control+Enter")
    keyboard.press("Control+Enter")
    held[0].continue_()
    chief.sees("Team 1, sheet 1: the paper agrees")
    keyboard.press("Control+Enter")
    chief.sees("Nothing is typed yet")
    chief.sees("1 card, 1 sheet")
    expect(chief.page.locator("[name=sheet]")).to_have_value("3")
    chief.tab("overview")
    chief.tab("closing")
    keyboard.type("2")
    expect(chief.page.locator("[name=team]")).to_have_value("2")
    keyboard.type("\n\n45")
    expect(chief.page.locator(".typed .filled")).to_have_count(2)
    chief.page.locator("[name=sheet]").fill("2")
    expect(chief.page.locator(".typed .filled")).to_have_count(0)
    assert [each["sheet"] for each in commands_in(api) if each["type"] == "check_paper"] == [1]


def test_the_grid_on_the_screen_is_adopted_and_its_piece_cannot_be_drawn_again(api, chief):
    play_row(api, 1, 1)
    api.do("check_answer", team=1, problem=2, correct=True)
    chief.tab("closing")
    chief.page.keyboard.type("1\n\n1234\n456")
    chief.page.keyboard.press("Control+Enter")
    chief.sees("3 cells differ")
    chief.page.keyboard.type("7")
    chief.click("Adopt the paper")
    chief.dialog.get_by_label("Piece 2").check()
    chief.fill(reason="The paper is right")
    chief.confirm()
    assert api.get("/teams/1").json()["score"] == 64
    again = api.send("draw_piece", team=1, problem=2, sheet=2, row=1, column=1, rotation=0)
    assert again.json()["code"] == "already_drawn"
