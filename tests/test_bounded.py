import tempfile
from pathlib import Path

import pytest

from contest import bounded
from contest.bounded import run_bounded
from contest.errors import BadInputError
from tests.support import costly

ROOT = Path(__file__).parents[1]


@pytest.fixture(autouse=True)
def leaves_no_file(monkeypatch, tmp_path):
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    yield
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("how", "message"),
    [
        ("spin", "on page 2, it takes longer than the limit of 0.05 s. Cure"),
        ("swell", "on page 2, it needs more memory than the limit of 512 MB. Cure"),
        ("crash", "on page 2, it could not be opened (-6). Cure"),
        ("refuse", "it is no good"),
    ],
)
def test_a_child_that_fails_gives_a_refusal_with_the_place_and_the_cause(how, message):
    with pytest.raises(BadInputError) as refusal:
        run_bounded(costly.misbehave, how, cure="Cure")
    assert str(refusal.value) == message


def test_a_child_that_hangs_is_ended(monkeypatch):
    monkeypatch.setattr(bounded, "MAX_SECONDS", 0.3)
    with pytest.raises(BadInputError, match=r"longer than the limit of 0\.3 s"):
        run_bounded(costly.misbehave, "hang", cure="Cure")
