"""Any sequence of edits, sortings, chief's changes and updates keeps each team's entries with its
pupils, each room's clock with its room, and each dead key dead.

The organiser's truth is kept here, apart from the contest. Each team has points of its own, and
each room a time of its own, which show where the log has put them.
"""

import os
import random
from dataclasses import dataclass, replace
from itertools import count

import pytest

from contest.store.credentials import Sender
from tests.support.disputes import cli
from tests.support.edition import Edition
from tests.support.files import TOP, write_contest

SEEDS = 200 if os.environ.get("FAULTS") == "long" else 4
STEPS = 30
NAMES = ("Pi", "Rho", "Tau", "Sovy", "Rysi")
PROBLEMS = "number\n" + "".join(f"{n}\n" for n in range(1, 9))


@dataclass(frozen=True)
class Row:
    who: int  # Its pupils' names begin with this, and it is given as many points.
    number: int
    name: str
    school: str
    room: int
    substitute: int = 0

    @property
    def pupils(self):
        return f"{self.who} Ada, {self.who} Bob {self.substitute}"


class Organiser:
    def __init__(self, seed, folder, contest_id, redis_url):
        self.chance, self.serial, self.by_rows = random.Random(seed), count(1), seed % 2
        self.rooms = {room: (f"R{room}", 2) for room in (next(self.serial) for _ in range(3))}
        self.rows, self.late, self.dead, self.cards, self.times = [], [], set(), {}, {}
        self.points, self.updates = {}, 0
        for room in [*self.rooms] * 3:
            self.add_row(room)
        self.edition = Edition(folder, contest_id, redis_url, *self.files())
        assert cli("create", self.edition.file).status == 0
        self.edition.chief("start")
        self.take_stock()

    def files(self):
        teams = "number,name,school,members,room\n" + "".join(
            f'{r.number},{r.name},{r.school},"{r.pupils}",{self.rooms[r.room][0]}\n'
            for r in self.rows
        )
        rooms = "".join(f"[rooms.{name}]\ncheckers = {n}\n" for name, n in self.rooms.values())
        return teams, PROBLEMS, 'game = "none"\n' + 'numbering = "rows"\n' * self.by_rows + rooms

    def new_row(self, number, room):
        name, school = self.chance.choice(NAMES), self.chance.choice("AB")
        return Row(next(self.serial), number, name, school, room)

    def any_room(self, but=None):
        return self.chance.choice([room for room in self.rooms if room != but])

    def change_row(self, change):
        at = self.chance.randrange(len(self.rows))
        self.rows[at] = replace(self.rows[at], **change)

    def add_row(self, room=None):
        number = max((row.number for row in self.rows), default=0) + 1
        self.rows.append(self.new_row(number, room or self.any_room()))

    def delete_row(self):
        if len(self.rows) > 4:
            self.rows.pop(self.chance.randrange(len(self.rows)))

    def close_up(self):
        self.rows = [replace(row, number=n) for n, row in enumerate(self.rows, 1)]

    def sort(self):
        self.chance.shuffle(self.rows)

    def rename(self):
        self.change_row({"name": self.chance.choice(NAMES)})

    def substitute(self):
        self.change_row({"substitute": next(self.serial)})

    def move(self):
        self.change_row({"room": self.any_room()})

    def list_late_team(self):
        if self.late and (row := self.late.pop()).room in self.rooms:
            self.rows.append(row)

    def rename_room(self):
        room = self.any_room()
        self.rooms[room] = f"R{next(self.serial)}", self.rooms[room][1]
        self.change_row({"room": room})

    def staff_room(self):
        room = self.any_room()
        self.rooms[room] = self.rooms[room][0], self.chance.randint(1, 3)

    def add_room(self):
        room = next(self.serial)
        self.rooms[room] = f"R{room}", 2
        self.add_row(room)

    def remove_room(self):
        if len(self.rooms) > 2:
            gone = self.any_room()
            kept = self.chance.choice([r for r in self.recorded[1] if r in self.rooms] or [gone])
            if kept != gone:
                del self.rooms[gone]
                self.rows = [replace(r, room=kept) if r.room == gone else r for r in self.rows]

    def chief_adds(self):
        room = self.chance.choice(list(self.recorded[1]))
        row = self.new_row(max(self.edition.state().teams) + 1, room)
        details = ("--school", row.school, "--members", row.pupils)
        self.edition.chief(
            "add-team", row.number, row.name, *details, "--room", self.recorded[1][room][0]
        )
        self.late.append(row)
        self.give_points()

    def chief_renames(self):
        team = self.chance.choice(list(self.points))
        self.edition.chief("edit-team", team, "--name", self.chance.choice(NAMES))

    def chief_substitutes(self):
        team = self.chance.choice(list(self.points))
        who = self.points[team]
        self.edition.chief("edit-team", team, "--members", f"{who} Ada, {who} Cyril")

    def update(self):
        """A refused update changes nothing, and the organiser takes the edits back."""
        edition = self.edition
        write_contest(edition.folder, *self.files(), TOP.replace("sample", edition.id))
        before, result = edition.everything(), edition.update("--yes")
        if result.status == 0:
            self.updates += 1
            self.take_stock()
        else:
            assert (result.status, edition.everything()) == (2, before), result
            self.rows, self.rooms = list(self.recorded[0]), dict(self.recorded[1])

    def take_stock(self):
        self.recorded = list(self.rows), dict(self.rooms)
        self.give_points()
        state, cards = self.edition.state(), {}
        for room, (name, _) in self.rooms.items():
            if room in self.times:
                assert state.clock.rooms[name].duration_ms == self.times[room], name
            else:
                self.edition.chief("extend", f"{100 + room}m", "--room", name)
                self.times[room] = self.edition.state().clock.rooms[name].duration_ms
            for place, key in enumerate([state.layout.rooms[name].lead, *checkers(state, name)]):
                cards[room, place] = Sender(key, state.key_generations[key])
        assert all(cards[place] == self.cards[place] for place in cards.keys() & self.cards)
        self.dead |= {card for place, card in self.cards.items() if place not in cards}
        assert not [card for card in self.dead if card.is_current(state)]
        self.cards = cards

    def give_points(self):
        state, members = self.edition.state(), self.edition.members()
        owners = {team: int(members[team].split()[0]) for team in state.teams}
        assert {team: owners[team] for team in self.points} == self.points
        assert {team: state.teams[team].adjustment for team in self.points} == self.points
        playing = [owners[n] for n, team in state.teams.items() if not team.withdrawn]
        assert len(set(owners.values())) == len(owners), "a team has two numbers"
        assert {row.who for row in self.recorded[0]} <= set(playing)
        for team in owners.keys() - self.points:
            self.edition.chief("adjust", team, owners[team], "--reason", "Its mark")
        self.points = owners


def checkers(state, room):
    return [desk for desk in state.layout.rooms[room].desks if desk.startswith("checker")]


EDITS = """add_row delete_row close_up sort rename substitute move list_late_team rename_room
staff_room add_room remove_room chief_adds chief_renames chief_substitutes"""


@pytest.mark.parametrize("seed", range(SEEDS))
def test_nothing_passes_to_another_owner(seed, tmp_path, contest_id, redis_url, monkeypatch):
    monkeypatch.setenv("CONTEST_REDIS_URL", redis_url)
    organiser = Organiser(seed, tmp_path, contest_id, redis_url)
    for _ in range(STEPS):
        getattr(organiser, organiser.chance.choice(EDITS.split()))()
        if organiser.chance.random() < 0.5:
            organiser.update()
    assert organiser.updates >= 3, "refusing everything would keep the property too"
    assert cli("audit", contest_id).status == 0
