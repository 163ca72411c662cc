"""Preview, confirm, record: the way of every command of the chief."""

import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Annotated

from cyclopts import Parameter
from msgspec import Struct
from msgspec.structs import asdict

from contest.cli.chief.session import ChiefSession, take_seat
from contest.cli.common import JsonFlag, print_json
from contest.cli.tables import move, show, table
from contest.errors import BadInputError
from contest.events.commands import Command, Overrule
from contest.events.events import EntriesUndone
from contest.events.record import Record
from contest.events.setup import CHIEF
from contest.history.sentences import tell
from contest.projections.standings import Change, changes_between, standings_of
from contest.projections.state import State
from contest.referee.batch import Batch
from contest.referee.codec import decode_record
from contest.referee.outcome import Outcome

MAX_PREVIEWS = 5

Send = Callable[[Command], Outcome]
Plan = Callable[[State, Send], object]
"""Sends one ruling's commands, and sees the state follow. It runs on a draft, then for good."""

Reason = Annotated[str, Parameter(help="Why. It goes into the log.")]
OptionalReason = Annotated[str | None, Parameter(help="Why. It goes into the log.")]
TeamNumber = Annotated[int, Parameter(help="The team's number.")]


@Parameter(name="*")
@dataclass(frozen=True, kw_only=True)
class Options:
    yes: Annotated[
        bool, Parameter(alias="-y", negative="", help="Record it without being asked.")
    ] = False
    preview: Annotated[
        bool, Parameter(negative="", help="Show what would happen, and record nothing.")
    ] = False
    json: JsonFlag = False


ASK = Options()


class Ruling(Struct, frozen=True):
    """`ok` unless a command was refused. Until it is `recorded`, the outcomes are a preview's."""

    ok: bool
    recorded: bool
    outcomes: list[Outcome]
    changes: tuple[Change, ...]


class _Draft:
    """A plan's run on a draft that is dropped."""

    def __init__(self, seat: ChiefSession, plan: Plan) -> None:
        self._batch = Batch(seat.state, seat.now())
        self.state = self._batch.draft
        self.records: list[Record] = []
        self.sent = _run(plan, self.state, self._judge)
        self.changes = changes_between(standings_of(seat.state), standings_of(self.state))

    def _judge(self, command: Command) -> Outcome:
        outcome = self._batch.judge(CHIEF, command)
        if isinstance(outcome, int):
            raise BadInputError(f"The id {command.id!r} was already used, at seq {outcome}.")
        self.records.append(decode_record(self._batch.lines[-1], self.state.seq))
        return outcome

    def effect(self) -> object:
        """What the chief agrees to. Ranks also move with other teams' play, so they are not it."""
        gains = {c.team: (c.score[1] or 0) - (c.score[0] or 0) for c in self.changes}
        return (
            [outcome.code for _, outcome in self.sent],
            [r.event.seqs for r in self.records if isinstance(r.event, EntriesUndone)],
            {team: points for team, points in gains.items() if points},
        )


def rule_one(contest_id: str, command: Command, options: Options) -> int:
    with take_seat(contest_id) as seat:
        return conclude(rule(seat, lambda _, send: send(command), options), options)


def rule(seat: ChiefSession, plan: Plan, options: Options, summary: str | None = None) -> Ruling:
    """Nothing is recorded if any of it would be refused. `summary` stands for a long plan."""
    draft = _Draft(seat, plan)
    for _ in range(MAX_PREVIEWS):
        preview = _ruling(draft.sent, draft.changes, recorded=False)
        will_record = preview.ok and bool(draft.sent) and not options.preview
        if not options.json or (will_record and not options.yes):
            show(*_describe(draft, summary), file=sys.stderr if options.json else sys.stdout)
        if not will_record:
            return preview
        if not options.yes:
            if not _confirmed():
                return preview
            seat.refresh()
            agreed, draft = draft, _Draft(seat, plan)
            if draft.effect() != agreed.effect():
                show(
                    "The contest has moved on, and this would now do more or less:", file=sys.stderr
                )
                continue
        return _ruling(_run(plan, seat.state, seat.send), draft.changes, recorded=True)
    raise BadInputError("The ruling's effect keeps changing. Pause play, or pass --yes.")


def conclude(ruling: Ruling, options: Options, **more: object) -> int:
    """Say how it ended, with `more` in the JSON. The exit status is 1 if refused or declined."""
    seqs = [outcome.seq for outcome in ruling.outcomes]
    if options.json:
        print_json(asdict(ruling) | more)
    elif not ruling.recorded:
        show("Nothing was recorded.")
    else:
        show(f"Recorded as seq {seqs[0]}" + (f" to {seqs[-1]}." if seqs[1:] else "."))
        if not ruling.ok:
            refusals = (outcome for outcome in ruling.outcomes if not outcome.ok)
            show(*(f"But seq {each.seq} is a refusal: {each.message}" for each in refusals))
    was_declined = bool(seqs) and not ruling.recorded and not options.preview
    return int(was_declined or not ruling.ok)


def at_once(options: Options) -> Options:
    """For what is urgent and can be taken back."""
    return Options(yes=True, preview=options.preview, json=options.json)


def _run(plan: Plan, state: State, send: Send) -> list[tuple[Command, Outcome]]:
    sent = []

    def send_and_note(command: Command) -> Outcome:
        sent.append((command, outcome := send(command)))
        return outcome

    plan(state, send_and_note)
    return sent


def _refused(sent: list[tuple[Command, Outcome]]) -> set[int | None]:
    """The refusals that the plan itself did not overrule."""
    overruled = {c.seq for c, outcome in sent if isinstance(c, Overrule) and outcome.ok}
    return {outcome.seq for _, outcome in sent if not outcome.ok} - overruled


def _ruling(
    sent: list[tuple[Command, Outcome]], changes: tuple[Change, ...], *, recorded: bool
) -> Ruling:
    return Ruling(not _refused(sent), recorded, [outcome for _, outcome in sent], changes)


def _describe(draft: _Draft, summary: str | None) -> Iterator[str]:
    refused = _refused(draft.sent)
    for record, (_, outcome) in zip(draft.records, draft.sent, strict=True):
        if summary is None or record.seq in refused:
            yield tell(draft.state, record, "en")
            yield from _hints(outcome)
    if refused:
        return
    if summary:
        yield summary
    rows = [
        (c.team, move(c.score), move(c.rank), draft.state.teams[c.team].registration.name)
        for c in draft.changes
    ]
    if rows:
        yield from ("", *table(("Team", "Score", "Rank", "Name"), rows, right=1), "")
    elif draft.sent:
        yield "No score or rank moves."


def _hints(outcome: Outcome) -> Iterator[str]:
    if outcome.cells:
        yield f"  The cells: {'; '.join(f'row {r}, column {c}' for r, c in outcome.cells)}."
    if outcome.dependents:
        seqs = ", ".join(map(str, outcome.dependents))
        yield f"  They are seq {seqs}. With --with-dependents they are undone too."
    if outcome.lifted_by:
        yield f"  It would be accepted with the vouch {' and '.join(outcome.lifted_by)}."


def _confirmed() -> bool:
    sys.stdout.flush()
    print("Record it? [y/N] ", end="", file=sys.stderr, flush=True)
    if not (answer := sys.stdin.readline(100)):
        print(file=sys.stderr)
        raise BadInputError("Nobody answered, so nothing was recorded. In a script, pass --yes.")
    return answer.strip().lower() in ("y", "yes", "a", "ano")
