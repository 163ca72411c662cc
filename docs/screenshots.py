"""Photographs the pages during a sample day: `make screenshots`.

With a folder as its argument, it puts every screen there, in both languages, to be looked over.
"""

import sys
import tempfile
from pathlib import Path

from msgspec.structs import replace
from PIL import Image

from contest.events.setup import Hall
from contest.files.sample_statements import sample_statements
from contest.files.samples import sample_setup
from contest.store.admin_key import admin_key
from tests.support import pdf
from tests.support.browser import LAPTOP, PHONE, PROJECTOR, Devices, chromium, link
from tests.support.days import load_day
from tests.support.finish import finalise
from tests.support.pack import printed, state_of
from tests.support.processes import on_store
from tests.support.serving import api_at, embedded_url, serve

IMAGES = Path(__file__).with_name("images")
TEAMS = 48
MINUTE = 62.5
GAP = 32


class Photographer:
    def __init__(self, devices, api, folder, language):
        self.devices, self.api, self.folder, self.language = devices, api, folder, language
        self.setup = api.get("/setup").json()

    def open(self, name, device):
        return self.devices.open(link(self.api, name), device, self.language)

    def take(self, page, name, ready):
        page.locator(ready).first.wait_for()
        page.screenshot(path=self.folder / f"{name}-{self.language}.png", animations="disabled")

    def team_with(self, key):
        """The best team that has something under `key` of its view, and its registration."""
        for row in self.api.get("/standings").json()["standings"]:
            view = self.api.get(f"/teams/{row['team']}").json()
            view["unsolved"] = [n for n in view["hand"] if n not in view["solved"]]
            if view[key]:
                return view, self.setup["teams"][row["team"] - 1]
        raise LookupError(key)

    def desks(self, device, suffix=""):
        team, registration = self.team_with("unsolved")
        problem = self.setup["problems"][team["unsolved"][0] - 1]
        page = self.open(problem["checker"], device)
        self.take(page, f"checker-idle{suffix}", ".invitation")
        page.keyboard.type(f"{team['team']}\n{problem['number']}")
        self.take(page, f"checker{suffix}", ".answer")
        page.locator(".verdicts .yes").click()
        self.take(page, f"checker-done{suffix}", ".notice.confirmed")

        page = self.open(registration["swapper"], device)
        page.locator("#team").wait_for()
        page.keyboard.type(f"{team['team']}\n{problem['number']}")
        self.take(page, f"swapper{suffix}", ".note.good")
        page.locator(".verdicts .yes").click()
        self.take(page, f"swapper-done{suffix}", ".hand-over")
        page.keyboard.type(f"{team['team']}\n{team['unsolved'][-1]}+")
        self.take(page, f"swapper-refused{suffix}", ".notice.refused")
        if device["viewport"] == PHONE["viewport"]:
            page.locator(".toggle").click()
            self.take(page, "swapper-entries", ".entries li")

        page = self.open(registration["drawer"], device)
        page.locator("#team").wait_for()
        page.keyboard.type(f"{team['team']}\n")
        page.locator(".tray .tile").first.click()
        page.locator('[data-cell="5,4"]').click()
        self.take(page, f"drawer{suffix}", ".cell.conflict")
        page.context.set_offline(True)
        self.take(page, f"drawer-offline{suffix}", ".link.behind")
        page.context.set_offline(False)

    def hall(self):
        page = self.open("hall", PROJECTOR)
        self.take(page, "hall", ".row")
        self.api.do("pause_clock")
        self.take(page, "hall-paused", "[data-phase=paused]")
        self.api.do("resume_clock")
        page = self.devices.open(f"{self.api.url}/", LAPTOP, self.language)
        self.take(page, "home", "[role=timer]")
        page = self.devices.open(f"{link(self.api, 'drawer-1')}x", PHONE, self.language)
        self.take(page, "wrong-key", ".no-entry h1")

    def console(self):
        page = self.open("chief", LAPTOP)
        page.locator(".standings button.link").first.click()
        for tab in page.locator("[data-tab]").evaluate_all("all => all.map(b => b.dataset.tab)"):
            page.locator(f"[data-tab={tab}]").click()
            page.locator("main p.muted[role=status]").first.wait_for(state="detached")
            self.take(page, f"console-{tab}", "main .card")
        page.locator("[data-tab=team]").click()
        page.locator(".timeline button.line:has(strong)").first.click()
        page.locator(".timeline .actions button").first.click()
        self.take(page, "console-ruling", "dialog .changes")
        self.take(self.open("chief", PHONE), "console-phone", ".standings td")

    def prize_giving(self):
        finalise(self.api)
        page = self.open("hall", PROJECTOR)
        self.api.http.post("/reveal", json={"top": 0}, headers=self.api.headers("chief"))
        self.take(page, "hall-reveal", ".winner:not(.filling)")
        page = self.open("chief", LAPTOP)
        page.locator("[data-tab=prizes]").click()
        self.take(page, "console-reveal", ".stepper")

    def set_up(self, key):
        """A new contest in the maze, from the samples."""
        url = f"{self.api.url}/new#{key}"
        page = self.devices.open(url, {"viewport": {"width": 1280, "height": 900}}, self.language)
        page.locator("[name=game]").nth(1).check()
        for sample in page.locator(".paste + button").all():
            sample.click()
        page.locator(".slip").wait_for()
        page.locator(".progress").wait_for(state="detached")
        page.evaluate("scrollTo(0, 0)")
        self.take(page, "new", ".slip")
        page.locator(".record button").click()
        self.take(page, "to-do", ".urgent .items .badge")
        page.locator(".controls .primary").click()
        hall = self.devices.open(page.url.partition("chief")[0] + "hall", PROJECTOR, self.language)
        self.take(hall, "maze", ".world-map img")


def photograph(folder, language, scratch):
    setup = replace(sample_setup("sample", TEAMS), hall=Hall(standings="live"))
    data = scratch / language
    with serve(data) as server, chromium() as browser:
        keys = load_day(embedded_url(data), setup, MINUTE)
        with api_at(server.url, setup.id, keys) as api:
            devices = Devices(browser)
            photographer = Photographer(devices, api, folder, language)
            photographer.desks(PHONE | {"device_scale_factor": 2})
            photographer.desks(LAPTOP, "-laptop")
            photographer.hall()
            photographer.console()
            photographer.prize_giving()
            photographer.set_up(on_store(embedded_url(data), admin_key))
            assert not devices.faults, devices.faults


def side_by_side(paths):
    pictures = [Image.open(path) for path in paths]
    width, height = pictures[0].size
    whole = Image.new("RGB", ((width + GAP) * len(pictures) - GAP, height), "white")
    for place, picture in enumerate(pictures):
        whole.paste(picture, ((width + GAP) * place, 0))
    return whole


def slip(path):
    """Three slips of the sample statements, with a figure and with fractions."""
    setup = sample_setup("sample", 1, 5, formulas=True)
    chosen = tuple(replace(setup.problems[at], number=n) for n, at in enumerate((1, 4, 2), 1))
    setup = replace(setup, problems=chosen, statements="0" * 64)
    files = printed(state_of(setup), "slips", files={setup.statements: sample_statements(setup)})
    page = pdf.picture(files["slips-start.pdf"], dpi=150)
    page.crop([round(mm * 150 / 25.4) for mm in (5, 6, 205, 135)]).save(path, optimize=True)


def main(folder=None):
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        if folder:
            Path(folder).mkdir(parents=True, exist_ok=True)
            for language in ("en", "cs"):
                photograph(Path(folder), language, scratch)
            return
        photograph(scratch, "en", scratch)
        IMAGES.mkdir(exist_ok=True)
        slip(IMAGES / "slip.png")
        chosen = {
            "desks": ("checker", "swapper-done", "drawer"),
            **{name: (name,) for name in ("hall", "new", "to-do", "maze")},
            "console": ("console-team",),
        }
        for image, screens in chosen.items():
            picture = side_by_side([scratch / f"{screen}-en.png" for screen in screens])
            picture.quantize(dither=Image.Dither.NONE).save(IMAGES / f"{image}.png", optimize=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
