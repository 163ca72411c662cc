"""Commands judged one after another on a draft, to be appended together or not at all."""

from collections.abc import Sequence
from hashlib import sha256

import msgspec
from msgspec.structs import replace

from contest.errors import ForbiddenError, PreviewOutdatedError
from contest.events.commands import Command, type_of
from contest.events.events import (
    FORMAT,
    ContestCreated,
    Event,
    Finalised,
    ProblemCorrected,
    ProblemUnvoided,
    ProblemVoided,
    Refused,
)
from contest.events.record import GENESIS, Record
from contest.events.setup import CHIEF, Setup
from contest.events.world import WorldSetup
from contest.plugin.game import Game
from contest.plugin.installed import game_named, package_of
from contest.projections.fold import apply
from contest.projections.ledger import teams_of
from contest.projections.standings import score_of
from contest.projections.state import State
from contest.projections.teams import Team
from contest.referee.codec import codec_of
from contest.referee.handlers import handlers_of, may_send
from contest.referee.outcome import Outcome, id_reused, outcome_of
from contest.rules.advice import advice_on
from contest.rules.case import Case
from contest.rules.clock import CLOCK
from contest.rules.decide import decide
from contest.rules.rounds import due

Verdict = Outcome | int
"""A command's outcome; or, for an `id` that the log already has, the `seq` of its record."""

FIXED_SEED = "0"
"""The random seed for scripts and rehearsals."""

_ABOUT_A_PROBLEM = (ProblemCorrected, ProblemVoided, ProblemUnvoided)


class Batch:
    def __init__(self, state: State, time: int, *, is_preview: bool = False) -> None:
        self.draft = state.draft()
        self.time = max(time, state.time)
        self.lines: list[bytes] = []
        self._base = state
        self._records: list[Record] = []
        self._advised: set[str] = set()
        self._keeps_advice = is_preview or state.format > 2  # An older log holds none.
        self._handlers, self._codec = handlers_of(state.game), codec_of(state.game)
        while brought := due(self.draft, self.time):
            instant, event = brought
            self._record(instant, CLOCK, None, event)

    def judge(self, by: str, command: Command) -> Verdict:
        if command.id in self.draft.seq_of_id:
            seq = self.draft.seq_of_id[command.id]
            if seq <= self._base.seq:
                return seq
            return repeated(self.draft.game, self._records[seq - self._base.seq - 1], by, command)
        event = decide(self._handlers, self.draft, by, command, self.time)
        if by == CHIEF:
            event = self._with_advice(command, event)
        record = self._record(self.time, by, command, event)
        return outcome_of(self.draft.game, record.seq, record.event)

    def judge_together(
        self, by: str, commands: Sequence[Command], *, atomic: bool, effect: str | None
    ) -> Sequence[Verdict | None]:
        """As `judge` for each, unless one of an atomic batch is refused or `effect` is outdated.

        If some ids are in the log already, only those get a verdict, since whether the rest
        may be recorded depends on how those went.
        """
        if not atomic and effect is None:
            return [self.judge(by, command) for command in commands]
        if any(known := [self.draft.seq_of_id.get(command.id) for command in commands]):
            return known
        trial = Batch(self.draft, self.time)
        verdicts = [trial.judge(by, command) for command in commands]
        outcomes = [verdict for verdict in verdicts if isinstance(verdict, Outcome)]
        if effect is not None and effect != trial.effect():
            raise PreviewOutdatedError
        if atomic and not all(outcome.ok for outcome in outcomes):
            return [replace(outcome, seq=None) for outcome in outcomes]
        self.draft.commit(trial.draft)
        self.lines += trial.lines
        self._records += trial._records
        return outcomes

    def effect(self) -> str:
        """A digest of the entries and rooms that the commands touch, of their teams' scores,
        the kinds of advice, and the practice. It holds no more than that, or nothing could be
        confirmed while the hall plays."""
        base, draft = self._base, self.draft
        records = [record for record in self._records if record.command]
        touched = [_touched_by(record.event) for record in records]
        teams = {n for r in records if r.event.changes_results for n in teams_of(draft, r)}
        if any(isinstance(record.event, Finalised) for record in records):
            teams.update(draft.teams)
        if any(isinstance(record.event, _ABOUT_A_PROBLEM) for record in records):
            touched.append(_gains_and_flags(base, draft))
        scores = [
            (n, _steady_score(state, state.teams[n]))
            for state in (base, draft)
            for n in sorted(teams)
            if n in state.teams
        ]
        effect = (touched, scores, sorted(self._advised), base.practice_seq)
        return sha256(msgspec.json.encode(effect)).hexdigest()[:24]

    def _with_advice(self, command: Command, event: Event) -> Event:
        advice = tuple(
            advice_on(Case(self._handlers, self.draft, CHIEF, self.time), command, event)
        )
        if not advice:
            return event
        self._advised.update(each.kind for each in advice)
        return replace(event, warnings=event.warnings + advice) if self._keeps_advice else event

    def _record(self, time: int, by: str, command: Command | None, event: Event) -> Record:
        line, record = self._codec.seal(self.draft, time, by, command, event)
        apply(self.draft, record)
        self.lines.append(line)
        self._records.append(record)
        return record


def first_record(setup: Setup, time: int, seed: str = FIXED_SEED) -> tuple[bytes, Record]:
    seed = seed if isinstance(setup, WorldSetup) else ""
    created = ContestCreated(format=FORMAT, setup=setup, package=package_of(setup.game), seed=seed)
    return codec_of(game_named(setup.game)).seal(GENESIS, time, CHIEF, None, created)


def check_role(game: Game, by: str, command: Command) -> None:
    if not may_send(game, by, command):
        raise ForbiddenError(f"{by} may not send {type_of(command)}.")


def repeated(game: Game, first: Record, by: str, command: Command) -> Outcome:
    """The outcome of a command whose `id` is that of the record `first`."""
    same = first.by == by and first.command == command
    return outcome_of(game, first.seq, first.event) if same else id_reused(game)


def _touched_by(event: Event) -> tuple[object, ...]:
    if isinstance(event, Refused):
        return (event.code,)
    rooms = event.outcome_fields().get("rooms")
    return type_of(event), getattr(event, "seq", None), getattr(event, "seqs", None), rooms


def _steady_score(state: State, team: Team) -> int:
    """The score without the rounds' points. They would outdate a preview while the chief reads
    it."""
    if state.worlds and not state.clock_of(team).is_over:
        return state.game.points(team, state.problems) + team.adjustment
    return score_of(state, team)


def _gains_and_flags(base: State, draft: State) -> tuple[object, ...]:
    """The points that each team gains, and the earlier entries that go on the review list."""
    gains = [score_of(draft, draft.teams[n]) - score_of(base, t) for n, t in base.teams.items()]
    return gains, sorted(seq for seq, _ in draft.flagged.keys() - base.flagged if seq <= base.seq)
