"""Whatever the files become, an update gives what `create` would, and keeps the printed cards."""

import random
from itertools import cycle

import pytest

from contest.events.setup import DESK_ROLES
from contest.projections.layout import Layout
from contest.projections.roster import current_setup
from contest.referee.offline import OfflineReferee
from contest.rulings.update import UpdateFromFiles
from tests.support.files import read
from tests.support.hall import Hall
from tests.support.rulings import plan, rule


def random_files(folder, chance):
    rooms = chance.sample(["A", "B", "C"], chance.choice([0, 1, 2, 3]))
    numbers = chance.sample(range(1, 10), chance.randint(6, 9))
    teams = "number,name,category,room\n" + "".join(
        f"{n},Team {n}{chance.choice('ab')},{chance.choice('xy')},{room}\n"
        for n, room in zip(numbers, cycle(rooms or ["A"]))
    )
    problems = "number,piece,answer\n" + "".join(
        f"{n},{chance.choice(['1234', '12|34'])},{chance.choice(['', '1', '2'])}\n"
        for n in range(1, chance.randint(8, 11))
    )

    def desks():
        counts = chance.randint(0, 3), chance.randint(0, 2), chance.randint(1, 2)
        return "checkers = {}\nswappers = {}\ndrawers = {}\n".format(*counts)

    sections = [f"[rooms.{room}]\n{desks()}" for room in rooms] or [f"[desks]\n{desks()}"]
    settings = "".join(sections) + f"[rules]\nhand = {chance.randint(3, 5)}\n"
    return read(folder, teams=teams, problems=problems, settings=settings).setup


def as_the_hall_sees_it(setup, withdrawn=()):
    layout = Layout.of(setup)

    def place(desk):
        return desk and (layout.room_of(desk), layout.local_number(desk))

    return {
        "rules": setup.rules,
        "problems": [(p.piece, p.answer) for p in setup.problems],
        "rooms": [
            (name, list(map(place, room.desks)), list(map(place, room.checkers)))
            for name, room in layout.rooms.items()
        ],
        "teams": [
            (t.number, t.name, t.category, t.room, place(t.swapper), place(t.drawer))
            for t in setup.teams
            if t.number not in withdrawn
        ],
    }


@pytest.mark.parametrize("seed", range(25))
def test_an_update_gives_what_create_would_and_keeps_the_cards(tmp_path, seed):
    chance, hall = random.Random(seed), Hall(started=False)
    hall.referee = OfflineReferee(random_files(tmp_path, chance))
    state = hall.state = hall.referee.state
    for step in range(4):
        files, before = random_files(tmp_path, chance), state.layout
        rule(hall, UpdateFromFiles(id=str(step), files=files))
        withdrawn = [number for number, team in state.teams.items() if team.withdrawn]
        assert as_the_hall_sees_it(current_setup(state), withdrawn) == as_the_hall_sees_it(files)
        for room in before.rooms.keys() & state.layout.rooms.keys():
            for role in DESK_ROLES:
                cards = before.desks(role, room=room), state.layout.desks(role, room=room)
                assert all(old == new for old, new in zip(*cards, strict=False))
        assert plan(hall, UpdateFromFiles(id="again", files=files)).commands == []
