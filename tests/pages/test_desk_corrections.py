"""Undoing and amending at a desk, and two phones on one card."""

import re

from playwright.sync_api import expect

from tests.support.browser import in_hall
from tests.support.people import KEPT, commands_in
from tests.support.processes import wait_until


def test_amending_a_draws_team_keeps_its_sheet_and_undo_amends_it_back(api, at):
    for team in (1, 2):
        api.do("check_answer", team=team, problem=1, correct=True)
    drawer = at(api, "drawer-1")
    drawer.place(1, 1)
    drawer.tap("Sheet 3")
    drawer.tap("Draw")
    drawer.sees("Recorded", ".fate")
    drawer.amend("piece 1", team=2)
    drawer.sees("Amending")
    drawer.tap("Draw")
    drawer.sees("Team 2 · piece 1 on sheet 3", ".notice.confirmed")
    drawer.page.keyboard.press("z")
    drawer.sees("This counts again: Team 1 · piece 1 on sheet 3", ".notice.withdrawn")
    rows = [api.get(f"/teams/{team}").json()["sheets"][2]["grid"][0] for team in (1, 2)]
    assert rows == ["1234.....", "........."]


def test_amending_a_swaps_team_keeps_its_slip_and_an_undo_says_to_take_it_back(api, at):
    api.do("swap_problem", team=1, problem=7, solved=False)
    swapper = at(api, "swapper-1")
    swapper.swap(1, 1, "Given up", then="Hand over slip 9")
    swapper.amend("problem 1", team=2)
    swapper.tap("Given up")
    swapper.sees("Team 2 · problem 1", ".notice.confirmed")
    expect(swapper.page.locator(".hand-over")).to_have_count(0)
    assert api.get("/teams/2").json()["hand"] == [2, 3, 4, 5, 6, 7, 9]
    swapper.swap(3, 1, "Given up", then="Hand over slip 8")
    swapper.tap("Undo", ".fate")
    swapper.sees("Take back slip 8, and return slip 1")


def test_an_undo_made_offline_says_that_it_was_entered_late(api, at):
    checker = at(api, "checker-1")
    checker.check(1, 1)
    checker.go_offline()
    checker.tap("Undo", ".fate")
    checker.sees(KEPT, ".fate")
    checker.come_back()
    undo = commands_in(api)[-1]
    assert (undo["type"], undo["vouch"], undo["got"]) == ("undo", ["entered_late"], "ok")


def test_a_desk_says_when_somebody_else_undid_its_entry_however_long_ago(api, at):
    checker = at(api, "checker-1")
    checker.check(1, 1)
    seq = api.get("/desks/checker-1").json()["entries"][0]["seq"]
    for _ in range(25):
        api.do("check_answer", "checker-1", team=2, problem=1, correct=False)
    api.do("undo", seq=seq, reason="A ruling")
    checker.sees("Somebody else has undone or changed this", ".fate")
    checker.tap("Latest entries")
    checker.tap("Show older")
    checker.sees("undone or changed by somebody else", ".entries")

    other_phone = at(api, "checker-1")
    other_phone.tap("Latest entries")
    other_phone.tap("Show older")
    expect(other_phone.page.locator(".entries li")).to_have_count(26)


def test_two_phones_on_one_card_each_undo_report_and_close_for_themselves(api, at):
    one, other = at(api, "checker-1"), at(api, "checker-1")
    one.check(1, 1)
    other.check(2, 1)
    one.tap("Undo", ".fate")
    one.sees("Taken back", ".fate")
    assert [api.get(f"/teams/{team}").json()["solved"] for team in (1, 2)] == [[], [1]]
    wait_until(lambda: len(api.get("/presence").json()["desks"][0]["devices"]) == 2)

    api.do("end_play")
    one.close_desk(then="when its other phone has finished")
    assert not api.get("/desks/checker-1").json()["closed"]
    other.close_desk()
    one.sees("This desk is closed")


def test_a_second_tap_after_a_draw_does_not_undo_it(api, at):
    api.do("check_answer", team=1, problem=1, correct=True)
    drawer = at(api, "drawer-1")
    drawer.place(1, 1)
    tap = """([selector, at]) => {
      performance.now = () => at;
      document.querySelector(selector).click();
    }"""
    drawer.page.evaluate(tap, [".moves .yes", 0])
    drawer.sees("Recorded", ".fate")
    drawer.page.evaluate(tap, [".fate .undo", 600])
    drawer.sees("All sent", ".link")
    assert commands_in(api)[-1]["type"] == "draw_piece"


def test_a_leads_card_first_sends_what_a_desk_has_left_on_the_phone(new_api, at):
    api = new_api(rooms=("M1", "M2"), teams=4)
    api.do("start_clock")
    drawer = at(api, "drawer-1")
    api.do("check_answer", team=1, problem=1, correct=True)
    drawer.page.route("**/batches", lambda route: route.abort())
    drawer.draw(1, 1, then=KEPT)
    lead = drawer.page.context.new_page()
    drawer.page.close()
    lead.goto(in_hall(api.get("/desks/lead-1/link").json()["url"]))
    expect(lead).to_have_url(re.compile("/lead#lead-1"))
    last = commands_in(api)[-1]
    assert (last["type"], "entered_late" in last.get("vouch", ())) == ("draw_piece", True)
