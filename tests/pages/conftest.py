from functools import partial

import pytest

from tests.support.browser import Devices, chromium
from tests.support.people import Volunteer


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
