"""Subcommands whose arguments, flags and help come from a command's struct."""

import dataclasses
import inspect
from collections.abc import Callable, Iterable, Mapping
from typing import Annotated, Any, Literal, TypeVar

from cyclopts import Parameter

from contest.cli.chief.arguments import ASK, ContestId, Options, json_in, numbers_in
from contest.cli.chief.confirming import rule
from contest.events.commands import Command, type_of
from contest.events.fields import Field, fields_of
from contest.rulings.announcing import AnnounceChange
from contest.rulings.plan import Ruling
from contest.words import languages

Subcommand = Callable[..., int]
T = TypeVar("T")

_HELP = {
    "team": "The team's number.",
    "teams": "Their numbers, such as 7 or 1-10,25.",
    "problem": "The problem's number.",
    "problems": "Their numbers, such as 7 or 1-10,25.",
    "seq": "The record's seq, as `contest timeline` shows it.",
    "reason": "Why. It goes into the log.",
}
"""For a field with no description of its own."""

ANNOUNCING = [
    Field(
        "announce",
        "choice",
        description="Also tell the teams, with a ready text in this language.",
        choices=tuple(languages()),
    ),
    Field("announcement", "text", description="Also tell the teams, in these words."),
]


def announced(change: T, flags: Mapping[str, object]) -> T | dict[str, object]:
    """The change to a problem, with its announcement if the `ANNOUNCING` flags ask for one."""
    lang, text = flags.get("announce"), flags.get("announcement")
    if lang is None and text is None:
        return change
    return {"type": type_of(AnnounceChange), "command": change, "text": text, "lang": lang or "en"}


def subcommand(
    struct: type[Command | Ruling],
    name: str = "",
    *,
    at_once: bool = False,
    announces: bool = False,
    **own: Parameter,
) -> Subcommand:
    """Its required fields are arguments, and its reason and the others are flags. `at_once` asks
    for no confirmation, `announces` adds the `ANNOUNCING` flags, and `own` says more about how
    a field is typed."""
    fields = fields_of(struct)
    arguments = [field for field in fields if field.required and field.name != "reason"]
    flags = [field for field in fields if field not in arguments] + ANNOUNCING * announces

    def run(id: ContestId, /, *typed: object, options: Options = ASK, **flagged: object) -> int:
        given = dict(zip((field.name for field in arguments), typed, strict=True)) | flagged
        ruling = announced({"type": type_of(struct), **values_of(fields, given)}, flagged)
        return rule(id, dataclasses.replace(options, yes=options.yes or at_once), ruling)

    run.__name__ = name or type_of(struct)
    run.__doc__ = f"{struct.__doc__} It acts at once." if at_once else struct.__doc__
    add_parameters(run, arguments, flags, **own)
    return run


def add_parameters(
    function: Subcommand,
    arguments: Iterable[Field] = (),
    flags: Iterable[Field] = (),
    **own: Parameter,
) -> None:
    """Show cyclopts these fields in place of the function's `*args` and `**kwargs`. A flag whose
    name the subcommand already uses is left out."""
    signature = inspect.signature(function)
    kept = signature.parameters.values()
    taken = {*signature.parameters, *(each.name for each in dataclasses.fields(Options))}
    parameters = [
        *(each for each in kept if each.kind is each.POSITIONAL_ONLY),
        *(_parameter(field, own, is_flag=False) for field in arguments),
        *(_parameter(field, own, is_flag=True) for field in flags if field.name not in taken),
        *(each for each in kept if each.kind is each.KEYWORD_ONLY),
    ]
    vars(function)["__signature__"] = signature.replace(parameters=parameters)
    function.__annotations__ = {each.name: each.annotation for each in parameters}


def values_of(fields: Iterable[Field], typed: Mapping[str, Any]) -> dict[str, object]:
    """The fields that were given, as a command's JSON holds them."""
    given = (field for field in fields if typed.get(field.name) is not None)
    return {field.name: _value(field, typed[field.name]) for field in given}


def _value(field: Field, typed: Any) -> object:
    if field.kind == "numbers":
        return [] if typed == "none" and not field.min_length else numbers_in(typed)
    return json_in(typed, field.name) if field.kind == "json" else typed


def _parameter(field: Field, own: Mapping[str, Parameter], *, is_flag: bool) -> inspect.Parameter:
    hint: Any = {"flag": bool, "whole": int}.get(field.kind, str)
    if field.choices:
        hint = Literal[field.choices]
    help = field.description or _HELP.get(field.name, "")
    settings = [Parameter(help=f"{help} As JSON.".lstrip() if field.kind == "json" else help)]
    default: object = inspect.Parameter.empty
    if not field.required:
        hint, default = hint | None, None
    if field.kind == "flag" and not (field.required or field.nullable):
        settings.append(Parameter(negative=""))
    if field.name in own:
        settings.append(own[field.name])
    kind = inspect.Parameter.KEYWORD_ONLY if is_flag else inspect.Parameter.POSITIONAL_ONLY
    return inspect.Parameter(
        field.name, kind, default=default, annotation=Annotated[hint, *settings]
    )
