"""`contest update`: the files have changed since the contest was created."""

import sys
from contextlib import suppress
from pathlib import Path

from contest.cli.chief.arguments import ASK, Options
from contest.cli.chief.confirming import MAX_PREVIEWS, carry_out, conclude, new_id
from contest.cli.chief.reprinting import print_commands, show_print_commands
from contest.cli.chief.session import ChiefSession, open_session
from contest.cli.prepare import read_and_warn
from contest.errors import BadInputError, PreviewOutdatedError, UnknownContestError
from contest.files.contest_file import contest_id_of
from contest.rulings.known_teams import stored_teams
from contest.rulings.plan import RulingPlan
from contest.rulings.prepared_update import prepare_update


def update(file: Path, /, *, options: Options = ASK) -> int:
    """Read a contest's files again, show what changed in them, and record all of it or none.

    What the chief has changed stays, unless the files now change the same thing.

    Parameters
    ----------
    file
        The contest file. Its id names the contest.
    """
    try:
        with open_session(contest_id_of(file)) as session:
            for _ in range(MAX_PREVIEWS):
                with suppress(PreviewOutdatedError):
                    return _update(session, file, options)
                print("The teams have changed, so the files are read again.", file=sys.stderr)
    except UnknownContestError as error:
        raise BadInputError(f"{error} For a new one, use `contest create {file}`.") from None
    raise BadInputError("The contest's teams keep changing. Try again in a moment.")


def _update(session: ChiefSession, file: Path, options: Options) -> int:
    store, before = session.store, session.state.copy()
    files = read_and_warn(file, session.run(lambda: stored_teams(store, before)))
    update = session.run(lambda: prepare_update(store, before, files, new_id()))
    for warning in update.warnings:
        print(f"Warning: {warning}", file=sys.stderr)
    said: list[str] = []

    def summary(plan: RulingPlan) -> list[str]:
        said[:] = update.changes(session.state, plan)
        return said or [update.why_no_changes(plan)]

    outcome = carry_out(
        session,
        update.ruling,
        options,
        summary,
        changes_more=update.changes_more,
        first=lambda: session.run(lambda: update.store_files(store)),
    )
    if outcome.recorded:
        session.run(lambda: update.store_contest_file(store))
    to_print = print_commands(before, session.state) if outcome.recorded else []
    status = conclude(outcome, options, changed=said, reprint=to_print)
    show_print_commands(to_print, options)
    return status
