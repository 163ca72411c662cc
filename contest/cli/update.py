"""`contest update`: the files have changed since the contest was created."""

import sys
from functools import partial
from hashlib import sha256
from pathlib import Path

from contest.cli.chief.arguments import ASK, Options
from contest.cli.chief.confirming import carry_out, conclude, new_id
from contest.cli.chief.reprinting import print_commands, show_print_commands
from contest.cli.chief.session import ChiefSession, open_session
from contest.cli.prepare import read_and_warn
from contest.errors import BadInputError, UnknownContestError
from contest.events.setup import Setup
from contest.files.contest_file import ContestFiles, contest_id_of
from contest.files.faults import numbered
from contest.rulings.plan import RulingPlan
from contest.rulings.pupils import pupils_changed_in_files, take_pupils_from_files
from contest.rulings.setup_changes import change, setup_changes
from contest.rulings.update import UpdateFromFiles
from contest.store.files import StoredFiles


def update(file: Path, /, *, options: Options = ASK) -> int:
    """Read a contest's files again, show what changed in them, and record all of it or none.

    What the chief has changed stays, unless the files now change the same thing.

    Parameters
    ----------
    file
        The contest file. Its id names the contest.
    """
    contest_id = contest_id_of(file)
    try:
        with open_session(contest_id) as session:
            known = [
                *session.state.files.teams,
                *(t.registration for t in session.state.teams.values()),
            ]
            stored = session.run(lambda: session.store.members(contest_id))
            files = read_and_warn(file, known, stored)
            _warn_of_renaming(session.state.files, files)
            return _update(session, files, stored, options)
    except UnknownContestError as error:
        raise BadInputError(f"{error} For a new one, use `contest create {file}`.") from None


def _warn_of_renaming(last_read: Setup, files: ContestFiles) -> None:
    old, new = ({team.number for team in setup.teams} for setup in (last_read, files.setup))
    if files.numbered_by_rows and old - new and new - old:
        print(
            f"Warning: The team list has no row for {numbered('team', old - new)}, and adds"
            f" {numbered('team', new - old)}. If a team only changed its name, rename it with"
            " `contest chief` or in the console first.",
            file=sys.stderr,
        )


def _update(
    session: ChiefSession, files: ContestFiles, stored: dict[int, str], options: Options
) -> int:
    store, contest_id, before = session.store, files.setup.id, session.state.copy()
    listed = {team.number: files.members.get(team.number, "") for team in files.setup.teams}
    pupils = session.run(lambda: pupils_changed_in_files(store, contest_id, listed))
    stored_files = store.files(contest_id)
    lacking = [
        pdf for pdf in files.pdfs.values() if not session.run(partial(_is_in, stored_files, pdf))
    ]
    said: list[str] = []

    def summary(plan: RulingPlan) -> list[str]:
        said[:] = setup_changes(session.state, plan.state)
        said.extend(
            f"Team {n}: {change('pupils', stored.get(n), new)}." for n, new in pupils.items()
        )
        if said:
            return said
        if lacking:
            return [
                "The contest's PDFs or pictures are missing or damaged, and will be stored again."
            ]
        return [
            "The contest already has the changes in the files."
            if plan.commands
            else "The files have not changed."
        ]

    def store_files() -> None:
        for content in lacking:
            session.run(partial(stored_files.put, content))

    ruling = UpdateFromFiles(id=new_id(), files=files.setup)
    outcome = carry_out(
        session, ruling, options, summary, changes_more=bool(pupils or lacking), first=store_files
    )
    if outcome.recorded:
        session.run(lambda: take_pupils_from_files(store, contest_id, listed))
    to_print = print_commands(before, session.state) if outcome.recorded else []
    status = conclude(outcome, options, changed=said, reprint=to_print)
    show_print_commands(to_print, options)
    return status


async def _is_in(stored: StoredFiles, content: bytes) -> bool:
    """Even an unchanged PDF may be absent: an exported log holds none, nor does its restore."""
    try:
        return await stored.find(sha256(content).hexdigest()) is not None
    except BadInputError:
        return False
