"""Corrections to entries and scores."""

from typing import Annotated

from cyclopts import Parameter
from msgspec.structs import replace

from contest.cli.chief.arguments import ASK, ContestId, Options, Reason, json_in
from contest.cli.chief.confirming import new_id, rule
from contest.cli.chief.derived import add_parameters, subcommand, values_of
from contest.errors import BadInputError
from contest.events.commands import (
    AdjustScore,
    CheckCard,
    Disqualify,
    EntryCommand,
    Overrule,
    Reinstate,
    Undo,
)
from contest.events.fields import Field, fields_of
from contest.events.world import PlayFailedRounds
from contest.plugin.installed import installed_games
from contest.rulings.entries import AmendEntry
from contest.rulings.submit import sendable


def _entry_fields() -> list[Field]:
    """Those of every entry of every game, each optional. A name with two meanings takes JSON."""
    found: dict[str, Field] = {}
    structs = (each for game in installed_games() for each in sendable(game))
    for entry in (each for each in structs if issubclass(each, EntryCommand)):
        for field in fields_of(entry):
            first = found.setdefault(field.name, field)
            if (first.kind, first.choices) != (field.kind, field.choices):
                found[field.name] = Field(field.name, "json")
    return [replace(field, required=False, nullable=True) for field in found.values()]


_ENTRY_FIELDS = _entry_fields()


def amend(
    id: ContestId,
    seq: Annotated[int, Parameter(help="The record's seq, as `contest timeline` shows it.")],
    /,
    *,
    on_paper: Annotated[
        bool, Parameter(negative="", help="Vouch that the paper shows it.")
    ] = False,
    reason: Reason,
    options: Options = ASK,
    **typed: object,
) -> int:
    """Mend a check, a swap or a move. Name only what was entered wrongly."""
    changes = values_of(_ENTRY_FIELDS, typed)
    if not changes and not on_paper:
        raise BadInputError("Name what to change, such as --team 8 or --correct.")
    ruling = AmendEntry(id=new_id(), seq=seq, changes=changes, on_paper=on_paper, reason=reason)
    return rule(id, options, ruling)


add_parameters(
    amend,
    flags=_ENTRY_FIELDS,
    team=Parameter(help="The team that it really was."),
    correct=Parameter(negative="--wrong"),
    solved=Parameter(negative="--given-up"),
)


def send(
    id: ContestId,
    body: Annotated[str, Parameter(help="A command or a ruling as JSON. It needs no id.")],
    /,
    *,
    options: Options = ASK,
) -> int:
    """Send any command or ruling, such as an entry that a desk never made."""
    fields = json_in(body, "command", dict[str, object])
    given = {name: value for name, value in fields.items() if value is not None}
    return rule(id, options, {"type": "", **given})


COMMANDS = (
    subcommand(Undo),
    amend,
    subcommand(Overrule),
    subcommand(AdjustScore, "adjust"),
    subcommand(Disqualify),
    subcommand(Reinstate),
    subcommand(CheckCard),
    subcommand(PlayFailedRounds),
    send,
)
