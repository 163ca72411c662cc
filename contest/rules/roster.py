"""Changes to the teams: adding, editing, withdrawing, and moving them to other desks."""

from msgspec.structs import replace

from contest.events import commands, events
from contest.events.events import Caution, Refused
from contest.events.limits import MAX_TEAMS
from contest.events.refusals import Code
from contest.events.setup import Registration, Role, as_meant
from contest.projections.consistency import NO_DESK, fault_of_team
from contest.projections.state import State
from contest.rules.case import (
    Case,
    Handler,
    absent_team,
    refuse,
    unknown_desk,
    unknown_room,
    unknown_team,
)
from contest.rules.folding import NO_TEAM, always_folds, unless
from contest.rules.moves import moves_stay_in_their_room

_OWN_DESKS = (Role.SWAPPER, Role.DRAWER)


def add_team(case: Case, command: commands.AddTeam) -> events.TeamAdded | Refused:
    if command.team in case.state.teams:
        return refuse(Code.TEAM_EXISTS)
    if case.state.team_count >= MAX_TEAMS:
        return refuse(Code.TOO_MANY_TEAMS)
    team = _edited(case, None, Registration(number=command.team, name=command.name), command)
    if isinstance(team, Refused):
        return team
    return events.TeamAdded(registration=team, warnings=_warnings(case, None, team))


def edit_team(case: Case, command: commands.EditTeam) -> events.TeamEdited | Refused:
    if refusal := unknown_team(case, command.team):
        return refusal
    old = case.state.teams[command.team].registration
    team = _edited(case, old.room, old, command)
    if isinstance(team, Refused):
        return team
    if refusal := moves_stay_in_their_room(case.state, [team.number] * (team.room != old.room)):
        return refusal
    return events.TeamEdited(registration=team, warnings=_warnings(case, old, team))


def rename_team(case: Case, command: commands.RenameTeam) -> events.TeamRenamed | Refused:
    if refusal := unknown_team(case, command.team):
        return refusal
    old = case.state.teams[command.team].registration
    warnings = _warnings(case, old, replace(old, name=command.name))
    return events.TeamRenamed(team=command.team, name=command.name, warnings=warnings)


def withdraw_team(case: Case, command: commands.WithdrawTeam) -> events.TeamWithdrawn | Refused:
    return absent_team(case, command.team) or events.TeamWithdrawn(team=command.team)


def move_teams(case: Case, command: commands.MoveTeams) -> events.TeamsMoved | Refused:
    for team in command.teams:
        if refusal := unknown_team(case, team):
            return refusal
    for team in command.teams:
        if refusal := _not_in_the_room(case.with_team(team), command.desk, *_OWN_DESKS):
            return refusal
    return events.TeamsMoved(teams=command.teams, desk=command.desk)


def _edited(
    case: Case,
    old_room: str | None,
    team: Registration,
    command: commands.AddTeam | commands.EditTeam,
) -> Registration | Refused:
    """A team that is new to its room is dealt its desks there, unless the command names them."""
    told = {
        name: getattr(command, name) for name in ("name", "school", "category", "room", "guest")
    }
    team = replace(team, **{name: value for name, value in told.items() if value is not None})
    if refusal := unknown_room(case, team.room):
        return refusal
    case = replace(case, room=team.room)
    for role in _OWN_DESKS:
        desk = getattr(command, role)
        if desk and (refusal := _not_in_the_room(case, desk, role)):
            return refusal
        if desk or team.room != old_room:
            desk = desk or case.state.layout.in_turn(team.room, role, team.number)
            team = replace(team, **{role.value: desk})
    return team


def _not_in_the_room(case: Case, desk: str, *roles: Role) -> Refused | None:
    if refusal := unknown_desk(case, desk, *roles):
        return refusal
    return None if case.state.layout.room_of(desk) == case.room else refuse(Code.WRONG_DESK)


def _warnings(case: Case, old: Registration | None, new: Registration) -> tuple[Caution, ...]:
    state, warnings = case.state, []
    name, category = as_meant(new.name), as_meant(new.category)
    if old is None or old.category != new.category:
        is_counted = old is not None and not state.teams[new.number].withdrawn
        is_in_it = old is not None and is_counted and as_meant(old.category) == category
        if state.playing_count > is_counted and state.category_sizes.get(category, 0) == is_in_it:
            warnings.append(Caution("lone_category", (new.number,), new.category))
    others = state.namesakes.get(name, frozenset()) - {new.number}
    if others and (old is None or old.name != new.name):
        # Up to format 2 they are listed in the order in which they were added.
        in_order = state.teams if state.format < 3 and len(others) > 1 else sorted(others)
        warnings.append(Caution("name_taken", tuple(n for n in in_order if n in others), new.name))
    return tuple(warnings)


def _fault_of_addition(state: State, event: events.TeamAdded) -> str | None:
    if event.registration.number in state.teams:
        return "it adds a team that exists"
    return fault_of_team(state.layout, event.registration)


def _fault_of_edit(state: State, event: events.TeamEdited) -> str | None:
    if event.registration.number not in state.teams:
        return NO_TEAM
    return fault_of_team(state.layout, event.registration)


def _fault_of_move(state: State, event: events.TeamsMoved) -> str | None:
    if not all(team in state.teams for team in event.teams):
        return NO_TEAM
    rooms = {state.teams[team].registration.room for team in event.teams}
    is_theirs = rooms <= {state.layout.room_of(event.desk)}
    return unless(is_theirs and state.layout.has_desk(event.desk, *_OWN_DESKS), NO_DESK)


HANDLERS = (
    Handler(commands.AddTeam, add_team, events.TeamAdded, _fault_of_addition),
    Handler(commands.EditTeam, edit_team, events.TeamEdited, _fault_of_edit),
    Handler(commands.RenameTeam, rename_team, events.TeamRenamed, always_folds),
    Handler(commands.WithdrawTeam, withdraw_team, events.TeamWithdrawn, always_folds),
    Handler(commands.MoveTeams, move_teams, events.TeamsMoved, _fault_of_move),
)
