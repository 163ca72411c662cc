"""A ruling's preview, in lines for a terminal."""

from collections.abc import Iterable, Iterator, Sequence
from typing import get_args

from contest.audit.moments import clock_text
from contest.cli.tables import move, table
from contest.events.commands import CheckCard, ClockCommand, VoidProblem
from contest.events.messages import CheckIn, Message
from contest.events.record import Record
from contest.events.refusals import Code
from contest.history.sentences import tell
from contest.projections.standings import Change
from contest.projections.state import State
from contest.referee.outcome import Outcome, worded
from contest.rulings.announcing import ProblemChange
from contest.rulings.plan import RulingPlan
from contest.rulings.submit import RulingOutcome, lasting_warnings
from contest.words import Words
from contest.words.spans import spans

_WORTH_TELLING = [[each] for each in get_args(ProblemChange)]


def describe(
    plan: RulingPlan, preview: RulingOutcome, summary: Iterable[str] | None
) -> Iterator[str]:
    """`summary` stands for the commands that would be accepted."""
    state = plan.state
    for record, outcome in zip(plan.records, preview.outcomes, strict=False):
        if summary is None or not outcome.ok:
            yield tell(state, record, "en")
            yield from _hints(plan, record, outcome)
    if not preview.ok:
        return
    yield from summary or ()
    for note in preview.notes:
        values = {"teams": spans(note.teams), "count": len(note.teams), "row": note.row}
        yield Words("en", state.setup.game).say(f"note.{note.kind}", **values)
    if state.clock.has_started and [*map(type, preview.commands)] in _WORTH_TELLING:
        yield "The teams are not told. To tell them in the same step, add --announce cs or en."
    yield from (f"Warning: {worded(state.game, each)}" for each in lasting_warnings(state, preview))
    if preview.changes:
        yield from ("", *_changes_table(state, preview.changes), "")
    elif not all(isinstance(each, ClockCommand | Message | CheckIn) for each in preview.commands):
        yield "No score or rank moves."


def _changes_table(state: State, changes: Sequence[Change]) -> list[str]:
    header = ["Team", "Score", "Rank", "In its category", "Name"]
    rows = [
        [
            str(c.team),
            move(c.score),
            move(c.rank),
            _places(c),
            state.teams[c.team].registration.name,
        ]
        for c in changes
    ]
    if not any(change.category for change in changes):
        for row in (header, *rows):
            del row[3]
    return table(header, rows, right=1)


def _places(change: Change) -> str:
    if not (change.category and change.category_rank):
        return ""
    (old, new), (was, now) = change.category, (rank or "-" for rank in change.category_rank)
    return f"{old} {was} -> {now}" if old == new else f"{old} {was} -> {new} {now}".strip()


def _hints(plan: RulingPlan, record: Record, outcome: Outcome) -> Iterator[str]:
    state = plan.state
    if outcome.ok and isinstance(record.command, ClockCommand):
        for room in outcome.rooms or ([] if state.layout.has_rooms else [""]):
            clock = state.clock.rooms[room]
            left = clock_text(clock.remaining_at(record.time))
            yield f"  Afterwards{room and ' in '}{room}: {clock.phase}, {left} left."
    if outcome.code == Code.UNKNOWN_ROOM:
        rooms = ", ".join(state.layout.rooms)
        yield f"  Name one with --room: {rooms}." if rooms else "  This contest has no rooms."
    if outcome.ok and isinstance(record.command, CheckCard):
        stamped, logged = {*record.command.solved}, state.teams[record.command.team].stamped()
        if stamped - logged:
            yield f"  Stamped, and not solved in the log: {spans(stamped - logged)}."
        if logged - stamped:
            yield f"  Solved in the log, and not stamped: {spans(logged - stamped)}."
        if logged == stamped:
            yield "  The card agrees with the log."
    if outcome.ok and isinstance(record.command, VoidProblem) and not plan.notes:
        yield "  No team has had it yet."
    if outcome.ok and isinstance(record.command, VoidProblem) and not record.command.award:
        yield "  No team gains it. To award it, now or later, void it with --award."
    if not outcome.ok:
        yield from (f"  {worded(state.game, each)}" for each in outcome.warning_details)
    if outcome.cells:
        yield f"  The cells: {'; '.join(f'row {r}, column {c}' for r, c in outcome.cells)}."
    if outcome.dependents:
        seqs = ", ".join(map(str, outcome.dependents))
        yield f"  They are seq {seqs}. With --with-dependents, undo takes them back too."
    if outcome.lifted_by:
        yield f"  It would be accepted with the vouch {' and '.join(outcome.lifted_by)}."
