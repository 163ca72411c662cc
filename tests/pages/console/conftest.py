import pytest

from tests.support.chief import Chief


@pytest.fixture
def chief(devices, api):
    return Chief(devices, api)
