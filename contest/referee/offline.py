"""The referee with its log in a list and its time passed in: for scripts and rehearsals."""

from contest.events.commands import Command
from contest.events.setup import Setup
from contest.referee.batch import Batch, check_role, first_record, repeated
from contest.referee.codec import codec_of
from contest.referee.folding import begin
from contest.referee.outcome import Outcome


class OfflineReferee:
    def __init__(self, setup: Setup, time: int = 0) -> None:
        line, record = first_record(setup, time)
        self.lines = [line]
        self.state = begin(record)

    def submit(self, by: str, command: Command, time: int) -> Outcome:
        check_role(self.state.game, by, command)
        batch = Batch(self.state, time)
        outcome = batch.judge(by, command)
        self._commit(batch)
        if isinstance(outcome, int):
            game = self.state.game
            first = codec_of(game).decode(self.lines[outcome - 1], outcome)
            return repeated(game, first, by, command)
        return outcome

    def pass_time(self, time: int) -> None:
        """Record the rounds and the end of play that have come by `time`."""
        self._commit(Batch(self.state, time))

    def _commit(self, batch: Batch) -> None:
        self.lines += batch.lines
        self.state.commit(batch.draft)
