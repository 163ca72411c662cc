"""Changes to teams, desks and keys."""

from dataclasses import asdict, dataclass
from typing import Annotated

from cyclopts import Parameter

from contest.cli.chief.arguments import ASK, ContestId, OptionalReason, Options, TeamNumber
from contest.cli.chief.confirming import carry_out, checked, conclude, new_id
from contest.cli.chief.derived import subcommand
from contest.cli.chief.reprinting import change_setup
from contest.cli.chief.session import open_session
from contest.cli.tables import show
from contest.errors import BadInputError
from contest.events.commands import MoveProblems, RenameTeam, ReplaceKey
from contest.events.setup import Role, role_of
from contest.rulings.teams import ReassignTeams, SaveTeam, WithdrawTeams
from contest.store.credentials import current_keys

Name = Annotated[str, Parameter(help="The team's name.")]
OwnDesk = Annotated[str | None, Parameter(help="Its desk; else one in its room is chosen.")]


@Parameter(name="*")
@dataclass(frozen=True, kw_only=True)
class TeamDetails:
    school: Annotated[str | None, Parameter(help="Its school.")] = None
    category: Annotated[str | None, Parameter(help="Its category.")] = None
    room: Annotated[str | None, Parameter(help="Its room, where there are rooms.")] = None
    guest: Annotated[bool | None, Parameter(help="Whether it plays with no rank.")] = None
    members: Annotated[str | None, Parameter(help="Its pupils, with commas between.")] = None
    swapper: OwnDesk = None
    drawer: OwnDesk = None


_NO_DETAILS = TeamDetails()


def add_team(
    id: ContestId,
    team: TeamNumber,
    name: Name,
    /,
    *,
    details: TeamDetails = _NO_DETAILS,
    reason: OptionalReason = None,
    options: Options = ASK,
) -> int:
    """Add a late team."""
    ruling = SaveTeam(id=new_id(), new=True, team=team, name=name, reason=reason, **asdict(details))
    return change_setup(id, ruling, options)


def edit_team(
    id: ContestId,
    team: TeamNumber,
    /,
    *,
    name: Annotated[str | None, Parameter(help="Its name.")] = None,
    details: TeamDetails = _NO_DETAILS,
    reason: OptionalReason = None,
    options: Options = ASK,
) -> int:
    """Change a team's name, school, category, room or pupils."""
    if name is None and details == _NO_DETAILS:
        raise BadInputError("Name what to change, such as --category or --room.")
    ruling = SaveTeam(id=new_id(), team=team, name=name, reason=reason, **asdict(details))
    return change_setup(id, ruling, options)


def replace_key(
    id: ContestId,
    desk: Annotated[str, Parameter(help="Whose key, such as checker-2, lead-1 or chief.")],
    /,
    *,
    reason: OptionalReason = None,
    options: Options = ASK,
) -> int:
    """Replace the key of a lost phone. The old one stops working, and its streams end."""
    with open_session(id) as session:
        replacing = checked(session, ReplaceKey(desk=desk, reason=reason))
        outcome = carry_out(session, replacing, options)
        key = current_keys(session.secret, session.state)[desk] if outcome.recorded else None
    status = conclude(outcome, options, key=key)
    if key and not options.json:
        page = role if (role := role_of(desk)) in (Role.CHIEF, Role.LEAD) else "desk"
        show(f"The new link is the server's address and /c/{id}/{page}#{key}")
    return status


COMMANDS = (
    add_team,
    edit_team,
    subcommand(RenameTeam),
    subcommand(WithdrawTeams, "withdraw_team"),
    subcommand(ReassignTeams, "move_teams"),
    subcommand(MoveProblems),
    replace_key,
)
