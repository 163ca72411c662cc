"""A record, and the hash chain over its stored bytes.

A record is one line of JSON that ends in `,"hash":"<64 hex digits>"}`. The hash is SHA-256 over
the previous record's hash, as hex digits, and every byte of the line before that ending.
"""

from binascii import hexlify
from hashlib import sha256
from typing import NamedTuple

from msgspec import Struct

from contest.events.commands import Command
from contest.events.events import Event

_ENDING = b',"hash":"%s"}'
_ENDING_LENGTH = len(_ENDING % (b"0" * 64))


class Head(NamedTuple):
    """Names a log up to a record."""

    seq: int
    hash: str


GENESIS = Head(0, "0" * 64)


class Body(Struct, frozen=True, forbid_unknown_fields=True, gc=False):
    seq: int
    time: int  # Milliseconds since 1970, by Redis's clock. It never falls.
    by: str
    command: Command | None  # None where nobody asked: the creation, and the time running out.
    event: Event


class Record(Body, frozen=True):
    hash: str


def chained(previous_hash: str, body: bytes) -> bytes:
    """The stored line: `body`, which lacks its closing brace, and then its hash."""
    return body + _ENDING % hexlify(sha256(previous_hash.encode() + body).digest())


def follows(previous_hash: str, line: bytes) -> bool:
    return line == chained(previous_hash, line[:-_ENDING_LENGTH])


def hash_of(line: bytes) -> str:
    """The hash that a stored line claims, without decoding it."""
    return str(line[-66:-2], errors="replace")


def sender_in(line: bytes) -> str:
    """The `by` of a line that was just sealed, without decoding it."""
    return line.split(b'"', 8)[7].decode()
