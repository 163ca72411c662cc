"""A desk during a practice, and after it."""

import pytest
from playwright.sync_api import expect

from tests.support.people import KEPT, commands_in


@pytest.fixture
def api(new_api):
    api = new_api()
    api.do("start_practice")
    api.do("start_clock")
    return api


def test_nothing_made_in_practice_counts_afterwards_even_from_a_phone_that_was_offline(api, at):
    checker = at(api, "checker-1")
    checker.sees("Practice", ".top")
    checker.tap("Skip")
    checker.check(1, 1)
    checker.go_offline()
    checker.check(1, 2, then=KEPT)
    api.do("end_practice")
    api.do("start_clock")
    checker.come_back()
    checker.sees("1 unsent entry was thrown away", ".strips")
    expect(checker.page.locator(".top")).not_to_contain_text("Practice")
    checker.check(1, 1)
    made = [each for each in commands_in(api) if each["by"] == "checker-1"]
    assert [(each["problem"], each.get("practice")) for each in made] == [(1, True), (1, None)]


@pytest.mark.parametrize(
    ("role", "steps"),
    [
        ("checker", [["1"], ["Problem 1"], ["Correct"]]),
        ("swapper", [["Team 2"], ["Problem 1"], ["Given up"]]),
        ("drawer", [["Team 3"], ["Other", "1"], [(1, 1), "The paper shows it"]]),
    ],
)
def test_the_guided_round_leads_through_an_entry_and_its_undo(api, at, role, steps):
    volunteer = at(api, f"{role}-1")
    for number, taps in enumerate(steps, 1):
        volunteer.sees(f"{number}/5", ".guide")
        for tap in taps:
            volunteer.tap(tap) if isinstance(tap, str) else volunteer.tap_cell(*tap)
    volunteer.sees("4/5", ".guide")
    volunteer.sees("Recorded", ".fate")
    volunteer.page.keyboard.press("z")
    volunteer.sees("5/5", ".guide")
    volunteer.sees("Taken back", ".fate")
    volunteer.tap("OK", ".guide")
    expect(volunteer.page.locator(".guide")).to_have_count(0)


def test_an_open_amendment_and_the_chosen_sheet_end_with_the_practice(api, at):
    api.do("check_answer", team=1, problem=1, correct=True)
    drawer = at(api, "drawer-1")
    drawer.tap("Skip")
    drawer.place(1, 1)
    drawer.tap("Sheet 3")
    drawer.tap("Draw")
    drawer.sees("Recorded", ".fate")
    drawer.amend("piece 1", team=2)
    api.do("end_practice")
    expect(drawer.page.locator(".editing")).to_have_count(0)
    drawer.enter(1)
    expect(drawer.page.get_by_label("Sheet 1")).to_have_attribute("aria-pressed", "true")
