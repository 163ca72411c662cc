"""A real Chromium: finding or installing it, and opening pages in it as a hall's devices would."""

import asyncio
import fcntl
import os
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from unittest.mock import patch

from playwright.sync_api import expect, sync_playwright

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
SMALL_PHONE = PHONE | {"viewport": {"width": 360, "height": 560}}  # Under a browser's bars.
LAPTOP = {"viewport": {"width": 1280, "height": 760}}
PROJECTOR = {"viewport": {"width": 1920, "height": 1080}}

HALL_HOST = "hall.test"
"""Chromium takes this name for 127.0.0.1, but not for a secure context: as on a hall's network."""

PATIENCE_MS = 30_000
NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-proxy-server",
    f"--host-resolver-rules=MAP {HALL_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
INSTALL_TIMEOUT_S = 600


@cache
def find_chromium():
    """The one on PATH, else Playwright's own, else Debian's. Installs one if it must."""
    if found := _on_path():
        return found
    # Test processes that run side by side must not install side by side.
    with (Path(tempfile.gettempdir()) / f"maso-chromium-{os.getuid()}.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        failures = []
        if found := _on_path() or _playwrights_own(failures) or _from_apt(failures):
            return found
    raise RuntimeError(
        "The page tests need Chromium, and none could be found or installed. "
        "Put `chromium` or `google-chrome` on PATH.\n" + "\n".join(failures)
    )


def _on_path():
    return next(filter(None, map(shutil.which, NAMES)), None)


def _playwrights_own(failures):
    with sync_playwright() as playwright:
        path = playwright.chromium.executable_path
    install = [sys.executable, "-m", "playwright", "install", "--no-shell", "chromium"]
    if not Path(path).exists() and not _ran(install, failures):
        return None
    return path if _ran([path, "--version"], failures) else None  # It may lack its libraries.


def _from_apt(failures):
    if os.getuid() == 0 and _ran(["apt-get", "update", "-q"], failures):
        _ran(["apt-get", "install", "-qy", "--no-install-recommends", "chromium"], failures)
    return _on_path()


def _ran(command, failures):
    env = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
    try:
        subprocess.run(command, env=env, check=True, capture_output=True, timeout=INSTALL_TIMEOUT_S)
    except (OSError, subprocess.SubprocessError) as error:
        said = (getattr(error, "stderr", None) or b"").decode(errors="replace")
        failures.append(f"{error} {said[-300:]}")
        return False
    return True


@contextmanager
def chromium():
    """A running browser, beside which `asyncio.run` still works."""
    path = find_chromium()
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=FLAGS)
        try:
            with _own_loop_for_asyncio_run():
                yield browser
        finally:
            browser.close()


@contextmanager
def _own_loop_for_asyncio_run():
    """Playwright keeps an event loop running in this thread, so others get a thread each."""
    run = asyncio.run
    with (
        ThreadPoolExecutor() as threads,
        patch("asyncio.run", lambda *args, **kw: threads.submit(run, *args, **kw).result()),
    ):
        yield


class Devices:
    """Opens each page on a device of its own, and notes every script error and policy breach."""

    def __init__(self, browser):
        self.browser = browser
        self.contexts = []
        self.faults = []

    def open(self, url, device=LAPTOP, language="en", script=None, secure=False, **options):
        """`script` runs before each page's own. A `secure` page has what HTTPS would give it."""
        context = self.browser.new_context(locale=language, **device | options)
        context.set_default_timeout(PATIENCE_MS)
        context.on("weberror", lambda error: self.faults.append(error.error.stack))
        context.on("console", self._note)
        self.contexts.append(context)
        if script:
            context.add_init_script(script)
        page = context.new_page()
        page.goto(url if secure else in_hall(url))
        return page

    def _note(self, message):
        if "Content Security Policy" in message.text or "Trusted" in message.text:
            self.faults.append(message.text)

    def close(self):
        for context in self.contexts:
            context.close()


def in_hall(url):
    return url.replace("//127.0.0.1", f"//{HALL_HOST}")


def link(api, name):
    """The link of "hall", "chief" or a desk such as "checker-1"."""
    if name == "hall":
        return f"{api.url}/c/{api.id}/hall"
    return f"{api.url}/c/{api.id}/{'chief' if name == 'chief' else 'desk'}#{api.keys[name]}"


if __name__ == "__main__":
    print(find_chromium())
