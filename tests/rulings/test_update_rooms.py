"""An update keeps each clock with its room, and each dead key dead."""

import msgspec
import pytest
from msgspec.structs import replace

from contest.audit.auditor import read_audit
from contest.audit.reader import LogReader
from contest.errors import BadInputError
from contest.referee.offline import OfflineReferee
from contest.rulings.setup_changes import setup_changes
from contest.rulings.update import UpdateFromFiles
from contest.store.credentials import Sender
from tests.support.files import read
from tests.support.hall import Hall
from tests.support.rulings import plan, rule


class Rooms(Hall):
    """`seats` has a letter for each team: its room, or "-" in a contest with no rooms."""

    def __init__(self, folder, seats, checkers=1):
        super().__init__(started=False)
        self.folder = folder
        self.referee = OfflineReferee(self.files(seats, checkers).files)
        self.state = self.referee.state

    def files(self, seats, checkers=1):
        teams = "".join(f"{n},Team {n},{room}\n" for n, room in enumerate(seats, 1))
        sections = ["desks"] if "-" in seats else [f"rooms.{r}" for r in sorted(set(seats))]
        settings = "".join(f"[{section}]\ncheckers = {checkers}\n" for section in sections)
        setup = read(self.folder, teams="number,name,room\n" + teams, settings=settings).setup
        return UpdateFromFiles(id=f"{seats}{checkers}-{self.state.seq}", files=setup)

    def update(self, seats, checkers=1):
        self.seconds += 1
        before = self.state.copy()
        rule(self, self.files(seats, checkers))
        assert read_audit(LogReader(self.referee.lines)).ok
        return list(setup_changes(before, self.state))

    def phases(self):
        return {name: clock.phase for name, clock in self.state.clock.rooms.items()}

    def cards(self):
        return [Sender(*key) for key in self.state.key_generations.items()]

    def dead(self, cards):
        return {card.desk for card in cards if not card.is_current(self.state)}


@pytest.fixture(params=[2, 3])
def format(request, monkeypatch):
    monkeypatch.setattr("contest.referee.batch.FORMAT", request.param)
    return request.param


@pytest.mark.parametrize("seats", ["XAAXX", "XXAXX", "XXAXA"])
def test_a_renamed_room_keeps_its_clock_and_cards_whoever_moves_in(tmp_path, seats):
    hall = Rooms(tmp_path, "AAABB")
    hall.do("start_clock", room="B")
    cards = hall.cards()
    assert "Room B is now X." in hall.update(seats)
    assert (hall.phases(), hall.dead(cards)) == ({"A": "ready", "X": "running"}, set())


def test_an_older_log_folds_as_it_did_so_its_room_is_renamed_in_two_steps(tmp_path, monkeypatch):
    monkeypatch.setattr("contest.referee.batch.FORMAT", 2)
    hall = Rooms(tmp_path, "AAABB")
    hall.do("start_clock", room="B")
    with pytest.raises(BadInputError, match="Rename it first"):
        hall.update("XAAXX")
    hall.update("AAAXX"), hall.update("XAAXX")
    assert hall.phases() == {"A": "ready", "X": "running"}
    kept, renamed = hall.state.setup.rooms
    seat = {"room": "Y", "swapper": "swapper-2", "drawer": "drawer-2"}
    rooms = [kept, replace(renamed, name="Y")]
    hall.do("edit_team", team=1, room="A")
    seats = [{"team": team, **seat} for team in (1, 4, 5)]
    hall.do(
        "arrange_rooms",
        **msgspec.to_builtins({"desks": hall.state.setup.desks, "rooms": rooms}),
        teams=seats,
    )
    assert hall.phases() == {"A": "ready", "Y": "ready"}


def test_a_new_room_takes_the_clock_that_most_of_its_teams_had(tmp_path):
    hall = Rooms(tmp_path, "AABBB")
    hall.do("start_clock", room="B")
    hall.update("CABCC")
    assert hall.phases() == {"A": "ready", "B": "running", "C": "running"}


@pytest.mark.parametrize("seats", ["XXAAA", "BBBAA", "BBBCC", "XXXXX", "XXYYX"])
def test_rooms_that_cannot_be_told_apart_are_refused_in_play(tmp_path, seats):
    hall = Rooms(tmp_path, "AAABB")
    assert plan(hall, hall.files(seats)).commands
    hall.do("start_clock", room="B")
    with pytest.raises(BadInputError, match="update"):
        hall.update(seats)


def test_a_room_renamed_in_a_practice_keeps_the_time_that_it_was_given(tmp_path):
    hall = Rooms(tmp_path, "AB")
    hall.do("extend_clock", room="B", seconds=60)
    hall.do("start_practice")
    hall.update("AX")
    hall.do("end_practice")
    assert hall.state.clock.rooms["X"].duration_ms == 91 * 60_000


def test_no_card_of_a_removed_room_opens_a_later_one(tmp_path, format):
    hall = Rooms(tmp_path, "AAC")
    cards = hall.cards()
    hall.update("AAA"), hall.update("AAD")
    assert hall.dead(cards) == {"lead-2", "checker-2", "swapper-2", "drawer-2"}


def test_no_card_of_a_removed_desk_opens_a_later_one(tmp_path, format):
    hall = Rooms(tmp_path, "--", checkers=3)
    cards = hall.cards()
    hall.update("--", checkers=2), hall.update("--", checkers=3)
    assert hall.dead(cards) == {"checker-3"}


def test_no_card_of_a_removed_room_opens_a_desk_of_the_one_hall(tmp_path, format):
    hall = Rooms(tmp_path, "AAB")
    cards = hall.cards()
    said = "\n".join(hall.update("---", checkers=2))
    assert hall.dead(cards) == {"lead-1", "lead-2", "checker-2", "swapper-2", "drawer-2"}
    assert "New desks: checker-2." in said
    assert "B, checker 1" in said


def test_a_new_desk_has_nobody_waiting_from_a_removed_one(tmp_path):
    hall = Rooms(tmp_path, "--", checkers=2)
    hall.do("start_clock")
    hall.do("join_queue", "checker-2", team=1, desk="checker-2")
    hall.update("--", checkers=1), hall.update("--", checkers=2)
    assert hall.state.desks["checker-2"].queue == ()


def test_a_card_from_history_that_a_restore_lost_opens_no_later_room(tmp_path):
    lost, restored = Rooms(tmp_path, "AA"), Rooms(tmp_path, "AA")
    lost.update("AC")
    restored.seconds = 60
    restored.update("AD")
    assert restored.dead(lost.cards()) == {"lead-2", "checker-2", "swapper-2", "drawer-2"}
