"""Writes reference.md from the code: `make reference`."""

import inspect
from pathlib import Path

import msgspec

from contest.events.commands import Command, type_of
from contest.web.endpoint import PREFIX, Endpoint
from contest.web.routes import all_endpoints
from contest.words import Words
from tests.support.games import CODES, HANDLERS
from tests.support.surface import command_line

PAGE = Path(__file__).with_suffix(".md")

TEXT = """# Reference

`make reference` writes this page from the code. All of it is public, and stays in later versions.

## Command line

`contest COMMAND --help` explains each flag. `--json` prints one JSON value and nothing else. The
exit status is 0 when done, 1 when a log or an expectation was found faulty, and 2 for bad input.

{command_line}

## Commands

Each also has `type` and an `id`, and may have `device` and `practice`. The chief may send them all.
`vouch` lists any of the [vouches](rules.md#missing-and-late-entries). `rotation` is 0, 90, 180
or 270, clockwise. `row` and `column` place the top-left corner of the turned piece's bounding box;
the sheet begins at 1, 1.

{commands}

## Refusals

{refusals}

## Routes

Under `{prefix}`. "Who" is the widest circle: some routes narrow it, as their
descriptions say. Those marked SSE stream when asked for `text/event-stream`. `/openapi.json` has
the shapes.

{routes}

At the root, with no key:

{root_routes}
"""


def table(header, rows):
    return "\n".join(f"| {' | '.join(row)} |" for row in [header, ["---"] * len(header), *rows])


def codes(names):
    return " ".join(f"`{name}`" for name in names)


def summary(function):
    return " ".join(inspect.getdoc(function).partition("\n\n")[0].split())


def _usage(words, function, arguments):
    places = [each for each in arguments if each.index is not None]
    names = (each.name.lstrip("-").upper() for each in places)
    shown = (n if each.required else f"[{n}]" for n, each in zip(names, places, strict=True))
    flags = (each.name for each in arguments if each.index is None)
    return (
        codes([" ".join([words.removeprefix("contest "), *shown])]),
        summary(function),
        codes(flags),
    )


def _command(command, rule):
    common = Command.__struct_fields__
    fields = [field for field in msgspec.structs.fields(command) if field.name not in common]
    needed, optional = (codes(f.name for f in fields if f.required is r) for r in (True, False))
    return codes([type_of(command)]), needed, optional, ", ".join(rule.roles)


def _route(endpoint):
    query = msgspec.structs.fields(endpoint.query) if endpoint.query else ()
    route = codes([f"{endpoint.method} {endpoint.path}"]) + " SSE" * endpoint.streams
    return route, endpoint.who.value, codes(f.encode_name for f in query), summary(endpoint.handler)


def reference():
    endpoints = sorted(all_endpoints(), key=lambda each: each.path)
    own = [each for each in endpoints if isinstance(each, Endpoint)]
    root = [(codes([each.path]), summary(each.handler)) for each in endpoints if each not in own]
    return TEXT.format(
        prefix=PREFIX,
        command_line=table(("Command", "Does", "Flags"), [_usage(*c) for c in command_line()]),
        commands=table(
            ("`type`", "Needs", "May have", "Desks"), [_command(*each) for each in HANDLERS.items()]
        ),
        refusals=table(
            ("`code`", "`message`"),
            [(codes([c]), Words("en", g.name).say(f"refusal.{c}")) for c, g in CODES.items()],
        ),
        routes=table(("Route", "Who", "Query", "Gives"), map(_route, own)),
        root_routes=table(("GET", "Gives"), root),
    )


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8")
