"""Commands and records, from bytes and to bytes."""

from collections.abc import Iterable, Iterator

import msgspec
from msgspec import Struct

from contest.errors import BadInputError, BrokenLogError, NewerFormatError
from contest.events.commands import Command
from contest.events.events import FORMAT, ContestCreated, Event
from contest.events.limits import MAX_NAME
from contest.events.record import GENESIS, Body, Head, Record, chained, follows

_UNREADABLE = (msgspec.DecodeError, UnicodeDecodeError, RecursionError)

_encode = msgspec.json.Encoder().encode
_decode = msgspec.json.Decoder(Record).decode
_command_decoder: msgspec.json.Decoder[Command] = msgspec.json.Decoder(Command)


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
        record = _decode(line)
    except msgspec.ValidationError as error:
        raise _newer(f"seq {seq} holds something unknown ({error})") from None
    except _UNREADABLE:
        raise BrokenLogError(seq, "the record is not JSON") from None
    if seq == 1 and isinstance(record.event, ContestCreated) and record.event.format > FORMAT:
        raise _newer(f"it has format {record.event.format}, and this version reads up to {FORMAT}")
    return record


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
