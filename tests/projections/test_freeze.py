import pytest

from contest.events import setup
from contest.history.reading import Reading
from contest.projections.views import public_clock_view, public_standings_view
from tests.support.hall import Hall


@pytest.fixture
def hall():
    return Hall(hall=setup.Hall(standings="live", freeze_ms=600_000))


def score_a_point(hall, seconds):
    hall.seconds = seconds
    return hall.do("adjust_score", team=1, points=1, reason="r")


def shown(hall):
    """From a fresh fold, as after a restart."""
    view = public_standings_view(Reading(hall.referee.lines).finish(), hall.seconds * 1000)
    return view.seq, view.standings[0].score, view.frozen


def test_the_freeze_begins_on_the_instant_even_with_no_record(hall):
    seq = score_a_point(hall, 4799.999)
    assert shown(hall) == (seq, 1, False)
    hall.seconds = 4800
    assert shown(hall) == (seq, 1, True)
    score_a_point(hall, 4800)
    assert shown(hall) == (seq, 1, True)


def test_only_finalising_lifts_it(hall):
    seq = score_a_point(hall, 0)
    score_a_point(hall, 5000)
    hall.do("extend_clock", seconds=3000)
    assert shown(hall) == (seq, 1, True)
    assert public_clock_view(hall.state, hall.state.time).seq == seq
    hall.do("end_play")
    hall.do("close_desk")
    final = hall.do("finalise")
    assert shown(hall) == (final, 2, False)


def test_a_pause_puts_it_off(hall):
    hall.do("pause_clock")
    seq = score_a_point(hall, 9000)
    assert shown(hall) == (seq, 1, False)
