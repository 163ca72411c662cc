"""Changes to teams, desks and keys."""

from dataclasses import asdict, dataclass
from typing import Annotated

from cyclopts import Parameter

from contest.cli.chief.arguments import (
    ASK,
    ContestId,
    NumberList,
    OptionalReason,
    Options,
    TeamNumber,
    numbers_in,
)
from contest.cli.chief.confirming import carry_out, conclude, rule, ruling_of
from contest.cli.chief.reprinting import change_setup
from contest.cli.chief.session import open_session
from contest.cli.tables import show
from contest.errors import BadInputError
from contest.events.setup import Role, role_of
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
    ruling = ruling_of(
        "save_team", new=True, team=team, name=name, reason=reason, **asdict(details)
    )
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
    ruling = ruling_of("save_team", team=team, name=name, reason=reason, **asdict(details))
    return change_setup(id, ruling, options)


def rename_team(
    id: ContestId,
    team: TeamNumber,
    name: Name,
    /,
    *,
    reason: OptionalReason = None,
    options: Options = ASK,
) -> int:
    """Give a team another name."""
    return rule(id, options, "rename_team", team=team, name=name, reason=reason)


def withdraw_team(
    id: ContestId, teams: NumberList, /, *, reason: OptionalReason = None, options: Options = ASK
) -> int:
    """Take teams that have gone, or never came, off the standings and the queues."""
    return rule(id, options, "withdraw_teams", teams=numbers_in(teams), reason=reason)


def move_teams(
    id: ContestId,
    teams: NumberList,
    desk: Annotated[str, Parameter(help="A desk that serves teams, such as swapper-2.")],
    /,
    *,
    reason: OptionalReason = None,
    options: Options = ASK,
) -> int:
    """Send teams to another desk. Gaps in a range, and withdrawn teams, are left out."""
    return rule(id, options, "reassign_teams", teams=numbers_in(teams), desk=desk, reason=reason)


def move_problems(
    id: ContestId,
    problems: NumberList,
    desk: Annotated[str, Parameter(help="A checker's desk, such as checker-2.")],
    /,
    *,
    reason: OptionalReason = None,
    options: Options = ASK,
) -> int:
    """Give problems to another checker of the same room."""
    return rule(
        id, options, "move_problems", problems=numbers_in(problems), desk=desk, reason=reason
    )


def replace_key(
    id: ContestId,
    desk: Annotated[str, Parameter(help="Whose key, such as checker-2, lead-1 or chief.")],
    /,
    *,
    reason: OptionalReason = None,
    options: Options = ASK,
) -> int:
    """Replace the key of a lost phone. The old one stops working, and its streams end."""
    replacing = ruling_of("replace_key", desk=desk, reason=reason)
    with open_session(id) as session:
        outcome = carry_out(session, replacing, options)
        key = current_keys(session.secret, session.state)[desk] if outcome.recorded else None
    status = conclude(outcome, options, key=key)
    if key and not options.json:
        page = role if (role := role_of(desk)) in (Role.CHIEF, Role.LEAD) else "desk"
        show(f"The new link is the server's address and /c/{id}/{page}#{key}")
    return status


COMMANDS = (add_team, edit_team, rename_team, withdraw_team, move_teams, move_problems, replace_key)
