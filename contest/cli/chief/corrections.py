"""Corrections to entries and scores."""

from dataclasses import asdict, dataclass
from typing import Annotated, Literal

import msgspec
from cyclopts import Parameter

from contest.cli.chief.ruling import ASK, Options, Reason, TeamNumber, conclude, rule, rule_one
from contest.cli.chief.session import ContestId, command, take_seat
from contest.errors import BadInputError
from contest.events.commands import EntryCommand, type_of
from contest.events.events import Vouch

Seq = Annotated[int, Parameter(help="The record's seq, as `contest timeline` shows it.")]


@Parameter(name="*")
@dataclass(frozen=True, kw_only=True)
class Fields:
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


_UNCHANGED = Fields()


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
    undoing = command("undo", seq=seq, reason=reason, with_dependents=with_dependents)
    return rule_one(id, undoing, options)


def amend(
    id: ContestId,
    seq: Seq,
    /,
    *,
    reason: Reason,
    fields: Fields = _UNCHANGED,
    options: Options = ASK,
) -> int:
    """Mend a check, swap or draw. Name only what was entered wrongly."""
    if fields == _UNCHANGED:
        raise BadInputError("Name what to change, such as --team 8 or --correct.")
    with take_seat(id) as seat:
        if seq not in seat.state.entries:
            raise BadInputError(f"Seq {seq} is not an accepted check, swap or draw.")
        new = _amended(seat.state.entries[seq].command, fields)
        amendment = command("amend", seq=seq, command=new, reason=reason)
        return conclude(rule(seat, lambda _, send: send(amendment), options), options)


def _amended(old: EntryCommand, fields: Fields) -> dict[str, object]:
    changed = {name: value for name, value in asdict(fields).items() if value is not None}
    on_paper = changed.pop("on_paper")
    if strange := [name for name in changed if name not in old.__struct_fields__]:
        raise BadInputError(f"That entry is a {type_of(old)}, which has no --{strange[0]}.")
    kept: dict[str, object] = msgspec.to_builtins(old)
    # A vouch, and the slip handed out, were about that team. They say nothing of another.
    if all(changed.get(name, kept.get(name)) == kept.get(name) for name in ("team", "problem")):
        on_paper = on_paper or Vouch.ON_PAPER in old.vouch
    if changed.get("team", old.team) != old.team:
        kept.pop("handed", None)
    kept.pop("id", None)
    return kept | changed | {"vouch": [Vouch.ON_PAPER] if on_paper else []}


def overrule(id: ContestId, seq: Seq, /, *, reason: Reason, options: Options = ASK) -> int:
    """Accept a refused check, swap, sheet issue or draw after all."""
    return rule_one(id, command("overrule", seq=seq, reason=reason), options)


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
    return rule_one(id, command("adjust_score", team=team, points=points, reason=reason), options)


def disqualify(
    id: ContestId, team: TeamNumber, /, *, reason: Reason, options: Options = ASK
) -> int:
    """List a team last, with no rank."""
    return rule_one(id, command("disqualify", team=team, reason=reason), options)


def reinstate(id: ContestId, team: TeamNumber, /, *, reason: Reason, options: Options = ASK) -> int:
    """Bring back a team that was disqualified or withdrew."""
    return rule_one(id, command("reinstate", team=team, reason=reason), options)


def send(
    id: ContestId,
    body: Annotated[str, Parameter(help="A command as JSON. It needs no id.")],
    /,
    *,
    options: Options = ASK,
) -> int:
    """Send any command, such as a draw that a desk never entered."""
    try:
        fields = msgspec.json.decode(body.encode(errors="replace"), type=dict[str, object])
        sent = command(str(fields.pop("type", "")), **fields)
    except (msgspec.DecodeError, RecursionError) as error:
        raise BadInputError(f"Malformed command: {error}") from None
    return rule_one(id, sent, options)
