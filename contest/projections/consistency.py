"""Does a set-up hold together? The rules ask before a change, and the audit after one."""

import re

from contest.errors import BadInputError
from contest.events.setup import CONTEST_ID, Registration, Role, Setup
from contest.plugin.game import Game
from contest.projections.layout import Layout

NO_DESK = "it names a desk that does not exist"


def fault_of_setup(game: Game, setup: Setup) -> str | None:
    if not CONTEST_ID.fullmatch(setup.id):
        return "its id is not one that a contest can have"
    if len({team.number for team in setup.teams}) < len(setup.teams):
        return "two teams have one number"
    if sorted(p.number for p in setup.problems) != list(range(1, len(setup.problems) + 1)):
        return "its problems are not numbered from 1 with no gap"
    if setup.desks.drawers and not game.has_moves:
        return "it has drawers, and its game has no moves"
    for problem in setup.problems:
        if not is_piece(game, problem.piece):
            return f"problem {problem.number} has no proper piece"
    if fault := setup.rooms and _of_rooms(setup):
        return fault
    layout = Layout.of(setup)
    for name, room in layout.rooms.items():
        if not {None, *layout.desks(Role.CHECKER, room=name)}.issuperset(room.checkers):
            return NO_DESK
    return next(filter(None, (fault_of_team(layout, team) for team in setup.teams)), None)


def fault_of_team(layout: Layout, team: Registration) -> str | None:
    if team.room not in layout.rooms:
        return f"team {team.number} is in no room of the contest's"
    for desk, role in ((team.swapper, Role.SWAPPER), (team.drawer, Role.DRAWER)):
        if desk is not None and not (
            layout.has_desk(desk, role) and layout.room_of(desk) == team.room
        ):
            return NO_DESK
    return None


def is_piece(game: Game, piece: str) -> bool:
    try:
        game.check_piece(piece)
    except BadInputError:
        return False
    return True


def _of_rooms(setup: Setup) -> str | None:
    """A room's desks may be any of the contest's. Some may be in no room, and so out of use."""
    rooms = setup.rooms
    if len({room.name for room in rooms}) < len(rooms):
        return "two rooms have one name"
    desks = [desk for room in rooms for desk in room.desks]
    if len(set(desks)) < len(desks) or not set(desks) <= set(setup.desks.ids()):
        return "a room has a desk that does not exist, or that is another room's"
    leads = {room.lead for room in rooms if re.fullmatch("lead-[1-9][0-9]{0,4}", room.lead)}
    if len(leads) < len(rooms):
        return "a room has no lead of its own"
    if any(len(room.checkers) != len(setup.problems) for room in rooms):
        return "a room does not list a checker for each problem"
    return None
