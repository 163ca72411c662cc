"""The arguments and flags that the chief's commands share."""

from dataclasses import dataclass
from typing import Annotated, Any

import msgspec
from cyclopts import Parameter

from contest.cli.common import JsonFlag
from contest.cli.confirm import YesFlag
from contest.errors import BadInputError
from contest.events.limits import MAX_TEAMS
from contest.files.desks import parse_plan
from contest.files.faults import quoted

ContestId = Annotated[str, Parameter(help="The contest's id.")]
Reason = Annotated[str, Parameter(help="Why. It goes into the log.")]
OptionalReason = Annotated[str | None, Parameter(help="Why. It goes into the log.")]
TeamNumber = Annotated[int, Parameter(help="The team's number.")]
ProblemNumber = Annotated[int, Parameter(help="The problem's number.")]
RoomName = Annotated[str | None, Parameter(help="Only this room; else every room that can.")]


@Parameter(name="*")
@dataclass(frozen=True, kw_only=True)
class Options:
    yes: YesFlag = False
    preview: Annotated[
        bool, Parameter(negative="", help="Show what would happen, and record nothing.")
    ] = False
    json: JsonFlag = False


ASK = Options()


def numbers_in(text: str) -> tuple[int, ...]:
    try:
        spans = parse_plan([text]).spans
    except BadInputError:
        spans = None
    if not spans or sum(span.last - span.first + 1 for span in spans) > MAX_TEAMS:
        raise BadInputError(f"{quoted(text)} is not up to {MAX_TEAMS} numbers, such as 1-10,25.")
    return tuple(number for span in spans for number in range(span.first, span.last + 1))


def json_in(text: str, name: str, shape: Any = Any) -> Any:
    try:
        return msgspec.json.decode(text.encode(errors="replace"), type=shape)
    except (msgspec.DecodeError, RecursionError) as error:
        raise BadInputError(f"Malformed {name}: {error}") from None
