"""A volunteer with a phone."""

import json

from playwright.sync_api import expect

from tests.support.browser import SMALL_PHONE, in_hall, link
from tests.support.processes import wait_until

KEPT = "Kept to send"

# What a volunteer must see without scrolling, if it is on the screen at all.
_CUT_OFF = """() => {
  for (const animation of document.getAnimations()) animation.finish();
  const needed = `.keypad, .verdicts, .moves, .digits, .cells, .answer, .work .notice, .closing,
    .subject, .link, .tray, .controls, .viewfinder:not(.unseen)`;
  const sticksOut = (inner, outer) => ["top", "left"].some((side) => inner[side] < outer[side] - 1)
    || ["bottom", "right"].some((side) => inner[side] > outer[side] + 1);
  return [...document.querySelectorAll(needed)].filter((part) => {
    const box = part.getBoundingClientRect();
    const frames = [part.closest(".stage, .who"), document.querySelector(".desk")].filter(Boolean);
    return box.height && frames.some((frame) => sticksOut(box, frame.getBoundingClientRect()));
  }).map((part) => part.className);
}"""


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

    def __init__(self, devices, api, desk, device=SMALL_PHONE, **options):
        self.page = devices.open(link(api, desk), device, **options)
        self.taps = 0
        expect(self.page.locator(".link:not(.behind)")).to_be_visible()

    def sees(self, text, within=".work"):
        """Also proves that the screen, in the state that shows this, fits the device."""
        expect(self.page.locator(within)).to_contain_text(text)
        assert self.page.evaluate(_CUT_OFF) == []

    def waits_for(self, expression):
        wait_until(lambda: self.page.evaluate(expression))

    def open_card(self, api, desk):
        """In a new tab of the same browser, after closing this one."""
        old, self.page = self.page, self.page.context.new_page()
        old.close()
        self.page.goto(in_hall(link(api, desk)))
        expect(self.page.locator(".desk")).to_be_visible()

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

    def go_silent(self):
        """Requests go unanswered, and nothing tells the page so."""
        self.page.route("**/api/**", lambda route: None)

    def amend(self, text, team):
        """Begins to amend the listed entry that says `text`, and changes its team."""
        self.tap("Latest entries")
        self.tap("Amend", f".entries li:has-text('{text}')")
        self.touch(self.page.locator("#team"))
        self.page.locator("#team").fill(str(team))
        self.tap("OK", ".keypad")

    def come_back(self):
        self.page.unroute_all(behavior="ignoreErrors")
        self.page.context.set_offline(False)
        self.sees("All sent", ".link")

    def close_desk(self, then="This desk is closed"):
        self.page.keyboard.press("Escape")
        self.tap("Close the desk")
        self.page.get_by_role("button", name="Yes, close it").press("Enter")
        self.sees(then)
