"""Preview, confirm, record: the steps of every command of the chief."""

import json
import sys
import uuid
from collections.abc import Callable, Iterable

import msgspec
from msgspec.structs import replace

from contest.cli.chief.arguments import Options
from contest.cli.chief.preview import describe
from contest.cli.chief.session import ChiefSession, open_session
from contest.cli.common import print_json
from contest.cli.confirm import confirmed
from contest.cli.tables import show
from contest.errors import BadInputError, LogUnavailableError, PreviewOutdatedError
from contest.events.commands import Command
from contest.rulings.plan import Ruling, RulingPlan
from contest.rulings.submit import (
    RulingOutcome,
    parse_ruling,
    plan_of,
    preview_ruling,
    record_ruling,
)
from contest.words import Words

MAX_PREVIEWS = 5

Unchecked = Ruling | Command | dict[str, object]
"""A struct that the code has built, or the fields of one as the user typed them."""

Describe = Callable[[RulingPlan], Iterable[str]]
"""Says what a plan does, in place of a sentence for each of its commands."""


def new_id() -> str:
    return uuid.uuid4().hex


def checked(session: ChiefSession, ruling: Unchecked) -> Ruling | Command:
    """Parsed as the console's would be, since building a struct checks none of its limits.
    It gets an id, if it has none."""
    fields = {"id": new_id()} | msgspec.to_builtins(ruling)
    return parse_ruling(session.state.game, json.dumps(fields).encode())


def rule(contest_id: str, options: Options, ruling: Unchecked) -> int:
    """The whole of a simple command of the chief. Returns the exit status."""
    with open_session(contest_id) as session:
        return conclude(carry_out(session, checked(session, ruling), options), options)


def carry_out(
    session: ChiefSession,
    ruling: Ruling | Command,
    options: Options,
    summary: Describe | None = None,
    *,
    changes_more: bool = False,
    first: Callable[[], None] = lambda: None,
) -> RulingOutcome:
    """Nothing is recorded if any of it would be refused. With `changes_more` there is something
    to confirm even with no commands, as something outside the log changes. `first` runs
    once it is confirmed."""
    referee, practice = session.referee, session.state.practice_seq
    for _ in range(MAX_PREVIEWS):
        preview = session.run(lambda: preview_ruling(referee, ruling))
        will_record = preview.ok and (changes_more or preview.commands) and not options.preview
        plan = plan_of(session.state, referee.now(), ruling)
        lines = describe(plan, preview, summary(plan) if summary else None)
        if not options.json or (will_record and not options.yes):
            show(*lines, file=sys.stderr if options.json else sys.stdout)
        if not will_record or not (options.yes or confirmed("Record it?")):
            return replace(preview, ok=preview.ok and not will_record)
        session.run(referee.refresh)
        if practice not in (None, session.state.practice_seq):
            show(Words().say("refusal.practice_over"), file=sys.stderr)
            return replace(preview, ok=False)
        first()
        try:
            outcome = _record(session, ruling, None if options.yes else preview.effect)
        except PreviewOutdatedError:
            show("The contest has moved on, and this would now do more or less:", file=sys.stderr)
        else:
            return replace(outcome, recorded=outcome.ok, changes=preview.changes)
    raise BadInputError("The ruling's effect keeps changing. Pause play, or pass --yes.")


def _record(session: ChiefSession, ruling: Ruling | Command, effect: str | None) -> RulingOutcome:
    try:
        outcome = session.run(lambda: record_ruling(session.referee, session.store, ruling, effect))
    except LogUnavailableError as error:
        doubt = "It may have been recorded: look at the log before you repeat it."
        raise LogUnavailableError(f"{error} {doubt}") from None
    for refusal in (each for each in outcome.outcomes if each.message and not each.ok):
        show(f"It was refused after all: {refusal.message}", file=sys.stderr)
    return outcome


def conclude(outcome: RulingOutcome, options: Options, **more: object) -> int:
    """Say how it ended, with `more` in the JSON. The exit status is 1 if refused or declined."""
    seqs = [each.seq for each in outcome.outcomes]
    if options.json:
        shown = {"outcomes": outcome.outcomes, "changes": outcome.changes or ()}
        notes = {"notes": outcome.notes} if outcome.notes else {}
        is_accepted = all(each.ok for each in outcome.outcomes)
        print_json({"ok": is_accepted, "recorded": outcome.recorded} | shown | notes | more)
    elif not outcome.recorded:
        show("Nothing was recorded.")
    elif seqs:
        show(f"Recorded as seq {seqs[0]}" + (f" to {seqs[-1]}." if seqs[1:] else "."))
    else:
        show("Saved.")
    return int(not outcome.ok)
