"""Announcements, calls for help and the check-in."""

from typing import Annotated

from cyclopts import Parameter

from contest.cli.chief.arguments import ASK, ContestId, Options, numbers_in
from contest.cli.chief.confirming import rule
from contest.cli.chief.derived import subcommand
from contest.cli.chief.session import open_session
from contest.cli.common import JsonFlag, print_json
from contest.cli.tables import show, table
from contest.events.messages import Acknowledge, Announce, CheckIn, CloseCall, Retract
from contest.projections.attendance import attendance_view
from contest.projections.messages import Announcement
from contest.projections.state import State
from contest.words.spans import spans


def announcements(id: ContestId, /, *, json: JsonFlag = False) -> None:
    """List the announcements that stand, with the rooms that have not read them out."""
    with open_session(id) as session:
        state = session.state
    standing = state.messages.announced_in(None)
    if json:
        print_json({"announcements": standing})
        return
    rows = [
        (each.seq, each.to, ", ".join(each.rooms) or "all", _unread_in(state, each), each.text)
        for each in standing
    ]
    heading = ("Seq", "To", "Rooms", "Not read out in", "Text")
    show(*table(heading, rows, right=1) if rows else ["No announcement stands."])


def _unread_in(state: State, announcement: Announcement) -> str:
    reached = filter(announcement.reaches, state.layout.rooms)
    return ", ".join(room for room in reached if room not in announcement.acknowledged)


def calls(id: ContestId, /, *, json: JsonFlag = False) -> None:
    """List the calls for help that stand, oldest first."""
    with open_session(id) as session:
        state, now = session.state, session.referee.now()
    standing = list(state.messages.calls.values())
    if json:
        print_json({"calls": standing})
        return
    rows = [
        (c.seq, (now - c.time) // 60_000, state.layout.as_known(c.desk), c.team or "", c.text)
        for c in standing
    ]
    heading = ("Seq", "Minutes", "From", "Team", "Text")
    show(*table(heading, rows, right=2) if rows else ["Nobody is calling."])


def check_in(
    id: ContestId,
    teams: Annotated[str, Parameter(help="Their numbers, such as 7 or 1-10,25.")],
    /,
    *,
    absent: Annotated[bool, Parameter(negative="", help="Take their check-in back.")] = False,
    options: Options = ASK,
) -> int:
    """Record that teams have come."""
    return rule(id, options, CheckIn(teams=numbers_in(teams), present=not absent))


def attendance(id: ContestId, /, *, json: JsonFlag = False) -> None:
    """Show, for each room, which teams are here and which are missing."""
    with open_session(id) as session:
        state = session.state
    view = attendance_view(state)
    if json:
        print_json(view)
        return
    rows = []
    for room in state.layout.rooms:
        teams = state.teams.items()
        own = {n for n, team in teams if team.registration.room == room and not team.withdrawn}
        here = own.intersection(view.present)
        rows.append((room or "all", f"{len(here)} of {len(own)}", spans(own - here)))
    show(*table(("Room", "Here", "Missing"), rows))


COMMANDS = (
    subcommand(Announce),
    announcements,
    subcommand(Retract),
    subcommand(Acknowledge),
    calls,
    subcommand(CloseCall, at_once=True),
    check_in,
    attendance,
)
