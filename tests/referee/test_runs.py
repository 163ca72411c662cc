"""Records are decoded in runs. A fault must still come exactly in its place."""

import pytest

from contest.errors import BrokenLogError
from contest.referee import codec


@pytest.mark.parametrize("broken", [2, 3, 4, 7])
def test_every_record_before_a_broken_one_is_given_and_none_after(hall, monkeypatch, broken):
    monkeypatch.setattr(codec, "_RUN", 3)
    hall.earn(1, 1, 2, 3, 4, 5, 6)
    lines, seen = list(hall.referee.lines), []
    lines[broken - 1] = lines[broken - 1].replace(b'"by":"', b'"by":"x')
    with pytest.raises(BrokenLogError) as raised:
        seen.extend(record.seq for record in codec.verified(lines))
    assert (seen, raised.value.seq) == (list(range(1, broken)), broken)
