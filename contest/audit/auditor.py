"""The audit: every record is held against what the one rule engine would have written."""

from collections.abc import Iterator
from enum import StrEnum

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from contest.audit.moments import Moment
from contest.audit.reader import LogReader, fold_in
from contest.audit.replay import Replay, replay_of
from contest.audit.validation import fault_of
from contest.errors import GameChangedError, GameError
from contest.events.commands import Command, type_of
from contest.events.events import Event, KeyReplaced, Refused
from contest.events.record import Record
from contest.events.setup import CHIEF
from contest.events.world import RoundPlayed
from contest.projections.state import State
from contest.referee.batch import Batch
from contest.referee.handlers import handlers_of, may_send
from contest.rules import rounds
from contest.rules.advice import without_advice
from contest.rules.clock import CLOCK
from contest.rules.decide import decide


class FindingKind(StrEnum):
    EVENT_DIFFERS = "event_differs"
    CANNOT_BE_FOLDED = "cannot_be_folded"
    END_MISSING = "end_missing"
    END_MISPLACED = "end_misplaced"
    TIME_FALLS = "time_falls"
    BAD_ID = "bad_id"
    BAD_SENDER = "bad_sender"


class Finding(Struct, frozen=True, omit_defaults=True):
    """Something about record `seq` that no honest referee would have written."""

    seq: int
    kind: FindingKind
    message: str
    recorded: Event | None = None
    expected: Event | None = None


class Audit(Replay, frozen=True):
    """A replay of what the log claims, with all that is wrong with it. `ok` if nothing is."""

    ok: bool
    judged: int
    findings: list[Finding]


def read_audit(reader: LogReader, moment: Moment | None = None) -> Audit:
    """The whole log is judged, whatever moment is shown."""
    auditor = _Auditor(reader)
    auditor.judge_to(moment)
    shown = msgspec.structs.asdict(replay_of(reader.state))
    auditor.judge_to(None)
    return Audit(**shown, ok=not auditor.findings, judged=auditor.judged, findings=auditor.findings)


class _Auditor:
    """Each record is judged on the history as recorded, so one forgery is one finding."""

    def __init__(self, reader: LogReader) -> None:
        self._reader = reader
        self._missed_end: int | None = None
        self.judged = 0
        self.findings: list[Finding] = []
        if (reader.first.by, reader.first.command) != (CHIEF, None):
            message = "The chief creates a contest, and with no command."
            self.findings.append(Finding(1, FindingKind.BAD_SENDER, message))

    def judge_to(self, moment: Moment | None) -> None:
        state = self._reader.state
        for record in self._reader.upcoming(moment):
            try:
                self.findings += self._judge(state, record)
            except GameError as error:
                raise GameChangedError(record.seq, f"fails in {error.cause}") from error
            if fault := fault_of(state, record):
                message = f"It is left out of the replay, as {fault}."
                self.findings.append(Finding(record.seq, FindingKind.CANNOT_BE_FOLDED, message))
                state.seq, state.hash = record.seq, record.hash
            else:
                fold_in(state, record)

    def _judge(self, state: State, record: Record) -> Iterator[Finding]:
        seq, command = record.seq, record.command
        if record.time < state.time:
            message = f"Its time is {state.time - record.time} ms before the record above it."
            yield Finding(seq, FindingKind.TIME_FALLS, message)
        due = rounds.due(state, record.time)
        if command is None:
            failure = record.event.failure if isinstance(record.event, RoundPlayed) else ""
            # The game may have been fixed since that round failed.
            if failure and due and isinstance(due[1], RoundPlayed):
                due = due[0], replace(due[1], digest="", failure=failure)
            if due != (record.time, record.event) or record.by != CLOCK:
                message = "It has no command, and is not what the clock brings at that instant."
                yield Finding(seq, FindingKind.END_MISPLACED, message, record.event, due and due[1])
            return
        if due:
            if due[0] != self._missed_end:
                self._missed_end = due[0]
                message = "A round or the end was due, but no record before it says so."
                yield Finding(seq, FindingKind.END_MISSING, message, expected=due[1])
            state = Batch(state, record.time).draft
        yield from _of_its_sending(state, record, command)
        if record.by in state.key_generations:
            self.judged += 1
            expected = decide(handlers_of(state.game), state, record.by, command, record.time)
            recorded = without_advice(record.event)
            if recorded not in (expected, _as_first_released(state, expected)):
                message = _difference(recorded, expected)
                yield Finding(seq, FindingKind.EVENT_DIFFERS, message, record.event, expected)


def _as_first_released(state: State, event: Event) -> Event:
    """The first release wrote fewer fields, and numbered a replaced key by adding one."""
    if state.format > 1:
        return event
    if isinstance(event, KeyReplaced):
        return replace(event, generation=state.key_generations[event.desk] + 1)
    return (
        replace(event, late_ms=None) if isinstance(event, Refused) else replace(event, warnings=())
    )


def _of_its_sending(state: State, record: Record, command: Command) -> Iterator[Finding]:
    seq, by = record.seq, record.by
    if not command.id:
        yield Finding(seq, FindingKind.BAD_ID, "Its command has no id.")
    elif first := state.seq_of_id.get(command.id):
        yield Finding(seq, FindingKind.BAD_ID, f"Its command has the same id as seq {first}.")
    if by not in state.key_generations:
        yield Finding(seq, FindingKind.BAD_SENDER, f"The contest has no sender {by[:64]!r}.")
    elif not may_send(state.game, by, command):
        yield Finding(seq, FindingKind.BAD_SENDER, f"{by} may not send {type_of(command)}.")


def _difference(recorded: Event, expected: Event) -> str:
    if _name(recorded) != _name(expected):
        return f"The log has {_name(recorded)}, but the rules give {_name(expected)}."
    fields = (
        f"{name} {_json(getattr(recorded, name))} in place of {_json(getattr(expected, name))}"
        for name in recorded.__struct_fields__
        if getattr(recorded, name) != getattr(expected, name)
    )
    return f"The log's {_name(recorded)} has {', '.join(fields)}."


def _name(event: Event) -> str:
    return f"the refusal {event.code}" if isinstance(event, Refused) else type_of(event)


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()[:300]
