"""A ruling, and the plan that it makes: commands, tried one after another on a draft."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from contest.errors import BadInputError
from contest.events.commands import Command
from contest.events.events import Refused
from contest.events.limits import Id
from contest.events.record import Record
from contest.events.refusals import Code
from contest.events.setup import CHIEF
from contest.projections.state import State
from contest.referee.batch import Batch
from contest.referee.codec import codec_of
from contest.referee.handlers import handlers_of
from contest.rules.decide import decide

NoteKind = Literal[
    "holding",
    "solved",
    "gave_up",
    "lifts_withdrawal",
    "lifts_disqualification",
    "left_out",
    "give_up_mended",
    "solved_anyway",
    "overruled",
    "on_paper",
]


class RulingNote(Struct, frozen=True, omit_defaults=True):
    """What the chief should know before confirming. `row` is a tally's, counted from 1, and
    `code` the refusal that it would have got."""

    kind: str
    teams: list[int]
    row: int | None = None
    code: Code | None = None


class Ruling(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """What the chief means. Its sender chooses a random `id`, as for a command."""

    id: Id
    device: Id | None = None
    practice: bool = False

    def plan(self, plan: "RulingPlan") -> None:
        raise NotImplementedError


class RulingPlan:
    """`state` is a draft that follows each command as it is added, and is never committed.
    Each command gets an id from `id_prefix`, and the `device` and `practice` of the ruling."""

    def __init__(self, state: State, time: int, id_prefix: str, ruling: Ruling | Command) -> None:
        self._batch = Batch(state, time, is_preview=True)
        self._codec = codec_of(state.game)
        self._id_prefix = id_prefix
        self._ruling = ruling
        self.state = self._batch.draft
        self.commands: list[Command] = []
        self.records: list[Record] = []
        self.notes: list[RulingNote] = []

    def add(self, command: Command) -> bool:
        """Returns whether it would be accepted. One refusal stops the whole ruling."""
        return self.add_as_sent(self._next(command))

    def add_as_sent(self, command: Command) -> bool:
        outcome = self._batch.judge(CHIEF, command)
        if isinstance(outcome, int):
            raise BadInputError(f"The id {command.id!r} was already used, at seq {outcome}.")
        self.commands.append(command)
        self.records.append(self._codec.decode(self._batch.lines[-1], self.state.seq))
        return outcome.ok

    def refusal_of(self, command: Command) -> Refused | None:
        """Try a command without adding it."""
        handlers, command = handlers_of(self.state.game), self._next(command)
        event = decide(handlers, self.state, CHIEF, command, self._batch.time)
        return event if isinstance(event, Refused) else None

    def note(self, kind: NoteKind | StrEnum, teams: Iterable[int]) -> None:
        """Notes of one kind are joined. A game lists its own kinds in an enum."""
        earlier = [team for note in self.notes if note.kind == kind for team in note.teams]
        if numbers := sorted({*earlier, *teams}):
            self.notes = [note for note in self.notes if note.kind != kind]
            self.notes.append(RulingNote(kind, numbers))

    def _next(self, command: Command) -> Command:
        """Building a struct checks none of its limits, so it is parsed as if it had been sent."""
        id, ruling = f"{self._id_prefix}.{len(self.commands) + 1}", self._ruling
        practice = ruling.practice or command.practice
        command = replace(command, id=id, device=ruling.device, practice=practice)
        return self._codec.parse_command(msgspec.json.encode(command))
