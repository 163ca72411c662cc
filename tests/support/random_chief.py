"""A chief who works the console at random, while leads and desks act around it.

After each step, the console, a lead's page and a room's projector must show what a replay of the
stored log gives.
"""

import time
from collections import Counter
from contextlib import suppress
from random import Random

from playwright.sync_api import expect

from contest.projections.attendance import attendance_view
from contest.projections.views import clock_view, standings_view
from contest.referee.folding import load
from tests.support.browser import PHONE, PROJECTOR, link
from tests.support.chief import Chief
from tests.support.processes import on_store, wait_until

ROOMS = ["M1", "M2", "Brno"]
TEAMS = 9
WATCHED = "M2"
SETTLES_WITHIN_S = 20
STANDS_STILL = ("ready", "paused")

READ = """() => {
  const all = (selector, read) => [...document.querySelectorAll(selector)].map(read);
  const text = (node, part) => node.querySelector(part).textContent.trim();
  const clock = (node) => [node.dataset.phase, text(node, ".left, .time, button .phase")];
  return {
    practice: Boolean(document.querySelector(".practice")),
    tiles: all("ul.rooms > li", clock),
    clock: all("section.clock", clock),
    calls: all(".calls [data-key]", (node) => Number(node.dataset.key)),
    announcements: all(".announcements bdi", (node) => node.textContent).sort(),
    table: all("table.standings tr[data-key]", (row) => [
      Number(row.dataset.key), text(row, "td:nth-child(3)"),
    ]),
    rows: all(".standings .row", (row) => [text(row, ".name"), text(row, ".score")]),
    ticks: all("main [data-key] input[type=checkbox]:checked", (box) =>
      Number(box.closest("[data-key]").dataset.key)).sort(),
  };
}"""


def _face(clock):
    """A running clock's digits are left out: they change while the page is read."""
    minutes, seconds = divmod(-(-clock.remaining_ms // 1000), 60)
    return [clock.phase, f"{minutes}:{seconds:02}" if clock.phase in STANDS_STILL else None]


def _read(page, wanted):
    shown = page.evaluate(READ)
    for part in ("tiles", "clock"):
        shown[part] = [[p, t if p in STANDS_STILL else None] for p, t in shown[part]]
    return {part: shown[part] for part in wanted}


class Day:
    def __init__(self, devices, api, redis_url, seed):
        self.api, self.redis_url, self.random = api, redis_url, Random(seed)
        self.chief = Chief(devices, api)
        self.lead = devices.open(f"{api.url}/c/{api.id}/lead#{api.keys['lead-2']}", PHONE)
        self.hall = devices.open(f"{link(api, 'hall')}?room={WATCHED}", PROJECTOR)
        self.tab, self.steps = "overview", []
        self.check()

    def play(self, steps):
        """Returns how often each kind of step was recorded."""
        self.do(self.start_practice)
        self.wander(steps // 3)
        self.do(self.end_practice)
        self.wander(steps)
        self.do(self.finish)
        return Counter(name for name, was_recorded in self.steps if was_recorded)

    def wander(self, steps):
        weights = {
            self.press_tile: 4,
            self.lead_acts: 3,
            self.solve: 4,
            self.announce: 2,
            self.adjust: 2,
            self.change_time: 2,
            self.tick: 2,
            self.call: 2,
            self.close_call: 1,
            self.retract: 1,
            self.change_tab: 2,
            self.reload: 1,
        }
        for step in self.random.choices(list(weights), list(weights.values()), k=steps):
            self.do(step)

    def do(self, step):
        before = self.state.seq
        step()
        self.check(step.__name__)
        self.steps.append((step.__name__, self.state.seq > before))

    # What the log says, and what the pages show.

    def replay(self):
        self.state = on_store(self.redis_url, lambda s: load(s.log(self.api.id), self.api.id))
        now = int(time.time() * 1000)
        self.clocks = {room: clock_view(self.state, now, room) for room in ROOMS}

    def expected(self):
        state, own = self.state, self.clocks[WATCHED]
        rows = standings_view(state).standings
        said = list(state.messages.announcements.values())
        heard = [each for each in said if not each.rooms or WATCHED in each.rooms]
        calls = list(state.messages.calls.values())
        is_final = own.phase == "final"
        console = {
            "practice": own.practice,
            "tiles": [] if is_final else [_face(self.clocks[room]) for room in ROOMS],
            "calls": [call.seq for call in calls],
        }
        if self.tab in ("overview", "history"):
            console["table"] = [[row.team, f"{row.score:,}"] for row in rows]
        if self.tab == "overview":
            console["announcements"] = sorted(each.text for each in said)
        if self.tab == "teams":
            console["ticks"] = sorted(attendance_view(state).present)
        lead = {
            "practice": own.practice,
            "clock": [_face(own)],
            "calls": [call.seq for call in calls if call.desk.endswith("-2")],
            "announcements": sorted(each.text for each in heard),
            "ticks": sorted(attendance_view(state, WATCHED).present),
        }
        public = [[row.name, f"{row.score:,}"] for row in rows if row.room == WATCHED]
        hall = {
            "practice": own.practice,
            "clock": [] if is_final else [_face(own)],
            "announcements": sorted(each.text for each in heard if each.to == "teams"),
            "rows": [] if own.phase == "ready" else public,
        }
        return [console, lead, hall]

    def check(self, last_step="opening"):
        def agrees():
            nonlocal shown, wanted
            self.replay()
            wanted = self.expected()
            pages = (self.chief.page, self.lead, self.hall)
            shown = list(map(_read, pages, wanted))
            return shown == wanted

        shown = wanted = None
        with suppress(AssertionError):
            wait_until(agrees, SETTLES_WITHIN_S)
        assert shown == wanted, f"{shown}\n{wanted}\nafter {self.steps}, {last_step}"

    # The chief's steps.

    def open(self, tab):
        self.tab = tab
        self.chief.tab(tab)

    def confirm_or_leave(self):
        """A ruling that the preview refuses is given up."""
        dialog = self.chief.dialog
        expect(dialog.locator(".preview[aria-busy=false]")).not_to_be_empty()
        if dialog.locator(".preview .note.bad").count():
            self.chief.page.keyboard.press("Escape")
            expect(dialog).to_be_hidden()
        else:
            self.chief.confirm()

    def press(self, button):
        """One that acts at once."""
        with self.chief.page.expect_response(lambda reply: reply.request.method == "POST"):
            button.click()

    def start_practice(self):
        self.chief.rule("Start a practice")

    def end_practice(self):
        self.chief.rule("End the practice")

    def change_tab(self):
        self.open(self.random.choice(["overview", "teams", "history", "desks", "closing", "plots"]))

    def reload(self):
        self.random.choice([self.chief.page, self.lead, self.hall]).reload()

    def press_tile(self):
        self.open("overview")
        room = self.random.choice(ROOMS)
        button = self.chief.page.locator(f".rooms.in-full [data-key={room}] button")
        if self.clocks[room].phase == "last_call":
            button.click()
            self.confirm_or_leave()
        elif self.clocks[room].phase != "closed":
            self.press(button)

    def change_time(self):
        self.chief.click("Change the time")
        self.chief.choose(room=self.random.choice(ROOMS))
        self.chief.fill(minutes=self.random.choice(["5", "1,5", "-0:30"]))
        self.confirm_or_leave()

    def adjust(self):
        self.tab = "team"
        self.chief.open_team(self.random.randint(1, TEAMS))
        self.chief.click("Adjust the score")
        self.chief.fill(points=self.random.choice([-3, 5, 40]), reason="A ruling")
        self.confirm_or_leave()

    def announce(self):
        self.open("overview")
        self.chief.click("Announce", "main")
        self.chief.choose(to=self.random.choice(["For the teams", "For the staff"]))
        if room := self.random.choice([None, *ROOMS]):
            self.chief.choose(room=room)
        self.chief.fill(text=f"<b>Note</b> {len(self.steps)}")
        self.confirm_or_leave()

    def retract(self):
        if self.state.messages.announcements:
            self.open("overview")
            self.chief.click("Retract", ".announcements")
            self.chief.confirm()

    def close_call(self):
        if self.state.messages.calls:
            self.press(self.chief.page.locator(".calls button").first)

    def tick(self):
        self.open("teams")
        team = self.random.randint(1, TEAMS)
        if team not in attendance_view(self.state).played:
            self.press(self.chief.page.locator(f"main [data-key='{team}'] [type=checkbox]"))

    def finish(self):
        self.open("overview")
        for button, phases in [
            ("Start", {"ready"}),
            ("End play", {"running", "paused"}),
            ("Close all desks", {"last_call"}),
        ]:
            if any(clock.phase in phases for clock in self.clocks.values()):
                self.chief.click(button, ".controls")
                self.chief.confirm()
                self.check(button)
        self.chief.click("Finalise", ".controls")
        self.chief.dialog.locator("[name=anyway]").check()  # No desk has a phone here.
        self.chief.confirm()
        self.check("Finalise")
        assert self.clocks[WATCHED].phase == "final"

    # What goes on around the chief. The rules may refuse any of it.

    def send(self, type, desk, **fields):
        self.api.send(type, desk, practice=self.clocks[WATCHED].practice, **fields)

    def lead_acts(self):
        number = self.random.randint(1, len(ROOMS))
        choices = {
            "ready": ["start_clock"],
            "running": ["pause_clock", "end_play"],
            "paused": ["resume_clock", "end_play"],
        }.get(self.clocks[ROOMS[number - 1]].phase, ["close_desk"])
        self.send(self.random.choice(choices), f"lead-{number}")

    def solve(self):
        team = self.random.randint(1, TEAMS)
        checker = f"checker-{(team - 1) % len(ROOMS) + 1}"
        problem = self.random.randint(1, 6)
        self.send("check_answer", checker, team=team, problem=problem, correct=True)

    def call(self):
        role = self.random.choice(["checker", "swapper", "lead"])
        self.api.send("call_for_help", f"{role}-{self.random.randint(1, len(ROOMS))}")
