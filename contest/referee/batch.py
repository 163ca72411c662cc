"""Commands judged one after another on a draft, to be appended together or not at all."""

from msgspec.structs import replace

from contest.errors import ForbiddenError
from contest.events.commands import Command, type_of
from contest.events.events import FORMAT, ContestCreated, Event
from contest.events.record import GENESIS, Record
from contest.events.setup import CHIEF, Setup
from contest.projections.fold import apply
from contest.projections.standings import changes_between, standings_of
from contest.projections.state import State
from contest.referee.codec import seal
from contest.referee.outcome import ID_REUSED, Outcome, outcome_of
from contest.rules.clock import CLOCK, time_ran_out
from contest.rules.decide import decide, may_send


class Batch:
    def __init__(self, state: State, time: int) -> None:
        self.draft = state.draft()
        self.time = max(time, state.time)
        self.lines: list[bytes] = []
        if ended := time_ran_out(state, self.time):
            instant, event = ended
            self._record(instant, CLOCK, None, event)

    def judge(self, by: str, command: Command) -> Outcome | int:
        """The command's outcome; or, for an `id` seen before, the `seq` of its record."""
        if command.id in self.draft.seq_of_id:
            return self.draft.seq_of_id[command.id]
        record = self._record(self.time, by, command, decide(self.draft, by, command, self.time))
        return outcome_of(record.seq, record.event)

    def _record(self, time: int, by: str, command: Command | None, event: Event) -> Record:
        line, record = seal(self.draft.head, time, by, command, event)
        apply(self.draft, record)
        self.lines.append(line)
        return record


def first_record(setup: Setup, time: int) -> tuple[bytes, Record]:
    return seal(GENESIS, time, CHIEF, None, ContestCreated(format=FORMAT, setup=setup))


def check_role(by: str, command: Command) -> None:
    if not may_send(by, command):
        raise ForbiddenError(f"{by} may not send {type_of(command)}.")


def repeated(first: Record, by: str, command: Command) -> Outcome:
    """The outcome of a command whose `id` is that of the record `first`."""
    same = first.by == by and first.command == command
    return outcome_of(first.seq, first.event) if same else ID_REUSED


def preview(state: State, time: int, by: str, command: Command) -> Outcome | int:
    """As `Batch.judge`, on a draft that is dropped. The chief also sees who would move."""
    batch = Batch(state, time)
    outcome = batch.judge(by, command)
    if by != CHIEF or isinstance(outcome, int):
        return outcome
    return replace(outcome, changes=changes_between(standings_of(state), standings_of(batch.draft)))
