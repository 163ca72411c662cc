"""Corrections to entries and scores."""

from dataclasses import asdict, dataclass
from typing import Annotated, Literal

import msgspec
from cyclopts import Parameter

from contest.cli.chief.arguments import ASK, ContestId, Options, Reason, TeamNumber, numbers_in
from contest.cli.chief.confirming import rule
from contest.errors import BadInputError

Seq = Annotated[int, Parameter(help="The record's seq, as `contest timeline` shows it.")]


@Parameter(name="*")
@dataclass(frozen=True, kw_only=True)
class EntryFields:
    """What an amendment changes. All else stays as it was entered."""

    team: Annotated[int | None, Parameter(help="The team that it really was.")] = None
    problem: Annotated[int | None, Parameter(help="The problem, or its piece.")] = None
    correct: Annotated[bool | None, Parameter(negative="--wrong", help="A check's verdict.")] = None
    answer: Annotated[str | None, Parameter(help="A check's typed answer.")] = None
    solved: Annotated[bool | None, Parameter(negative="--given-up", help="A swap's kind.")] = None
    handed: Annotated[int | None, Parameter(help="The problem that a swap handed out.")] = None
    sheet: Annotated[int | None, Parameter(help="A draw's sheet.")] = None
    row: Annotated[int | None, Parameter(help="The turned piece's top row.")] = None
    column: Annotated[int | None, Parameter(help="The turned piece's left column.")] = None
    rotation: Annotated[Literal[0, 90, 180, 270] | None, Parameter(help="Clockwise.")] = None
    joker: Annotated[int | None, Parameter(help="The joker's digit.")] = None
    on_paper: Annotated[bool, Parameter(negative="", help="Vouch that the paper shows it.")] = False


_UNCHANGED = EntryFields()


def undo(
    id: ContestId,
    seq: Seq,
    /,
    *,
    reason: Reason,
    with_dependents: Annotated[
        bool, Parameter(negative="", help="Also undo whatever rests on it.")
    ] = False,
    options: Options = ASK,
) -> int:
    """Take back a check, swap, sheet issue or draw."""
    return rule(id, options, "undo", seq=seq, reason=reason, with_dependents=with_dependents)


def amend(
    id: ContestId,
    seq: Seq,
    /,
    *,
    reason: Reason,
    fields: EntryFields = _UNCHANGED,
    options: Options = ASK,
) -> int:
    """Mend a check, swap or draw. Name only what was entered wrongly."""
    if fields == _UNCHANGED:
        raise BadInputError("Name what to change, such as --team 8 or --correct.")
    changes = {name: value for name, value in asdict(fields).items() if value is not None}
    on_paper = changes.pop("on_paper")
    return rule(
        id, options, "amend_entry", seq=seq, changes=changes, on_paper=on_paper, reason=reason
    )


def overrule(id: ContestId, seq: Seq, /, *, reason: Reason, options: Options = ASK) -> int:
    """Accept a refused check, swap, sheet issue or draw after all."""
    return rule(id, options, "overrule", seq=seq, reason=reason)


def adjust(
    id: ContestId,
    team: TeamNumber,
    points: Annotated[int, Parameter(help="Such as 100, or -50.")],
    /,
    *,
    reason: Reason,
    options: Options = ASK,
) -> int:
    """Add points to a team's score, or take some off."""
    return rule(id, options, "adjust_score", team=team, points=points, reason=reason)


def disqualify(
    id: ContestId, team: TeamNumber, /, *, reason: Reason, options: Options = ASK
) -> int:
    """List a team last, with no rank."""
    return rule(id, options, "disqualify", team=team, reason=reason)


def reinstate(
    id: ContestId,
    team: TeamNumber,
    /,
    *,
    reason: Reason,
    only: Annotated[
        Literal["withdrawal", "disqualification"] | None,
        Parameter(help="Lift this one, and leave the other."),
    ] = None,
    options: Options = ASK,
) -> int:
    """Bring back a team that was disqualified or withdrew. The preview says which is lifted."""
    return rule(id, options, "reinstate", team=team, only=only, reason=reason)


def check_card(
    id: ContestId,
    team: TeamNumber,
    stamped: Annotated[str, Parameter(help="The stamped problems, such as 1-5,8, or none.")],
    /,
    *,
    options: Options = ASK,
) -> int:
    """Compare the stamps on a team's card with the log. A difference goes on the review list."""
    solved = [] if stamped == "none" else numbers_in(stamped)
    return rule(id, options, "check_card", team=team, solved=solved)


def send(
    id: ContestId,
    body: Annotated[str, Parameter(help="A command or a ruling as JSON. It needs no id.")],
    /,
    *,
    options: Options = ASK,
) -> int:
    """Send any command or ruling, such as an entry that a desk never made."""
    try:
        fields = msgspec.json.decode(body.encode(errors="replace"), type=dict[str, object])
    except (msgspec.DecodeError, RecursionError) as error:
        raise BadInputError(f"Malformed command: {error}") from None
    return rule(id, options, str(fields.pop("type", "")), **fields)


COMMANDS = (undo, amend, overrule, adjust, disqualify, reinstate, check_card, send)
