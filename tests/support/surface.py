"""All that outside programs may rely on, read from the code.

`python -m tests.support.surface` adds what is new to the pinned list, and takes nothing out.
"""

import inspect
import typing
from pathlib import Path

import msgspec

import contest
from contest.cli import build_app
from contest.events.commands import type_of
from contest.events.events import Vouch
from contest.plugin.game import Game
from contest.web.openapi import describe
from contest.web.routes import all_endpoints
from tests.support.games import CODES, HANDLERS

PINNED = Path(__file__).parents[1] / "compatibility/surface.txt"
REQUIRED = " (required)"


_INTERNAL = {*dir(Game), "forms"} - {"name", "moves"}
"""What a `WorldGame` inherits from the protocol is no part of an author's interface."""


def command_line(app=None, words="contest"):
    """Each command's words, function and arguments."""
    app = app or build_app()
    if app.default_command:
        arguments = app.assemble_argument_collection(parse_docstring=True)
        yield words, app.default_command, [each for each in arguments if each.show]
    else:
        for name in (name for name in app if not name.startswith("-")):
            yield from command_line(app[name], f"{words} {name}")


def surface():
    """For each function, class, command and route: the names that it takes or gives."""
    return dict(sorted([*_python(), *_flags(), *_commands(), *_routes()]))


def pinned():
    lines = (line.partition(": ") for line in PINNED.read_text(encoding="utf-8").splitlines())
    return {name: set(filter(None, parts.split(", "))) for name, _, parts in lines}


def _marked(name, is_required):
    return {name, name + REQUIRED} if is_required else {name}


def _python():
    for name in contest.__all__:
        thing = getattr(contest, name)
        if typing.get_origin(thing):
            yield f"contest.{name}", set()
            continue
        if not inspect.isclass(thing):
            yield f"contest.{name}()", _parameters(thing)
            continue
        members = {each for each in dir(thing) if each[0] != "_"} - set(dir(Exception)) - _INTERNAL
        bases = {
            f"is {base.__name__}" for base in thing.__mro__ if base.__name__ in contest.__all__
        }
        yield f"contest.{name}", members | bases
        if thing is contest.Client:
            for method in ("__init__", *members):
                yield f"contest.{name}.{method}()", _parameters(getattr(thing, method))


def _parameters(function):
    found = set()
    for place, each in enumerate(inspect.signature(function).parameters.values()):
        is_required = each.default is each.empty and each.kind is not each.VAR_KEYWORD
        found |= _marked(each.name, is_required)
        if each.kind in (each.POSITIONAL_ONLY, each.POSITIONAL_OR_KEYWORD):
            found.add(f"{each.name} at {place}")
    return found


def _flags():
    for words, _, arguments in command_line():
        found = set()
        for each in arguments:
            flags = [name for name in each.names if name.startswith("-")]
            first = flags[0] if each.index is None else f"argument {each.index}"
            found |= {*flags, *_marked(first, each.required)}
        yield words, found


def _commands():
    yield "refusals", set(map(str, CODES))
    yield "vouches", set(map(str, Vouch))
    for command in HANDLERS:
        fields = (_marked(field.name, field.required) for field in msgspec.structs.fields(command))
        yield f"command {type_of(command)}", set().union(*fields)


def _routes():
    description = describe(all_endpoints())
    schemas = description["components"]["schemas"]

    def fields(schema, within, above=()):
        """Every field's path, however deep. Commands and events are pinned apart."""
        if name := schema.get("$ref", "").rpartition("/")[2]:
            schema, above = schemas[name], (*above, name)
        if "discriminator" in schema or above.count(name) > 1:  # A formula holds formulas.
            return
        for inner in (*schema.get("anyOf", ()), schema.get("items")):
            yield from fields(inner, within, above) if inner else ()
        for field, inner in schema.get("properties", {}).items():
            yield f"{within}.{field}"
            yield from fields(inner, f"{within}.{field}", above)

    for path, methods in description["paths"].items():
        for method, operation in methods.items():
            queries = (each for each in operation["parameters"] if each["in"] == "query")
            found = set().union(*(_marked(f"?{q['name']}", q["required"]) for q in queries))
            parts = {"takes": operation.get("requestBody"), "gives": operation["responses"]["200"]}
            for within, part in parts.items():
                if json := part and part["content"].get("application/json"):
                    found |= set(fields(json.get("schema", {}), within))
            yield f"{method.upper()} {path}", found


if __name__ == "__main__":
    before, now = pinned() if PINNED.exists() else {}, surface()
    merged = {name: before.get(name, set()) | now.get(name, set()) for name in before | now}
    lines = (f"{name}: {', '.join(sorted(merged[name]))}\n" for name in sorted(merged))
    PINNED.write_text("".join(lines), encoding="utf-8")
