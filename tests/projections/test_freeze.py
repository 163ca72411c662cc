import pytest

from contest.audit.reader import LogReader
from contest.events import setup
from contest.projections.public import public_clock, public_standings
from contest.projections.reveal import Position
from tests.support.hall import Hall


@pytest.fixture
def hall():
    return Hall(hall=setup.Hall(standings="live", freeze_ms=600_000))


def score_a_point(hall, seconds):
    hall.seconds = seconds
    return hall.do("adjust_score", team=1, points=1, reason="r")


def shown(hall):
    """From a fresh fold, as after a restart."""
    view = public_standings(LogReader(hall.referee.lines).finish(), hall.seconds * 1000)
    return view.seq, view.standings[0].score, view.frozen


def test_the_freeze_begins_on_the_instant_even_with_no_record(hall):
    seq = score_a_point(hall, 4799.999)
    assert shown(hall) == (seq, 1, False)
    hall.seconds = 4800
    assert shown(hall) == (seq, 1, True)
    score_a_point(hall, 4800)
    assert shown(hall) == (seq, 1, True)


def test_more_time_does_not_lift_it_but_finalising_does_until_reopening(hall):
    seq = score_a_point(hall, 0)
    score_a_point(hall, 5000)
    hall.do("extend_clock", seconds=3000)
    assert shown(hall) == (seq, 1, True)
    assert public_clock(hall.state, hall.state.time).seq == seq
    hall.do("end_play")
    hall.do("close_desk")
    final = hall.do("finalise")
    assert shown(hall) == (final, 2, False)
    hall.do("reopen")
    assert shown(hall) == (seq, 1, True)


def test_a_pause_puts_it_off(hall):
    hall.do("pause_clock")
    seq = score_a_point(hall, 9000)
    assert shown(hall) == (seq, 1, False)


def test_a_thaw_lasts_until_a_clock_next_reaches_the_freeze(hall):
    assert hall.send("thaw").code == "not_frozen"
    hall.do("extend_clock", seconds=-5000)
    hall.do("extend_clock", seconds=5000)
    hall.do("thaw")
    seq = score_a_point(hall, 4799)
    assert shown(hall) == (seq, 1, False)
    score_a_point(hall, 4800)
    assert shown(hall) == (seq, 1, True)
    hall.do("thaw")
    hall.do("pause_clock")
    seq = score_a_point(hall, 4900)
    assert shown(hall) == (seq, 3, False)


def test_a_frozen_table_follows_names_withdrawals_and_disqualifications(hall):
    score_a_point(hall, 0)
    hall.seconds = 5000
    hall.do("rename_team", team=2, name="Polite")
    hall.do("disqualify", team=1, reason="r")
    hall.do("withdraw_team", team=3)
    rows = public_standings(hall.state, hall.state.time).standings
    assert [(r.rank, r.name, r.score) for r in rows] == [(1, "Polite", 0), (None, "Team 1", 1)]


def test_the_first_room_to_reach_it_freezes_all():
    hall = Hall(rooms=["A", "B"], hall=setup.Hall(standings="live", freeze_ms=600_000))
    seq = hall.do("pause_clock", room="A")
    score_a_point(hall, 4800)
    assert shown(hall) == (seq, 0, True)


def test_until_the_reveal_even_a_table_with_no_freeze_stops_at_the_end():
    hall = Hall(hall=setup.Hall(standings="live", until="reveal"))
    seq = score_a_point(hall, 5399)
    score_a_point(hall, 5400)
    hall.do("close_desk")
    assert shown(hall) == (seq, 1, True)
    hall.do("finalise")
    assert public_standings(hall.state, hall.state.time).standings == []
    everything = Position(top=0, table=True)
    assert public_standings(hall.state, hall.state.time, everything).standings[0].score == 2
