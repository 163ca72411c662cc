"""The chief at the console."""

from playwright.sync_api import expect

from tests.support.browser import LAPTOP, link


class Chief:
    def __init__(self, devices, api, device=LAPTOP, **options):
        self.page = devices.open(link(api, "chief"), device, **options)
        self.dialog = self.page.locator("dialog")

    def sees(self, text, within="main"):
        expect(self.page.locator(within)).to_contain_text(text)

    def wait_for_the_stepper(self):
        """The prize-giving ignores a press while the step before it is on its way."""
        if self.page.locator(".stepper").count():
            self.page.evaluate("new Promise(requestAnimationFrame)")
            expect(self.page.locator(".stepper[aria-busy=true]")).to_have_count(0)

    def click(self, name, within=".console"):
        self.wait_for_the_stepper()
        self.page.locator(within).get_by_role("button", name=name).first.click()

    def tab(self, name):
        self.page.locator(f"[data-tab={name}]").click()

    def open_team(self, number):
        self.tab("team")
        self.page.locator(".team select").select_option(str(number))

    def fill(self, **fields):
        for name, value in fields.items():
            self.dialog.locator(f"[name={name}]").fill(str(value))

    def choose(self, **labels):
        """In the dialog if one is open, and else in the tab."""
        within = self.dialog if self.dialog.is_visible() else self.page.locator("main")
        for name, label in labels.items():
            self.wait_for_the_stepper()
            within.locator(f"select[name={name}]").select_option(label=label)

    def confirm(self):
        """After reading the preview, since a warning that came later would stop it."""
        expect(self.dialog.locator(".preview[aria-busy=true]")).to_have_count(0)
        self.dialog.locator("footer button").last.click()
        expect(self.dialog).to_be_hidden()

    def rule(self, button, /, **fields):
        self.click(button)
        self.fill(**fields)
        self.confirm()

    def document(self, **choices):
        self.choose(**choices)
        self.click("Make it")
        with self.page.expect_download() as download:
            self.click("Download", f"main li:has-text('{choices['kind']}')")
        return download.value.path().read_bytes()
