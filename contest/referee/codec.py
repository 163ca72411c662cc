"""Commands and records, from bytes and to bytes."""

from collections.abc import Iterable, Iterator
from functools import reduce
from operator import or_
from typing import Any

import msgspec
from msgspec import Struct

from contest.errors import BadInputError, BrokenLogError, NewerFormatError
from contest.events.commands import Command, EntryCommand
from contest.events.events import FORMAT, ContestCreated, EntryEvent, Event, Refused
from contest.events.limits import MAX_NAME
from contest.events.record import GENESIS, Body, Head, Record, chained, follows
from contest.events.setup import Setup
from contest.games.table import DEFAULT_GAME, GAMES, HANDLERS, AnyCode

COMMANDS = tuple(HANDLERS)
EVENTS = (ContestCreated, Refused, *dict.fromkeys(rule.event for rule in HANDLERS.values()))

UNIONS: dict[type, Any] = {}
"""For each base class, the union of the types that a log may hold in its place."""


def _union(base: type, kinds: Iterable[Any]) -> Any:
    """A generic type, such as `Amend`, gets the union of what it may hold."""
    kinds = [kind for kind in kinds if issubclass(kind, base)]
    held = [tuple(UNIONS[p.__bound__] for p in getattr(k, "__parameters__", ())) for k in kinds]
    UNIONS[base] = reduce(or_, (k[h] if h else k for k, h in zip(kinds, held, strict=True)))
    return UNIONS[base]


def _record_decoder(event: Any) -> msgspec.json.Decoder[Record]:
    fields = [("command", AnyCommand | None), ("event", event)]
    return msgspec.json.Decoder(msgspec.defstruct("Record", fields, bases=(Record,)))


_union(Setup, [game.setup_type for game in GAMES.values()])
_union(EntryCommand, COMMANDS)
_union(EntryEvent, EVENTS)
AnyCommand = _union(Command, COMMANDS)
AnyEvent = _union(Event, EVENTS)

_UNREADABLE = (msgspec.DecodeError, UnicodeDecodeError, RecursionError)
_CODES = frozenset(AnyCode)

_encode = msgspec.json.Encoder().encode
_decode = _record_decoder(AnyEvent).decode
_command_decoder: msgspec.json.Decoder[Command] = msgspec.json.Decoder(AnyCommand)


def parse_command(body: bytes) -> Command:
    """The one way in for a command from outside. Raises `BadInputError`."""
    try:
        command = _command_decoder.decode(body)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise BadInputError(f"Malformed command: {str(error)[:MAX_NAME]}") from None
    except RecursionError:
        raise BadInputError("Malformed command: it is nested too deeply") from None
    if not command.id:
        raise BadInputError("Malformed command: Object missing required field `id`")
    return command


def seal(
    after: Head, time: int, by: str, command: Command | None, event: Event
) -> tuple[bytes, Record]:
    """The bytes of the next record, and the record as every reader will see it."""
    line = chained(after.hash, _encode(Body(after.seq + 1, time, by, command, event))[:-1])
    # Encoding does not validate, and a record that cannot be read would end the log for good.
    return line, _decode(line)


def verified(lines: Iterable[bytes], after: Head = GENESIS) -> Iterator[Record]:
    """Decode the records that follow `after`, checking the chain. Never skips one."""
    previous_hash = after.hash
    for seq, line in enumerate(lines, after.seq + 1):
        if not follows(previous_hash, line):
            raise BrokenLogError(seq, _why_broken(line, seq))
        record = decode_record(line, seq)
        if record.seq != seq:
            raise BrokenLogError(seq, f"the record there says it is seq {record.seq}")
        if (seq == 1) != (type(record.event) is ContestCreated):
            raise BrokenLogError(seq, "the first record, and no other, must create the contest")
        previous_hash = record.hash
        yield record


def decode_record(line: bytes, seq: int) -> Record:
    """Decode the record at `seq`, whose place in the chain is already known to be good."""
    try:
        record = _decode_first(line) if seq == 1 else _decode(line)
    except msgspec.ValidationError as error:
        raise _newer(f"seq {seq} holds something unknown ({error})") from None
    except _UNREADABLE:
        raise BrokenLogError(seq, "the record is not JSON") from None
    if type(record.event) is Refused and record.event.code not in _CODES:
        raise _newer(f"seq {seq} holds an unknown refusal")
    return record


class _Format(Struct):
    format: int = FORMAT


class _First(Struct):
    event: _Format


def _decode_first(line: bytes) -> Record:
    format = msgspec.json.decode(line, type=_First).event.format
    if format > FORMAT:
        raise _newer(f"it has format {format}, and this version reads up to {FORMAT}")
    if format > 1:
        return _decode(line)
    created: Any = ContestCreated  # Format 1 does not name its game.
    return _record_decoder(created[GAMES[DEFAULT_GAME].setup_type]).decode(line)


def _newer(cause: str) -> NewerFormatError:
    return NewerFormatError(f"The log is of a newer format: {cause}. Upgrade to read it.")


class _Numbered(Struct):
    seq: int


def _why_broken(line: bytes, seq: int) -> str:
    try:
        found = msgspec.json.decode(line, type=_Numbered).seq
    except _UNREADABLE:
        return "the line is torn, or is not a record"
    if found != seq:
        return f"the record there says it is seq {found}, so one was dropped, moved or doubled"
    return "the record does not match its hash, so it was changed"
