"""What a move's struct asks for. The drawer's controls and the simulated teams follow from it."""

from typing import get_args, get_type_hints

from msgspec import Struct
from msgspec.structs import replace

from contest.events.commands import type_of
from contest.events.fields import Field, fields_of
from contest.events.world import Move


class MoveForm(Struct, frozen=True):
    """Each field is a `choice`, a `flag`, a `whole` number within bounds, or a `cell`."""

    type: str
    fields: tuple[Field, ...]


def form_of(move: type[Move]) -> MoveForm:
    """Raises `TypeError`, in an author's terms, for a move that no control could enter."""
    if not (issubclass(move, Move) and isinstance(move.__struct_config__.tag, str)):
        raise TypeError(f'write the move as `class {move.__name__}(Move, tag="its_name")`')
    fields = {field.name: field for field in fields_of(move) if _can_be_entered(field)}
    for name in move.__struct_fields__:
        if name not in fields:
            raise TypeError(
                f"the field {move.__name__}.{name} must be a `Literal[...]`, a `bool`, a `Cell`, or"
                " a number with both bounds, such as `Annotated[int, Meta(ge=1, le=100)]`. It"
                " cannot be named id, device, practice or vouch"
            )
        if fields[name].choices:  # msgspec sorts them, and the author's order is the better one.
            written = get_args(get_type_hints(move)[name])
            fields[name] = replace(fields[name], choices=written or fields[name].choices)
    return MoveForm(type_of(move), tuple(fields.values()))


def _can_be_entered(field: Field) -> bool:
    is_bounded = field.kind == "whole" and field.least is not None and field.most is not None
    return not field.nullable and (is_bounded or field.kind in ("choice", "flag", "cell"))
