"""Firefox and WebKit, through Selenium. `.ci/run` installs Debian's builds of both."""

import os
import select
import shutil
import socket
import socketserver
import subprocess
import threading
from contextlib import contextmanager, suppress
from pathlib import Path

from selenium import webdriver
from selenium.common import WebDriverException
from selenium.webdriver.common.by import By

from contest.hosting.conda import install
from tests.support.processes import wait_until

OWN_DRIVERS = {"SE_OFFLINE": "true", "SE_AVOID_STATS": "true"}
"""Without these, Selenium would download drivers and report its use."""


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr") or shutil.which("firefox")
    options.add_argument("-headless")
    options.set_preference("network.proxy.type", 0)
    program = shutil.which("geckodriver") or install("geckodriver", "geckodriver") / "geckodriver"
    with webdriver.Firefox(options, webdriver.FirefoxService(str(program))) as driver:
        yield driver


@contextmanager
def webkit():
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    screen = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1400x1000x24"]
    with subprocess.Popen(screen, stdout=subprocess.PIPE, text=True) as display:
        try:
            env = {k: v for k, v in os.environ.items() if not k.lower().endswith("_proxy")}
            env |= {"DISPLAY": f":{display.stdout.readline().strip()}", "LANG": "C.UTF-8"}
            service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"), env=env)
            with webdriver.WebKitGTK(options, service) as driver:
                yield driver
        finally:
            display.terminate()


class Window:
    def __init__(self, driver):
        self.driver = driver

    def open(self, url, width=520, height=800):
        self.driver.get("about:blank")  # A link that differs only in its key would not load anew.
        self.driver.set_window_size(width, height)
        self.driver.get(url)

    def text(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])].map((e) => e.textContent)"
        return " ".join(self.driver.execute_script(script, selector))

    def sees(self, text, within="body > :not(script, noscript)"):
        with suppress(AssertionError):
            wait_until(lambda: text in self.text(within), 30)
        assert text in self.text(within), self.text("body > :not(script, noscript)")

    def click(self, selector, by=By.CSS_SELECTOR):
        def clicked():
            with suppress(WebDriverException):  # It may be missing yet, or be drawn anew.
                for element in self.driver.find_elements(by, selector):
                    if element.is_displayed() and element.is_enabled():
                        element.click()
                        return True
            return False

        wait_until(clicked, 30)

    def tap(self, name):
        is_named = f"@aria-label='{name}' or normalize-space()='{name}' or text()='{name}'"
        self.click(f"//button[{is_named}]", By.XPATH)

    def enter(self, *numbers):
        """On the page's own keypad."""
        for number in numbers:
            for key in (*str(number), "OK"):
                self.tap(key)


class Network(socketserver.ThreadingTCPServer):
    """A relay on loopback that a test can cut, since neither driver can take a page offline."""

    daemon_threads, block_on_close, is_cut = True, False, False

    def finish_request(self, client, _address):
        with suppress(OSError), socket.create_connection(self.target) as server:
            while not self.is_cut:
                for source in select.select([client, server], [], [], 0.05)[0]:
                    if self.is_cut or not (chunk := source.recv(65536)):
                        return
                    (client if source is server else server).sendall(chunk)


@contextmanager
def network_to(port):
    with Network(("127.0.0.1", 0), None) as network:
        network.target = ("127.0.0.1", port)
        network.url = f"http://127.0.0.1:{network.server_address[1]}"
        threading.Thread(target=network.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield network
        finally:
            network.is_cut = True
            network.shutdown()
