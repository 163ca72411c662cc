import pytest

from tests.support.browser import Devices, chromium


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
