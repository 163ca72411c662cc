"""The `[world]` section of a contest file, read by the struct of the game's settings."""

import re
import tomllib
from collections.abc import Callable
from typing import Any, get_args

import msgspec
from msgspec import Struct

from contest.errors import BadInputError, GameMissingError
from contest.events.setup import Setup
from contest.files.durations import parse_duration
from contest.files.faults import shortened, suggestion
from contest.files.settings import Settings, fields_of
from contest.plugin.game import Game
from contest.plugin.world import WorldGame
from contest.projections.consistency import world_faults
from contest.words.speaking import say

Keys = tuple[str | int, ...]
"""Where a value is below `[world]`, such as `("monsters", 2, "route")`. Items count from 1."""
OnFault = Callable[[Keys, str], Any]
"""It returns None, which then stands for the faulty value."""


def read_world(settings: Settings, game: Game) -> dict[str, Any]:
    """The set-up's field for it, if the game has a world."""
    if not isinstance(game, WorldGame):
        if settings.value("world") is not None:
            cause = say("fault.not_in_game", game=game.name)
            settings.report.warn(settings.place("world"), cause)
        return {}

    def fault(keys: Keys, cause: str) -> None:
        inner = "".join(f", {_named(key)}" for key in keys[1:])
        settings.report.fault(settings.place("world", *map(str, keys[:1])) + inner, cause)

    return {"world": _struct(settings.table("world"), game.settings, (), fault)}


def check_world(settings: Settings, game: Game, setup: Setup) -> None:
    """Report what the game itself says of its settings, and the limits that they pass."""
    for key, cause in world_faults(game, setup):
        settings.report.fault(settings.place(*key.split(".", 1)), cause)


def sample_world(game: Game) -> dict[str, Any]:
    """As `read_world`, from the game's own sample."""
    if not isinstance(game, WorldGame):
        return {}

    def fault(keys: Keys, cause: str) -> None:
        place = ", ".join(map(_named, keys))
        raise GameMissingError(game.name, f"its `sample` is faulty ({place}: {cause})")

    try:
        return {"world": _struct(tomllib.loads(game.sample), game.settings, (), fault)}
    except tomllib.TOMLDecodeError as error:
        raise GameMissingError(game.name, f"its `sample` is not TOML ({error})") from None


def _named(key: str | int) -> str:
    return say("fault.item", n=key) if isinstance(key, int) else shortened(key)


def _struct(table: object, kind: type[Struct], keys: Keys, fault: OnFault) -> Any:
    """None after a fault."""
    fields, values = fields_of(kind), {}
    if not isinstance(table, dict):
        return fault(keys, say("fault.as_a_table", example=f"{{ {next(iter(fields))} = … }}"))
    for key in table.keys() - fields:
        fault((*keys, key), say("fault.no_key", cure=suggestion(key, fields)))
    for key, field in fields.items():
        if key in table:
            values[field.name] = _value(table[key], field, (*keys, key), fault)
        elif field.required:
            values[field.name] = fault((*keys, key), say("fault.missing"))
    if None in values.values():
        return None
    try:
        return kind(**values)
    except (ValueError, TypeError) as error:  # From the struct's own `__post_init__`.
        return fault(keys, str(error))


def _value(value: object, field: msgspec.structs.FieldInfo, keys: Keys, fault: OnFault) -> object:
    """None after a fault. TOML has no null."""
    is_duration, inner = field.name.endswith("_ms"), _struct_in(field.type)
    if inner and inner is field.type:
        return _struct(value, inner, keys, fault)
    if inner and isinstance(value, list):
        value = [_struct(item, inner, (*keys, n), fault) for n, item in enumerate(value, 1)]
        if None in value:
            return None
    try:
        if is_duration and not isinstance(value, str):
            raise BadInputError(say("fault.as_a_duration", example="20s"))
        value = parse_duration(str(value)) if is_duration else value
        return msgspec.convert(value, field.type)
    except BadInputError as error:
        return fault(keys, str(error))
    except msgspec.ValidationError as error:
        cause, _, path = str(error).partition(" - at `$")
        places = (int(n) + 1 for n in re.findall(r"\[(\d+)\]", path))
        return fault((*keys, *places), _plain(cause) + " ms" * is_duration)


def _struct_in(hint: Any) -> type[Struct] | None:
    if isinstance(hint, type) and issubclass(hint, Struct):
        return hint
    return next(filter(None, map(_struct_in, get_args(hint))), None)


def _plain(cause: str) -> str:
    """One of msgspec's complaints, in the words of the other faults."""
    for theirs, ours in _WORDS.items():
        cause = cause.replace(theirs, say(ours))
    return cause


_WORDS = {
    "Expected": "fault.type_expected",
    "Invalid enum value": "fault.type_invalid",
    ", got": "fault.type_got",
    "`int`": "fault.type_int",
    "`float`": "fault.type_float",
    "`str`": "fault.type_str",
    "`bool`": "fault.type_bool",
    "`array`": "fault.type_array",
    "`object`": "fault.type_object",
}
