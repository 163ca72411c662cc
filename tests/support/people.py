"""People at the pages: a volunteer with a phone, and the chief at the console."""

import json

from playwright.sync_api import expect

from tests.support.browser import LAPTOP, PHONE, link


def commands_in(api):
    """Each recorded command, with its sender as `by` and its refusal's code, or "ok", as `got`."""
    records = map(json.loads, api.get("/events").content.splitlines())
    return [
        record["command"] | {"by": record["by"], "got": record["event"].get("code", "ok")}
        for record in records
        if record["command"]
    ]


class Volunteer:
    """Counts in `taps` every touch of the screen."""

    def __init__(self, devices, api, desk, device=PHONE, **options):
        self.page = devices.open(link(api, desk), device, **options)
        self.taps = 0
        expect(self.page.locator(".link:not(.behind)")).to_be_visible()

    def sees(self, text, within=".work"):
        expect(self.page.locator(within)).to_contain_text(text)

    def touch(self, target):
        self.taps += 1
        target.tap()

    def tap(self, name, within="body"):
        self.touch(self.page.locator(within).get_by_role("button", name=name, exact=True).first)

    def tap_cell(self, row, column):
        self.touch(self.page.locator(f'[data-cell="{row},{column}"]'))

    def enter(self, team, problem=None):
        """By keyboard, which is not counted."""
        self.page.keyboard.press("Escape")
        self.page.keyboard.type(f"{team}\n" if problem is None else f"{team}\n{problem}\n")

    def check(self, team, problem, verdict="Correct", then="Recorded"):
        self.enter(team, problem)
        self.tap(verdict)
        self.sees(then, ".fate")

    def swap(self, team, problem, kind="Solved", then="Recorded"):
        self.check(team, problem, kind, then)

    def place(self, team, problem):
        """Sample piece n fits row n."""
        self.enter(team, problem)
        self.tap_cell(problem, 1)

    def draw(self, team, problem, then="Recorded"):
        self.place(team, problem)
        self.tap("Draw")
        self.sees(then, ".fate")

    def go_offline(self):
        self.page.context.set_offline(True)
        self.sees("Offline", ".link")

    def come_back(self):
        self.page.context.set_offline(False)
        self.sees("All sent", ".link")

    def close_desk(self):
        self.page.keyboard.press("Escape")
        self.tap("Close the desk")
        self.page.get_by_role("button", name="Yes, close it").press("Enter")
        self.sees("This desk is closed")


class Chief:
    def __init__(self, devices, api, **options):
        self.page = devices.open(link(api, "chief"), LAPTOP, **options)
        self.dialog = self.page.locator("dialog")

    def sees(self, text, within="main"):
        expect(self.page.locator(within)).to_contain_text(text)

    def click(self, name, within=".console"):
        self.page.locator(within).get_by_role("button", name=name).first.click()

    def tab(self, name):
        self.page.locator(f"[data-tab={name}]").click()

    def open_team(self, number):
        self.tab("team")
        self.page.locator(".team select").select_option(str(number))

    def fill(self, **fields):
        for name, value in fields.items():
            self.dialog.locator(f"[name={name}]").fill(str(value))

    def confirm(self):
        self.dialog.locator("footer button").last.click()
        expect(self.dialog).to_be_hidden()

    def rule(self, button, /, **fields):
        self.click(button)
        self.fill(**fields)
        self.confirm()
