"""Teams 1 and 3, lead-1 and the desks numbered 1 are in M1."""

import pytest

from contest.printouts.outdated import fingerprint
from contest.projections.attendance import attendance_view
from contest.projections.views import setup_view
from tests.support.chaos import _renamed_rooms
from tests.support.games import BUILT_IN
from tests.support.hall import PIECES, Hall


@pytest.fixture
def hall():
    return Hall(started=False, teams=4, rooms=["M1", "M2"])


def texts(hall, room=None):
    return [each.text for each in hall.state.messages.announced_in(room)]


def callers(hall):
    return [call.desk for call in hall.state.messages.calls.values()]


def test_a_lead_announces_and_retracts_in_its_own_room_alone(hall):
    for_all, for_m2 = hall.do("announce", text="all"), hall.do("announce", text="M2", room="M2")
    own = hall.do("announce", "lead-1", text="M1")
    assert (texts(hall, "M1"), texts(hall, "M2")) == (["all", "M1"], ["all", "M2"])
    assert hall.send("announce", "lead-1", text="x", room="M2").code == "wrong_desk"
    assert hall.send("announce", text="x", room="M9").code == "unknown_room"
    assert {hall.send("retract", "lead-1", seq=n).code for n in (for_all, for_m2)} == {"wrong_desk"}
    hall.do("retract", "lead-1", seq=own)
    assert hall.send("retract", seq=own).code == "not_standing"
    assert texts(hall) == ["all", "M2"]


def test_each_room_acknowledges_what_reaches_it_once(hall):
    for_all, for_m2 = hall.do("announce", text="all"), hall.do("announce", text="M2", room="M2")
    hall.do("acknowledge", "lead-1", seq=for_all)
    hall.do("acknowledge", "lead-1", seq=for_all)
    assert hall.send("acknowledge", "lead-1", seq=for_all, room="M2").code == "wrong_desk"
    assert hall.send("acknowledge", "lead-1", seq=for_m2).code == "wrong_desk"
    assert hall.send("acknowledge", "lead-1", seq=1).code == "not_standing"
    hall.do("acknowledge", seq=for_m2)
    assert [a.acknowledged for a in hall.state.messages.announced_in(None)] == [("M1",), ("M2",)]


def test_a_second_call_replaces_the_first(hall):
    first = hall.do("call_for_help", "checker-1")
    hall.do("call_for_help", "lead-2")
    hall.do("call_for_help", "checker-1", text="A dispute", team=3)
    assert callers(hall) == ["lead-2", "checker-1"]
    assert hall.send("close_call", seq=first).code == "not_standing"
    assert hall.send("call_for_help", "checker-1", team=9).code == "unknown_team"


def test_a_call_is_closed_by_its_sender_its_lead_or_the_chief(hall):
    senders = ("checker-1", "lead-1", "chief", "drawer-1", "lead-2")
    closes = [
        hall.send("close_call", by, seq=hall.do("call_for_help", "checker-1")) for by in senders
    ]
    assert [each.code for each in closes] == [None, None, None, "wrong_desk", "wrong_desk"]


@pytest.mark.parametrize("game", [game.name for game in BUILT_IN])
def test_messages_work_in_every_phase_of_every_game_and_outdate_nothing(game):
    hall = Hall(started=False, game=game)

    def marks():
        return hall.state.roster, [fingerprint(hall.state, k, {}) for k in ("pack", "results")]

    for step in ("start_clock", "pause_clock", "end_play", "close_desk", "finalise", "reopen"):
        before, seq = marks(), hall.do("announce", text="Hello")
        hall.do("acknowledge", seq=seq)
        hall.do("retract", seq=seq)
        hall.do("close_call", seq=hall.do("call_for_help", "checker-1"))
        checked_in = hall.send("check_in", teams=[1], present=True)
        assert checked_in.code == ("contest_final" if step == "reopen" else None)
        assert marks() == before
        hall.do(step)


def test_a_practice_takes_its_messages_and_entries_with_it_and_leaves_the_check_in(hall):
    hall.do("announce", text="before")
    hall.do("call_for_help", "drawer-1")
    hall.do("start_practice")
    hall.do("start_clock")
    hall.do("announce", text="during")
    hall.do("call_for_help", "checker-1")
    hall.do("check_in", "lead-1", teams=[3], present=True)
    hall.earn(1, 1)
    assert attendance_view(hall.state).present == [3]
    hall.do("end_practice")
    assert (texts(hall), callers(hall)) == (["before"], ["drawer-1"])
    assert attendance_view(hall.state).present == [3]


def test_a_team_is_present_by_its_check_in_or_by_an_entry(hall):
    assert hall.send("check_in", "lead-1", teams=[1, 2], present=True).code == "wrong_desk"
    assert hall.send("check_in", teams=[1, 9], present=True).code == "unknown_team"
    hall.do("check_in", teams=[2, 3, 4], present=True)
    hall.do("start_clock")
    hall.earn(1, 1)
    hall.do("check_in", teams=[1, 4], present=False)
    assert attendance_view(hall.state).present == [1, 2, 3]
    assert attendance_view(hall.state, "M2").present == [2]
    hall.do("withdraw_team", team=4)
    assert hall.send("check_in", teams=[4], present=True).code == "team_withdrawn"


def test_messages_follow_a_renamed_room_and_end_with_a_removed_one(hall):
    hall.do("acknowledge", "lead-1", seq=hall.do("announce", text="all"))
    for lead in ("lead-1", "lead-2"):
        hall.do("announce", lead, text=lead)
        hall.do("call_for_help", lead)
    layout = _renamed_rooms(hall.state)
    layout["rooms"], layout["desks"] = layout["rooms"][:1], {}
    layout["teams"] = [layout["teams"][0] | {"team": number} for number in hall.state.teams]
    hall.do("arrange_rooms", **layout)
    standing = hall.state.messages.announced_in(None)
    assert [(a.text, a.rooms, a.acknowledged) for a in standing] == [
        ("all", (), ("1M",)),
        ("lead-1", ("1M",), ()),
    ]
    assert callers(hall) == ["lead-1"]


def test_a_drawer_knows_of_a_corrected_piece_until_it_is_put_back(hall):
    def corrected():
        return [p.number for p in setup_view(hall.state, "drawer-1").problems if p.piece_corrected]

    hall.do("correct_problem", problem=1, answer="7")
    for piece, expected in (("4321", [2]), ("43|21", [2]), (PIECES[1], [])):
        hall.do("correct_problem", problem=2, piece=piece)
        assert corrected() == expected
