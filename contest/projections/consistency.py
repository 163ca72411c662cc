"""Does a set-up hold together? The rules ask before a change, and the audit after one."""

import re
from collections.abc import Iterator

import msgspec

from contest.errors import BadInputError, GameError
from contest.events.limits import MAX_ROUNDS, MAX_WORLD_SETTINGS, MIN_ROUND_MS
from contest.events.setup import CONTEST_ID, Registration, Role, Setup
from contest.events.world import WorldSetup
from contest.plugin.game import Game
from contest.plugin.world import WorldGame
from contest.projections.layout import Layout
from contest.projections.world import PlayedWorld, RosterStep, Seat, faults_of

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
    for key, cause in world_faults(game, setup):
        return f"{key} cannot be played with: {cause}"
    if fault := setup.rooms and _of_rooms(setup):
        return fault
    layout = Layout.of(setup)
    for name, room in layout.rooms.items():
        if not {None, *layout.desks(Role.CHECKER, room=name)}.issuperset(room.checkers):
            return NO_DESK
    return next(filter(None, (fault_of_team(layout, team) for team in setup.teams)), None)


def world_faults(game: Game, setup: Setup) -> Iterator[tuple[str, str]]:
    """Each setting that a game in a world cannot be played with, such as `world.map`, and why."""
    if not (isinstance(game, WorldGame) and isinstance(setup, WorldSetup)):
        return
    if setup.world.round_ms < MIN_ROUND_MS:
        yield "world.round", f"a round must last at least {MIN_ROUND_MS // 1000} s"
    elif (rounds := setup.rules.duration_ms // setup.world.round_ms) > MAX_ROUNDS:
        yield "world.round", f"that makes {rounds:,} rounds, and the limit is {MAX_ROUNDS:,}"
    if len(msgspec.json.encode(setup.world)) > MAX_WORLD_SETTINGS:
        yield "world", f"it is longer than the limit of {MAX_WORLD_SETTINGS:,} characters"
        return
    try:
        faults = [(f"world.{key}", cause) for key, cause in faults_of(game, setup.world)]
        if not faults:
            first_team = RosterStep(0, 0, False, {1: Seat((), True)})
            PlayedWorld.new(game, setup.world, "").after(first_team)
    except GameError as error:
        faults = [("world", f"the game failed in {error.cause}")]
    yield from faults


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
