import cProfile
from random import Random

import msgspec
import pytest

from contest.events.setup import Desks, role_of
from contest.projections.views import clock_view, team_view
from contest.referee.offline import OfflineReferee
from tests.support.chaos import CLOCKS, ENTRIES, WEIGHTS, random_command, random_setup
from tests.support.hall import Hall, command

ROOMS = ("M1", "Brno 2")
IN_A_ROOM = {
    kind: WEIGHTS[kind]
    for kind in (
        *(*ENTRIES, *CLOCKS, "close_desk", "join_queue", "leave_queue", "ask_for_working"),
        *("undo", "amend", "overrule", "check_paper", "check_card", "move_teams", "move_problems"),
    )
}


@pytest.fixture
def hall():
    return Hall(started=False, teams=4, rooms=ROOMS)


class RoomAlone:
    """A room played as a contest of its own, and its names in the contest of two rooms."""

    def __init__(self, seed, index):
        self.index = index
        self.referee = OfflineReferee(random_setup(Random(seed), rooms=(), teams=3))
        self.seqs = {}

    def team(self, number):
        return 2 * number - 1 + self.index

    def desk(self, name):
        if name in (None, "chief"):
            return name
        before = self.index * self.referee.state.setup.desks.count(role_of(name))
        return f"{role_of(name)}-{before + int(name.partition('-')[2])}"

    def translated(self, fields):
        changes = {
            "team": self.team,
            "teams": lambda teams: list(map(self.team, teams)),
            "desk": self.desk,
            "seq": lambda seq: self.seqs.get(seq, 1),
            "dependents": lambda seqs: tuple(self.seqs[seq] for seq in seqs),
            "command": self.translated,
        }
        return {key: changes[key](v) if key in changes else v for key, v in fields.items()}


@pytest.mark.parametrize("seed", range(12))
def test_a_room_is_judged_exactly_as_a_contest_of_its_own(seed):
    random, time = Random(seed), 0
    both = OfflineReferee(random_setup(Random(seed), rooms=ROOMS, teams=6))
    rooms = [RoomAlone(seed, index) for index in range(2)]
    for _ in range(500):
        time += random.choice([0, 100, 1000, 6000])
        room = random.choice(rooms)
        by, fields = random_command(random, room.referee.state, IN_A_ROOM)
        alone = room.referee.submit(by, command(**fields), time)
        fields = room.translated(fields)
        if fields["type"] in (*CLOCKS, "close_desk"):
            fields["room"] = ROOMS[room.index]
        together = both.submit(room.desk(by), command(**fields), time)
        room.seqs[alone.seq] = together.seq
        expected = room.translated(msgspec.structs.asdict(alone))
        # A warning names the team, whose number differs.
        assert [w.kind for w in together.warning_details] == [
            w.kind for w in expected["warning_details"]
        ]
        unnamed = {"rooms": (), "warnings": (), "warning_details": ()}
        assert msgspec.structs.asdict(together) | unnamed == expected | unnamed
    for room in rooms:
        room.referee.pass_time(time)
        state = room.referee.state
        own, shared = clock_view(state, time), clock_view(both.state, time, ROOMS[room.index])
        assert (own.phase, own.remaining_ms) == (shared.phase, shared.remaining_ms)
        for number in state.teams:
            view = team_view(both.state, room.team(number))
            view = msgspec.structs.replace(view, seq=state.seq, team=number, name=f"Team {number}")
            assert view == team_view(state, number)


def test_a_command_for_all_rooms_reaches_those_whose_phase_allows_it(hall):
    assert hall.send("start_clock", room="M1").rooms == ("M1",)
    hall.seconds = 420
    assert hall.send("start_clock").rooms == ("Brno 2",)
    assert hall.send("start_clock").code == "wrong_phase"
    assert hall.send("pause_clock", room="M9").code == "unknown_room"
    assert clock_view(hall.state, 420_000).remaining_ms == 5_400_000


def test_the_contest_is_closed_only_when_every_room_is(hall):
    hall.do("start_clock", room="M1")
    phases = [hall.state.clock.phase]
    for step in ("end_play", "close_desk", "start_clock", "end_play", "close_desk"):
        assert hall.send("finalise").code == "wrong_phase"
        hall.do(step)
        phases.append(hall.state.clock.phase)
    assert phases == ["running", "last_call", "ready", "running", "last_call", "closed"]
    assert hall.send("finalise").rooms == ROOMS


def test_a_desk_of_another_room_is_the_wrong_desk(hall):
    hall.do("start_clock")
    assert (
        hall.send("check_answer", "checker-1", team=2, problem=1, correct=True).desk == "checker-2"
    )
    assert hall.send("join_queue", "checker-1", team=2, desk="checker-1").code == "wrong_desk"
    assert hall.send("move_teams", teams=[2], desk="drawer-1").code == "wrong_desk"


def test_a_lead_runs_its_own_room_and_no_other(hall):
    assert hall.send("start_clock", "lead-2").rooms == ("Brno 2",)
    assert hall.send("start_clock", "lead-2", room="M1").code == "wrong_desk"
    hall.do("end_play", "lead-2")
    assert hall.send("close_desk", "lead-2", desk="drawer-1").code == "wrong_desk"
    hall.do("close_desk", "lead-2", desk="drawer-2")
    hall.do("close_desk", "lead-2")
    assert [clock.phase for clock in hall.state.clock.rooms.values()] == ["ready", "closed"]


def test_a_team_that_changes_rooms_keeps_its_entries_and_leaves_its_queues(hall):
    hall.do("start_clock")
    hall.earn(1, 1, 2)
    hall.draw(1, 1)
    hall.do("join_queue", team=1, desk="checker-1")
    hall.do("edit_team", team=1, room="Brno 2")
    assert (hall.state.desks["checker-1"].queue, hall.state.desks["drawer-1"].turn) == ((), None)
    assert hall.draw(1, 2, by="drawer-2").ok
    assert hall.team(1).score == 64


def test_a_hall_split_into_rooms_in_play_keeps_its_clock_and_keys():
    hall = Hall(teams=2, desks=Desks(checkers=2, swappers=0, drawers=0))
    hall.do("replace_key", desk="checker-2")
    hall.seconds = 600
    rooms = [
        {
            "name": name,
            "lead": f"lead-{n}",
            "desks": [f"checker-{n}"],
            "checkers": [f"checker-{n}"] * 12,
        }
        for n, name in enumerate(ROOMS, 1)
    ]
    layout = {"desks": msgspec.to_builtins(hall.state.setup.desks), "rooms": rooms}
    seats = [{"team": n, "room": name} for n, name in enumerate(ROOMS, 1)]
    assert hall.send("arrange_rooms", teams=seats[:1], **layout).code == "bad_setting"
    hall.do("arrange_rooms", teams=seats, **layout)
    assert [room.remaining_ms for room in clock_view(hall.state, 600_000).rooms] == [4_800_000] * 2
    assert hall.state.key_generations["checker-2"] == 1
    hall.do("check_answer", "checker-2", team=2, problem=1, correct=True)


def test_a_command_costs_the_same_however_many_rooms_there_are():
    def calls_with(rooms):
        hall = Hall(teams=2 * rooms, rooms=[f"Room {n}" for n in range(rooms)])
        with cProfile.Profile() as profile:
            hall.earn(1, 1)
            hall.do("swap_problem", "swapper-1", team=1, problem=1, solved=True)
            hall.do("undo", "drawer-1", seq=hall.draw(1, 1, by="drawer-1").seq, reason="r")
        return sum(entry.callcount for entry in profile.getstats())

    calls_with(1)  # Fills the caches.
    assert calls_with(50) == calls_with(2)


def test_a_desk_added_after_the_closing_is_closed():
    hall = Hall()
    hall.do("end_play")
    hall.do("close_desk")
    hall.do("arrange_rooms", desks={"checkers": 2}, checkers=["checker-2"])
    check = {"team": 1, "problem": 1, "correct": True, "vouch": ["queued_in_time"]}
    assert hall.send("check_answer", "checker-2", **check).code == "desk_closed"
