"""Scripts: JSON Lines of timed commands, and playing them through the referee."""

import json
import re
from collections.abc import Iterable, Iterator
from decimal import Decimal
from itertools import count
from pathlib import Path
from typing import IO, Any, NamedTuple, NoReturn

import msgspec
from msgspec.structs import replace

from contest.errors import BadInputError, ForbiddenError, GameError
from contest.events.commands import Command
from contest.events.setup import CHIEF, Setup
from contest.files import limits
from contest.files.faults import PlacedError, Report, quoted
from contest.files.lines import spooled_lines
from contest.plugin.installed import game_named
from contest.projections.layout import Layout
from contest.referee.codec import Codec, codec_of
from contest.referee.offline import OfflineReferee

OK, FORBIDDEN, GAME_FAILED = "ok", "forbidden", "game_failed"
NO_SUCH_SEQ = 0

_CORRECTIONS = ("undo", "amend", "overrule", "mark_reviewed")
_FLOAT_NOISE_MS = Decimal("0.001")
_STAND_IN_ID = "line"


class ScriptStep(NamedTuple):
    line: int
    at_ms: int
    by: str
    command: Command
    of: str | None
    expect: tuple[str, ...]
    note: str


def read_script(path: Path, setup: Setup) -> Iterator[ScriptStep]:
    """The steps, one at a time. The whole script is checked before the first is given, and
    `BadInputError` then names every malformed line."""
    layout = Layout.of(setup)
    senders = {CHIEF, *layout.desks(), *layout.leads}
    codec = codec_of(game_named(setup.game))
    with spooled_lines(path, limits.MAX_SCRIPT_BYTES, limits.MAX_SCRIPT_LINES) as text:
        ids = _check(path, _numbered(text), senders, codec)
        for position, (number, line) in enumerate(_numbered(text), 1):
            yield _with_id(_step(number, _object(line), senders, ids, codec), position, ids)


def _numbered(text: IO[str]) -> Iterator[tuple[int, str]]:
    text.seek(0)
    return ((number, line[:-1]) for number, line in enumerate(text, 1) if line.strip())


def _check(
    path: Path, lines: Iterable[tuple[int, str]], senders: set[str], codec: Codec
) -> set[str]:
    """Returns the ids that the script gives."""
    report, ids, latest = Report(), set[str](), None
    for position, (number, line) in enumerate(lines):
        if position == 0 and re.match(r"\s*(\[|\{\s*$)", line):
            cause = "write one command on each line, with no [ ] around them"
            raise PlacedError(f"{path}, line {number}", cause)
        fields: dict[str, Any] = {}
        with report.at(f"{path}, line {number}"):
            fields = _object(line)
            before, latest = latest, _step(number, dict(fields), senders, ids, codec)
            if before and latest.at_ms < before.at_ms:
                raise BadInputError(f"`at` falls: line {before.line} is at {before.at_ms / 1000}")
        if isinstance(fields.get("id"), str):
            ids.add(fields["id"])
    report.raise_faults()
    return ids


def play_script(referee: OfflineReferee, steps: Iterable[ScriptStep]) -> Iterator[dict[str, Any]]:
    """The outcome of each step, as its JSON has it."""
    for step in steps:
        command = step.command
        if step.of is not None:
            command = replace(command, seq=referee.state.seq_of_id.get(step.of, NO_SUCH_SEQ))
        try:
            yield msgspec.to_builtins(referee.submit(step.by, command, step.at_ms))
        except (ForbiddenError, GameError) as error:
            referee.pass_time(step.at_ms)
            code = GAME_FAILED if isinstance(error, GameError) else FORBIDDEN
            yield {"ok": False, "seq": None, "code": code, "message": str(error)}


def _object(line: str) -> dict[str, Any]:
    if len(line) > limits.MAX_SCRIPT_LINE_LENGTH:
        raise BadInputError(
            f"longer than the limit of {limits.MAX_SCRIPT_LINE_LENGTH:,} characters"
        )
    try:
        fields = _decode(line.strip())
    except json.JSONDecodeError as error:
        cause = f"{error.msg.removesuffix(' at').lower()} at column {error.colno}"
        raise BadInputError(f"not JSON ({cause}). Write one command on each line") from None
    except RecursionError:
        raise BadInputError("it is nested too deeply") from None
    except (ValueError, ArithmeticError):
        raise BadInputError("a number is far too large") from None
    if not isinstance(fields, dict):
        raise BadInputError("not a JSON object. Write one command on each line")
    return fields


def _once_each(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for key, value in pairs:
        if key in fields:
            raise BadInputError(f"the field {quoted(key)} is there twice")
        fields[key] = value
    return fields


def _no_constant(name: str) -> NoReturn:
    raise BadInputError(f"{name} is not a number")


# Decimal keeps `at` exact: as a float, 1.001 s is 1000.9999999999999 ms.
_decode = json.JSONDecoder(
    parse_float=Decimal, parse_constant=_no_constant, object_pairs_hook=_once_each
).decode


def _step(
    line: int, fields: dict[str, Any], senders: set[str], earlier_ids: set[str], codec: Codec
) -> ScriptStep:
    at_ms = _milliseconds(fields.pop("at", None))
    expect = _expectation(fields.pop("expect", None))
    by, of, note = (_text(fields, name) for name in ("by", "of", "note"))
    if by is not None and by not in senders:
        raise BadInputError(
            f"`by` is {quoted(by)}, which is not the chief or a desk or lead of this contest"
        )
    if of is not None:
        if fields.get("type") not in _CORRECTIONS or "seq" in fields:
            raise BadInputError(f"`of` stands in place of `seq` in {', '.join(_CORRECTIONS)}")
        if of not in earlier_ids:
            raise BadInputError(f"`of` is {quoted(of)}, which is the `id` of no earlier line")
        fields["seq"] = NO_SUCH_SEQ
    if nameless := fields.get("id") is None:
        fields["id"] = _STAND_IN_ID
    try:
        command = codec.parse_command(json.dumps(fields, default=float).encode())
    except RecursionError:
        raise BadInputError("it is nested too deeply") from None
    command = replace(command, id="") if nameless else command
    return ScriptStep(line, at_ms, by or CHIEF, command, of, expect, note or "")


def _text(fields: dict[str, Any], name: str) -> str | None:
    value = fields.pop(name, None)
    if value is None or isinstance(value, str):
        return value
    raise BadInputError(f"`{name}` must be text in quotes")


def _milliseconds(at: object) -> int:
    most = limits.MAX_SCRIPT_SECONDS
    if isinstance(at, bool) or not isinstance(at, int | Decimal) or not 0 <= at <= most:
        raise BadInputError(f"`at` must be there, as a number of seconds from 0 to {most}")
    exact_ms = Decimal(at) * 1000
    # A program that adds floats writes 0.30000000000000004, and means 0.3.
    if abs(exact_ms - round(exact_ms)) > _FLOAT_NOISE_MS:
        raise BadInputError(f"`at` is {quoted(str(at))}, which is finer than a millisecond")
    return round(exact_ms)


def _expectation(expect: object) -> tuple[str, ...]:
    if expect is None:
        return ()
    codes: list[Any] = expect if isinstance(expect, list) else [expect]
    if not codes or not all(code and isinstance(code, str) for code in codes):
        raise BadInputError('`expect` must be "ok", a code, or a list of codes')
    return tuple(codes)


def _with_id(step: ScriptStep, position: int, taken: set[str]) -> ScriptStep:
    if step.command.id:
        return step
    names = (f"step-{position}-{n}" if n else f"step-{position}" for n in count())
    return step._replace(command=replace(step.command, id=next(n for n in names if n not in taken)))
