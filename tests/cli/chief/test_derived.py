from typing import Annotated, Literal

import pytest
from cyclopts import App
from msgspec import Meta, Struct

from contest.cli.chief.derived import add_parameters, subcommand, values_of
from contest.errors import BadInputError
from contest.events.commands import Command, Numbers
from contest.events.fields import fields_of
from contest.events.limits import Reason
from tests.support.surface import command_line


class Step(Struct):
    way: Literal["N", "S"]


class Flood(Command, tag="flood", frozen=True, kw_only=True):
    """Flood some teams."""

    teams: Numbers
    reason: Reason
    depth: Annotated[int, Meta(description="In metres.")] = 1
    step: Step | None = None
    json: bool = False


def parsed(*words):
    def function(**typed):
        return values_of(fields_of(Flood), typed)

    add_parameters(function, flags=fields_of(Flood))
    app = App(default_command=function, result_action="return_value")
    return app(["--reason", "rain", *words], exit_on_error=False)


def test_a_struct_gives_a_subcommand_its_name_arguments_flags_and_help():
    app = App()
    app.command(subcommand(Flood))
    [(words, function, arguments)] = command_line(app)
    helps = {each.name: each.parameter.help for each in arguments}
    assert (words, function.__doc__) == ("contest flood", "Flood some teams.")
    assert " ".join(helps) == "ID TEAMS --reason --depth --step --yes --preview --json"
    assert helps["--depth"] == "In metres."


def test_numbers_are_typed_as_ranges_and_a_struct_as_json():
    values = parsed("--teams", "1-3", "--step", '{"way": "N"}')
    assert values == {"teams": (1, 2, 3), "reason": "rain", "step": {"way": "N"}}


def test_text_that_is_not_json_is_refused_by_its_fields_name():
    with pytest.raises(BadInputError, match="Malformed step"):
        parsed("--teams", "1", "--step", "north")
