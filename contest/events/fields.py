"""A command's own fields, as much of them as a flag or a form needs to know."""

from typing import Any, Literal

from msgspec import Struct, inspect

Kind = Literal["flag", "whole", "text", "numbers", "choice", "cell", "json"]

_NOT_ASKED = ("id", "device", "practice", "vouch", "made_ms")


class Field(Struct, frozen=True, omit_defaults=True):
    """`description` and `roles`, those of the desks that it may name, come from its `Meta`.
    A `nullable` flag has three values: yes, no and not given."""

    name: str
    kind: Kind
    required: bool = False
    nullable: bool = False
    description: str = ""
    roles: tuple[str, ...] = ()
    choices: tuple[Any, ...] = ()
    min_length: int | None = None
    max_length: int | None = None
    least: int | None = None
    most: int | None = None


def fields_of(command: type[Struct]) -> list[Field]:
    info = inspect.type_info(command)
    assert isinstance(info, inspect.StructType)
    return [_field(each) for each in info.fields if each.name not in _NOT_ASKED]


def _field(field: inspect.Field) -> Field:
    shape, meta = _unwrapped(field.type)
    nullable = isinstance(shape, inspect.UnionType) and shape.includes_none
    if isinstance(shape, inspect.UnionType):
        first, *others = (each for each in shape.types if not isinstance(each, inspect.NoneType))
        if not others:
            shape, inner = _unwrapped(first)
            meta = inner | meta
    choices = _choices(shape)
    return Field(
        field.name,
        "choice" if choices else _kind(shape),
        field.required,
        nullable,
        meta.get("description", ""),
        meta.get("roles", ()),
        choices,
        getattr(shape, "min_length", None),
        getattr(shape, "max_length", None),
        getattr(shape, "ge", None),
        getattr(shape, "le", None),
    )


def _unwrapped(shape: inspect.Type) -> tuple[inspect.Type, dict[str, Any]]:
    if isinstance(shape, inspect.Metadata):
        return shape.type, (shape.extra_json_schema or {}) | (shape.extra or {})
    return shape, {}


def _choices(shape: inspect.Type) -> tuple[Any, ...]:
    if isinstance(shape, inspect.EnumType):
        return tuple(each.value for each in shape.cls)
    return shape.values if isinstance(shape, inspect.LiteralType) else ()


def _kind(shape: inspect.Type) -> Kind:
    match shape:
        case inspect.BoolType():
            return "flag"
        case inspect.IntType():
            return "whole"
        case inspect.StrType():
            return "text"
        case inspect.VarTupleType(item_type=inspect.IntType()):
            return "numbers"
        case inspect.TupleType(item_types=(inspect.IntType(le=int()), inspect.IntType(le=int()))):
            return "cell"
    return "json"
