import hashlib
import json

import msgspec
import pytest

from contest.errors import BrokenLogError, NewerFormatError
from contest.events.events import ScoreAdjusted
from contest.events.record import GENESIS, seal, verified


def rechained(lines):
    """The chain as the docs describe it, written apart from the product's own."""
    previous = b"0" * 64
    for line in lines:
        body = line.rpartition(b',"hash":')[0]
        previous = hashlib.sha256(previous + body).hexdigest().encode()
        yield body + b',"hash":"' + previous + b'"}'


def test_anyone_can_recompute_the_chain(hall):
    hall.earn(1, 1)
    assert list(rechained(hall.referee.lines)) == hall.referee.lines
    assert list(json.loads(hall.referee.lines[2])) == [
        "seq",
        "time",
        "by",
        "command",
        "event",
        "hash",
    ]


def test_any_changed_byte_is_found(hall):
    hall.earn(1, 1)
    *good, line = hall.referee.lines
    for at in range(len(line)):
        changed = line[:at] + bytes([line[at] ^ 1]) + line[at + 1 :]
        with pytest.raises(BrokenLogError, match=r"at seq 3: .* last good record is seq 2"):
            list(verified([*good, changed]))


@pytest.mark.parametrize(
    ("old", "new"),
    [(b'"format":1', b'"format":2'), (b"clock_started", b"clock_wound"), (b'"by"', b'"x":1,"by"')],
)
def test_something_newer_stops_the_reader(hall, old, new):
    lines = rechained(line.replace(old, new) for line in hall.referee.lines)
    with pytest.raises(NewerFormatError):
        list(verified(lines))


def test_an_event_that_could_not_be_read_back_is_never_sealed():
    with pytest.raises(msgspec.ValidationError):
        seal(GENESIS, 0, "chief", None, ScoreAdjusted(team=1, points=float("nan")))
