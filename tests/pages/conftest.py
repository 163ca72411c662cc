from contextlib import ExitStack
from functools import partial

import pytest

from tests.support.browser import Devices, chromium
from tests.support.docs import ROOT
from tests.support.hall import sample_setup
from tests.support.market import Market, Settings
from tests.support.people import Volunteer
from tests.support.processes import create_contest, web_server
from tests.support.serving import api_at
from tests.support.trial_games import installing, package_folder


@pytest.fixture(scope="package")
def browser():
    """It stops when the tests leave this package, and so does Playwright's event loop."""
    with chromium() as browser:
        yield browser


@pytest.fixture
def devices(browser):
    """`devices.open(url, PHONE, "cs")` gives a page. A script error on it fails the test."""
    devices = Devices(browser)
    yield devices
    devices.close()
    assert not devices.faults


@pytest.fixture
def at(devices):
    """`at(api, "checker-1")` seats a volunteer."""
    return partial(Volunteer, devices)


@pytest.fixture
def new_market(redis_url, tmp_path, contest_id):
    """Starts a contest of the trial game with these settings, on a server that has the game."""
    path = f"{package_folder(tmp_path, Market)}:{ROOT}"
    server = web_server(redis_url, tmp_path / "web.log", CONTEST_RATE_LIMIT=0, PYTHONPATH=path)
    with installing(Market), server as web, ExitStack() as stack:

        def start(**settings):
            setup = sample_setup(contest_id, game="market", world=Settings(**settings))
            api = stack.enter_context(api_at(web.url, contest_id, create_contest(redis_url, setup)))
            api.do("start_clock")
            return api

        yield start
