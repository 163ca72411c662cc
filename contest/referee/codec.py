"""Commands and records, from bytes and to bytes."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, reduce
from itertools import islice
from operator import or_
from typing import TYPE_CHECKING, Any

import msgspec
from msgspec import Struct

from contest.errors import (
    BadInputError,
    BrokenLogError,
    ContestError,
    GameMissingError,
    NewerFormatError,
)
from contest.events.commands import Command, EntryCommand, type_of
from contest.events.events import FORMAT, ContestCreated, EntryEvent, Event, Refused
from contest.events.limits import MAX_NAME
from contest.events.record import GENESIS, Body, Head, Record, chained, follows
from contest.events.refusals import Code
from contest.events.setup import Setup
from contest.events.world import Move, RoundPlayed
from contest.plugin.game import Game
from contest.plugin.installed import DEFAULT_GAME, RELEASED_TOGETHER, game_named
from contest.referee.handlers import handlers_of

if TYPE_CHECKING:
    from contest.projections.state import State

_UNREADABLE = (msgspec.DecodeError, UnicodeDecodeError, RecursionError)
_RUN = 500
"""Records are decoded in runs, which is a tenth faster than taking turns with the fold."""
_encode = msgspec.json.Encoder().encode


class Unions(dict[type, Any]):
    """For each base class, the union of the types that may stand in its place."""

    def __init__(self, kinds: Sequence[type]) -> None:
        for base in (Setup, Move, EntryCommand, EntryEvent, Command, Event):  # Inner ones first.
            if own := [kind for kind in kinds if issubclass(kind, base)]:
                self[base] = self.of(own)

    def of(self, kinds: Iterable[Any]) -> Any:
        """A generic type, such as `Amend`, gets the union of what it may hold."""

        def closed(kind: Any) -> Any:
            held = tuple(self[p.__bound__] for p in getattr(kind, "__parameters__", ()))
            return kind[held] if held else kind

        return reduce(or_, map(closed, kinds))


class Codec:
    """The types that one game's log may hold. Two games never share one, so their names cannot
    collide."""

    def __init__(self, game: Game) -> None:
        handlers = handlers_of(game).values()
        games = dict.fromkeys((game, *map(game_named, RELEASED_TOGETHER)))
        self.commands = tuple(each.command for each in handlers)
        events: list[type[Event]] = [ContestCreated, Refused, *(each.event for each in handlers)]
        events += [RoundPlayed] if game.moves else []
        self.events = tuple(dict.fromkeys(events))
        self._writer = f", or of another version of {game.name}" if game.moves else ""
        self.codes = frozenset((*Code, *game.refusals))
        setups = (each.setup_type for each in games)
        self.unions = Unions([*setups, *game.moves, *self.commands, *self.events])
        self._decode = self._record_decoder(self.unions[Event])
        self._decode_command = msgspec.json.Decoder(self.unions[Command]).decode
        created: Any = ContestCreated  # Format 1 does not name its game, so this is no union.
        self._decode_first = self._record_decoder(created[game.setup_type])

    def _record_decoder(self, event: Any) -> Callable[[bytes], Record]:
        fields = [("command", self.unions[Command] | None), ("event", event)]
        record: Any = msgspec.defstruct("Record", fields, bases=(Record,))
        return msgspec.json.Decoder(record).decode

    def parse_command(self, body: bytes) -> Command:
        """The one way in for a command from outside. Raises `BadInputError`."""
        try:
            command: Command = self._decode_command(body)
        except (msgspec.DecodeError, UnicodeDecodeError) as error:
            raise BadInputError(f"Malformed command: {str(error)[:MAX_NAME]}") from None
        except RecursionError:
            raise BadInputError("Malformed command: it is nested too deeply") from None
        if not command.id:
            raise BadInputError("Malformed command: Object missing required field `id`")
        return command

    def seal(
        self, after: "Head | State", time: int, by: str, command: Command | None, event: Event
    ) -> tuple[bytes, Record]:
        """The bytes of the next record, and the record as every reader will see it."""
        line = chained(after.hash, _encode(Body(after.seq + 1, time, by, command, event))[:-1])
        # Encoding does not validate, and a record that cannot be read would end the log for good.
        return line, self._decode(line)

    def decode(self, line: bytes, seq: int) -> Record:
        """Decode the record at `seq`, whose place in the chain is already known to be good."""
        try:
            record = self._decode(line) if seq > 1 else self._decode_first(line)
        except _UNREADABLE as error:
            raise _undecodable(error, seq, self._writer) from None
        if type(record.event) is Refused and record.event.code not in self.codes:
            raise _newer(f"seq {seq} holds an unknown refusal", self._writer)
        return record


codec_of = cache(Codec)


def verified(
    lines: Iterable[bytes], after: Head = GENESIS, game: Game | None = None
) -> Iterator[Record]:
    """Decode the records that follow `after`, checking the chain. Never skips one.

    A log's first line names its `game`. Lines from further on need to be told it.
    """
    records = _verified(lines, after, game)
    while True:
        run: list[Record] = []
        try:
            run.extend(islice(records, _RUN))
        except ContestError:
            yield from run
            raise
        if not run:
            return
        yield from run


def _verified(lines: Iterable[bytes], after: Head, game: Game | None) -> Iterator[Record]:
    previous_hash, codec = after.hash, game and codec_of(game)
    for seq, line in enumerate(lines, after.seq + 1):
        if not follows(previous_hash, line):
            raise BrokenLogError(seq, _why_broken(line, seq))
        if seq == 1:
            codec = codec_of(game_of(line))
        assert codec
        record = codec.decode(line, seq)
        if record.seq != seq:
            raise BrokenLogError(seq, f"the record there says it is seq {record.seq}")
        if seq > 1 and type(record.event) is ContestCreated:
            raise BrokenLogError(seq, _ONE_CREATION)
        previous_hash = record.hash
        yield record


def last_record(lines: Sequence[bytes]) -> Record:
    """Of a log whose chain is known to be good."""
    return codec_of(game_of(lines[0])).decode(lines[-1], len(lines))


_ONE_CREATION = "the first record, and no other, must create the contest"


class _NamedGame(Struct):
    game: str = DEFAULT_GAME


class _Creation(Struct):
    type: str
    format: int = FORMAT
    package: str = ""
    setup: _NamedGame = msgspec.field(default_factory=_NamedGame)


class _First(Struct):
    event: _Creation


def game_of(first_line: bytes) -> Game:
    """The game of the log that begins so. Raises `GameMissingError`."""
    try:
        created = msgspec.json.decode(first_line, type=_First).event
    except _UNREADABLE as error:
        raise _undecodable(error, 1) from None
    if created.format > FORMAT:
        raise _newer(f"it has format {created.format}, and this version reads up to {FORMAT}")
    if created.type != type_of(ContestCreated):
        raise BrokenLogError(1, _ONE_CREATION)
    name = created.setup.game[:MAX_NAME]
    try:
        return game_named(name)
    except GameMissingError as error:
        raise GameMissingError(name, error.cause, created.package[:MAX_NAME]) from None


def _undecodable(error: Exception, seq: int, writer: str = "") -> ContestError:
    if isinstance(error, msgspec.ValidationError):
        return _newer(f"seq {seq} holds something unknown ({error})", writer)
    return BrokenLogError(seq, "the record is not JSON")


def _newer(cause: str, writer: str = "") -> NewerFormatError:
    return NewerFormatError(f"The log is of a newer format{writer}: {cause}. Upgrade to read it.")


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
