"""A program written against a release keeps working. Never take a name out of `surface.txt`."""

import pytest

from tests.support.surface import REQUIRED, pinned, surface


@pytest.fixture(scope="module")
def today():
    return surface()


def test_nothing_that_was_released_is_gone(today):
    assert pinned().keys() - today.keys() == set()
    gone = [(name, part) for name, parts in pinned().items() for part in parts - today[name]]
    assert [(name, part) for name, part in gone if not part.endswith(REQUIRED)] == []


def test_nothing_that_was_released_requires_more(today):
    new = [(name, part) for name, parts in pinned().items() for part in today[name] - parts]
    assert [(name, part) for name, part in new if part.endswith(REQUIRED)] == []


def test_all_that_is_public_today_is_pinned(today):
    """If it is meant to be public for good, run `make reference`."""
    known = pinned()
    assert [name for name, parts in today.items() if name not in known or parts - known[name]] == []
