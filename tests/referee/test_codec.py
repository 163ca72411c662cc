import hashlib
import json

import msgspec
import pytest

from contest.errors import BrokenLogError, NewerFormatError
from contest.events.events import ScoreAdjusted
from contest.events.record import GENESIS, Head
from contest.referee.codec import verified
from contest.referee.folding import fold
from tests.support.games import CODEC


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
    [(b'"format":3', b'"format":4'), (b"clock_started", b"clock_wound"), (b'"by"', b'"x":1,"by"')],
)
def test_something_newer_stops_the_reader(hall, old, new):
    lines = rechained(line.replace(old, new) for line in hall.referee.lines)
    with pytest.raises(NewerFormatError):
        list(verified(lines))


def test_an_event_that_could_not_be_read_back_is_never_sealed():
    with pytest.raises(msgspec.ValidationError):
        CODEC.seal(GENESIS, 0, "chief", None, ScoreAdjusted(team=1, points=float("nan")))


@pytest.mark.parametrize("at", [2, 3, 4, 5, 6])
def test_a_fault_is_named_wherever_it_lies(hall, at):
    hall.earn(1, *range(1, 8))
    lines = hall.referee.lines
    good = list(verified(lines))
    assert [each.seq for each in good] == list(range(1, 10))
    before, (line, following, *rest) = lines[:at], lines[at:]
    head = Head(at, good[at - 1].hash)

    def sealed(after, event):
        return CODEC.seal(after, 0, "chief", None, event)[0]

    for tail in [
        [line.replace(b'"team":1', b'"team":2'), following, *rest],
        [line.replace(b'"hash"', b'"hush"'), following, *rest],
        [line[:-1]],
        [following, *rest],
        [following, line, *rest],
        [before[-1], line, following, *rest],
        [sealed(head._replace(seq=at + 1), good[at].event)],
        [sealed(head, good[0].event)],
    ]:
        taken = []
        with pytest.raises(BrokenLogError) as raised:
            taken.extend(verified(before + tail))
        assert (raised.value.seq, taken) == (at + 1, good[:at])


def test_a_well_hashed_record_that_names_no_team_is_a_broken_log(hall):
    forged, _ = CODEC.seal(hall.state.head, 0, "chief", None, ScoreAdjusted(team=0, points=1))
    with pytest.raises(BrokenLogError, match="seq 3: its event contradicts"):
        fold([*hall.referee.lines, forged])
