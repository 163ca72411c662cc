"""The drawer of a game that is played in a world."""

import re

from playwright.sync_api import expect

from tests.support.browser import LAPTOP
from tests.support.people import commands_in
from tests.support.processes import wait_until


def moves_in(api):
    """Each recorded move's values, its vouches and its fate."""
    entries = [(each.get("command", each), each["got"]) for each in commands_in(api)]
    return [
        (*entry["move"].values(), *entry.get("vouch", ()), got)
        for entry, got in entries
        if "move" in entry
    ]


def test_quick_steps_arrive_once_and_in_order_and_none_waits_for_the_network(new_api, at):
    api = new_api(game="maze-2023")
    api.do("start_clock")
    api.do("check_answer", team=1, problem=1, correct=True)
    drawer = at(api, "drawer-1")
    drawer.tap("Team 1")
    drawer.sees("6 moves6 this turn")
    for key in ("ArrowUp", "ArrowUp"):
        drawer.page.keyboard.down(key)  # The second is a held key's repeat.
    drawer.page.keyboard.up("ArrowUp")
    for way in ("north", "east", "east", "west"):
        drawer.tap(f"Step, {way}")
    drawer.sees("1 move1 this turn")
    steps = [("step", way, "ok") for way in ("north", "north", "east", "east", "west")]
    assert moves_in(api) == steps

    drawer.tap("Hunt")
    drawer.sees("The team has no boost", ".fate")
    drawer.tap("OK", ".fate")
    drawer.tap("Latest entries")
    drawer.tap("Amend", ".entries li:has-text('Step, west')")
    drawer.tap("Step, south")
    drawer.sees("RecordedTeam 1 · Step, south", ".fate")
    drawer.tap("Step, north")
    drawer.sees("0 moves")
    drawer.tap("Step, west")
    drawer.tap("It is their turn + The paper shows it")
    drawer.sees("-1 move")
    drawer.tap("Undo", ".fate")
    drawer.sees("0 moves")

    drawer.go_offline()
    drawer.sees("No network")
    drawer.page.keyboard.press("ArrowLeft")
    expect(drawer.page.get_by_role("button", name="Step, west")).to_be_disabled()
    drawer.come_back()
    assert moves_in(api)[5:] == [
        ("hunt", "no_boost"),
        ("step", "south", "ok"),
        ("step", "north", "ok"),
        ("step", "west", "no_moves_left"),
        ("step", "west", "its_turn", "on_paper", "ok"),
    ]

    api.do("end_play")
    drawer.tap("Next team")
    drawer.tap("Compare the cards (1)")
    drawer.tap("Matches")
    drawer.sees("All cards are compared")


def test_a_field_of_each_kind_by_taps_and_by_keys(new_market, at):
    market = new_market(side=4)
    phone = at(market, "drawer-1")
    phone.tap("Team 2")
    phone.tap("Bid…")
    for name in ("<b>Coin</b>", "yes", "-", "6"):
        phone.tap(name, ".draft")
    expect(phone.page.locator(".draft .yes")).to_be_disabled()
    for name in ("Erase", "5", "Bid"):
        phone.tap(name, ".draft")
    phone.sees("RecordedTeam 2 · Bid, <b>Coin</b>, Amount -5, sealed yes", ".fate")

    laptop = at(market, "drawer-1", LAPTOP)
    page = laptop.page
    laptop.enter(2)
    page.get_by_role("button", name="build…").click()
    box = page.locator(".world-map svg").bounding_box()
    cell = min(box["width"], box["height"]) / 4.5
    page.mouse.click(box["x"] + box["width"] / 2 + 1.7 * cell, box["y"] + 2 * cell)
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Bid…").click()
    page.get_by_role("button", name="vase").click()
    page.keyboard.type("123456\n")  # As long as a slip's code.
    laptop.sees("Moves made3")
    page.get_by_role("button", name="trade_14").click()
    laptop.sees("The game's own code failed, so nothing was recorded", ".fate")
    wait_until(lambda: len(moves_in(market)) == 3)
    assert moves_in(market) == [
        ("bid", "coin", -5, True, "ok"),
        ("build", [2, 4], 1, "ok"),
        ("bid", "vase", 123456, False, "ok"),
    ]
    expect(page.locator("body")).not_to_contain_text(re.compile("piece|sheet", re.IGNORECASE))
