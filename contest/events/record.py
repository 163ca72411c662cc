"""A record's stored bytes, and the hash chain over them.

A record is one line of JSON that ends in `,"hash":"<64 hex digits>"}`. The hash is SHA-256 over
the previous record's hash, as hex digits, and every byte of the line before that ending.
"""

from collections.abc import Iterable, Iterator
from hashlib import sha256
from itertools import chain, islice
from operator import add, itemgetter
from typing import NamedTuple

import msgspec
from msgspec import Struct

from contest.errors import BrokenLogError, NewerFormatError
from contest.events.commands import Command
from contest.events.events import FORMAT, ContestCreated, Event

RUN = 256

_ENDING = ',"hash":"%s"}'
_ENDING_LENGTH = len(_ENDING % ("0" * 64))
_body_of = itemgetter(slice(None, -_ENDING_LENGTH))
_ending_of = itemgetter(slice(-_ENDING_LENGTH, None))
_hash_in = itemgetter(slice(-66, -2))
_hex = type(sha256()).hexdigest


class Head(NamedTuple):
    """Names a log up to a record."""

    seq: int
    hash: str


GENESIS = Head(0, "0" * 64)


class _Body(Struct, frozen=True, forbid_unknown_fields=True, gc=False):
    seq: int
    time: int  # Milliseconds since 1970, by Redis's clock. It never falls.
    by: str
    command: Command | None  # None where nobody asked: the creation, and the time running out.
    event: Event


class Record(_Body, frozen=True):
    hash: str


_encode = msgspec.json.Encoder().encode
_decode = msgspec.json.Decoder(Record).decode


def seal(
    after: Head, time: int, by: str, command: Command | None, event: Event
) -> tuple[bytes, Record]:
    """The bytes of the next record, and the record as every reader will see it."""
    body = _encode(_Body(after.seq + 1, time, by, command, event))[:-1]
    line = body + _ending(after.hash, body)
    # Encoding does not validate, and a record that cannot be read would end the log for good.
    return line, _decode(line)


def _ending(previous_hash: str, body: bytes) -> bytes:
    return (_ENDING % sha256(previous_hash.encode() + body).hexdigest()).encode()


def verified(lines: Iterable[bytes], after: Head = GENESIS) -> Iterator[Record]:
    """Decode the records that follow `after`, checking the chain. Never skips one."""
    return chain.from_iterable(_runs(iter(lines), after))


def _runs(lines: Iterator[bytes], after: Head) -> Iterator[Iterable[Record]]:
    while run := list(islice(lines, RUN)):
        yield _all_at_once(run, after) or _one_by_one(run, after)
        after = Head(after.seq + len(run), hash_of(run[-1]))


def _all_at_once(run: list[bytes], after: Head) -> list[Record] | None:
    """The checks of `_one_by_one`, looping in C. None leaves that to find and name the fault."""
    if after.seq == 0:  # The creation has checks of its own.
        return None
    previous_hashes = chain([after.hash.encode()], map(_hash_in, run))
    digests = map(sha256, map(add, previous_hashes, map(_body_of, run)))
    endings = map(_ENDING.__mod__, map(_hex, digests))
    if "".join(endings).encode() != b"".join(map(_ending_of, run)):
        return None
    try:
        records = list(map(_decode, run))
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        return None
    if [record.seq - after.seq for record in records] != list(range(1, len(run) + 1)):
        return None
    return None if ContestCreated in {type(record.event) for record in records} else records


def _one_by_one(lines: list[bytes], after: Head) -> Iterator[Record]:
    previous_hash = after.hash
    for seq, line in enumerate(lines, after.seq + 1):
        if _ending_of(line) != _ending(previous_hash, _body_of(line)):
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
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        raise BrokenLogError(seq, "the record is not JSON") from None
    if seq == 1 and isinstance(record.event, ContestCreated) and record.event.format > FORMAT:
        raise _newer(f"it has format {record.event.format}, and this version reads up to {FORMAT}")
    return record


def hash_of(line: bytes) -> str:
    """The hash that a stored line claims, without decoding it."""
    return str(_hash_in(line), errors="replace")


def _newer(cause: str) -> NewerFormatError:
    return NewerFormatError(f"The log is of a newer format: {cause}. Upgrade to read it.")


class _Numbered(Struct):
    seq: int


def _why_broken(line: bytes, seq: int) -> str:
    try:
        found = msgspec.json.decode(line, type=_Numbered).seq
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        return "the line is torn, or is not a record"
    if found != seq:
        return f"the record there says it is seq {found}, so one was dropped, moved or doubled"
    return "the record does not match its hash, so it was changed"
