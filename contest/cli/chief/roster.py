"""Changes to the set-up while the contest is on."""

from typing import Annotated

from cyclopts import Parameter

from contest.cli.chief import ruling
from contest.cli.chief.ruling import ASK, OptionalReason, Options, TeamNumber, rule_one
from contest.cli.chief.session import ContestId, command, take_seat
from contest.cli.tables import show
from contest.errors import BadInputError
from contest.events.limits import MAX_TEAMS
from contest.files.desks import parse_plan
from contest.files.faults import quoted
from contest.store.credentials import current_keys

Name = Annotated[str, Parameter(help="The team's name.")]
Numbers = Annotated[str, Parameter(help="Their numbers, such as 1-10,25.")]
OwnDesk = Annotated[str | None, Parameter(help="Its desk; else the one whose turn it is.")]


def add_team(
    id: ContestId,
    team: TeamNumber,
    name: Name,
    /,
    *,
    school: Annotated[str | None, Parameter(help="Its school.")] = None,
    category: Annotated[str | None, Parameter(help="Its category.")] = None,
    swapper: OwnDesk = None,
    drawer: OwnDesk = None,
    reason: OptionalReason = None,
    options: Options = ASK,
) -> int:
    """Add a late team."""
    details = {"school": school, "category": category, "swapper": swapper, "drawer": drawer}
    return rule_one(
        id, command("add_team", team=team, name=name, reason=reason, **details), options
    )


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
    return rule_one(id, command("rename_team", team=team, name=name, reason=reason), options)


def withdraw_team(
    id: ContestId, team: TeamNumber, /, *, reason: OptionalReason = None, options: Options = ASK
) -> int:
    """Take a team that has gone off the standings and the queues."""
    return rule_one(id, command("withdraw_team", team=team, reason=reason), options)


def move_teams(
    id: ContestId,
    teams: Numbers,
    desk: Annotated[str, Parameter(help="A swapper's or drawer's desk, such as drawer-2.")],
    /,
    *,
    reason: OptionalReason = None,
    options: Options = ASK,
) -> int:
    """Send teams to another swapper or drawer."""
    moving = command("move_teams", teams=_numbers(teams), desk=desk, reason=reason)
    return rule_one(id, moving, options)


def move_problems(
    id: ContestId,
    problems: Numbers,
    desk: Annotated[str, Parameter(help="A checker's desk, such as checker-2.")],
    /,
    *,
    reason: OptionalReason = None,
    options: Options = ASK,
) -> int:
    """Give problems to another checker."""
    moving = command("move_problems", problems=_numbers(problems), desk=desk, reason=reason)
    return rule_one(id, moving, options)


def correct_answer(
    id: ContestId,
    problem: Annotated[int, Parameter(help="The problem's number.")],
    answer: Annotated[str, Parameter(help="Its right answer.", allow_leading_hyphen=True)],
    /,
    *,
    reason: OptionalReason = None,
    options: Options = ASK,
) -> int:
    """Correct the answer that a checker sees. Past checks stay until they are amended."""
    correction = command("correct_answer", problem=problem, answer=answer, reason=reason)
    return rule_one(id, correction, options)


def replace_key(
    id: ContestId,
    desk: Annotated[str, Parameter(help="Whose key, such as drawer-2 or chief.")],
    /,
    *,
    reason: OptionalReason = None,
    options: Options = ASK,
) -> int:
    """Replace the key of a lost phone. The old one stops working, and its streams end."""
    replacing = command("replace_key", desk=desk, reason=reason)
    with take_seat(id) as seat:
        result = ruling.rule(seat, lambda _, send: send(replacing), options)
        key = current_keys(seat.secret, seat.state)[desk] if result.recorded and result.ok else None
    status = ruling.conclude(result, options, key=key)
    if key and not options.json:
        page = "chief" if desk == "chief" else "desk"
        show(f"The new link is the server's address and /c/{id}/{page}#{key}")
    return status


def _numbers(text: str) -> list[int]:
    try:
        spans = parse_plan([text]).spans
    except BadInputError:
        spans = None
    if not spans or sum(span.last - span.first + 1 for span in spans) > MAX_TEAMS:
        raise BadInputError(f"{quoted(text)} is not up to {MAX_TEAMS} numbers, such as 1-10,25.")
    return [number for span in spans for number in range(span.first, span.last + 1)]
