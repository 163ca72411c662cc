"""What does a desk need, beyond the common views, to apply the rules by itself while offline?"""

from collections.abc import Mapping

from msgspec import Struct

from contest.events.events import EntryEvent, MoveMade, ReviewKind
from contest.projections.review import unchecked
from contest.projections.state import State
from contest.projections.teams import CONFIRMED, Team
from contest.projections.views import DeskView


class TeamFacts(Struct, frozen=True):
    """Lists of problems that each follow from one kind of entry, so that a desk can add an entry
    or take one back. `card_unchecked` and `unchecked`, the board's parts, await the paper check.
    `outdated_moves` were made before their problem was corrected, so only their events say what
    they did. `reported` has what the papers showed where they differed when last compared: by the
    board's part and its spot, or for the card by 0 and the problem."""

    checked: list[int]
    swapped_solved: list[int]
    moved: list[int]
    handed: list[int]
    card_unchecked: bool
    unchecked: list[int]
    outdated_moves: list[EntryEvent]
    reported: dict[int, Mapping[str, str | bool]]


class LastVisit(Struct, frozen=True):
    seq: int
    team: int


class VisitsView(Struct, frozen=True):
    """Of the desk's latest entries, `turn_entries` make up the turn, and `dequeuers` took a team
    off the queue. `queued_at_end` is null before the end. `joined_ms` has when those teams last
    joined, and `turn_begun_ms` when the latest turn began, on the room's clock."""

    turn_entries: list[int]
    dequeuers: list[int]
    queued_at_end: tuple[int, ...] | None
    last_visits: list[LastVisit]
    joined_ms: dict[int, int]
    turn_begun_ms: int


def team_facts(state: State, number: int, reader: str) -> TeamFacts:
    team = state.teams[number]
    solved = team.solved()
    sees_board = reader == team.registration.drawer
    papers = [item.part for item in unchecked(team)] if sees_board else []
    entries = team.entries() if sees_board else ()
    return TeamFacts(
        checked=[n for n in solved if team.marks.get(n, 0) & CONFIRMED],
        swapped_solved=[n for n in solved if team.is_traded_in(n) and not team.is_given_up(n)],
        moved=[n for n in solved if team.is_spent(n)],
        handed=sorted(team.handed),
        card_unchecked=None in papers,
        unchecked=[part for part in papers if part],
        outdated_moves=[
            e.event for e in entries if (e.seq, ReviewKind.PIECE_CHANGED) in state.flagged
        ],
        reported=_reported(team) if sees_board else {},
    )


def _reported(team: Team) -> dict[int, Mapping[str, str | bool]]:
    card = team.card
    stamps = {str(n): n in card.stamped for n in card.stamped ^ card.logged} if card else {}
    return {0: stamps, **team.board.reported()}


def visits_view(state: State, view: DeskView) -> VisitsView:
    name, desk = view.desk, state.desks[view.desk]
    standing = [entry for entry in view.entries if entry.stands]
    moves = [(e.seq, e.event.turn) for e in standing if isinstance(e.event, MoveMade)]
    turn_entries = [seq for seq, turn in moves if desk.turn and turn == desk.turn.seq]
    dequeuers = [e.seq for e in standing if state.teams[e.event.team].dequeued.get(name) == e.seq]
    clock = state.clock.rooms[state.layout.room_of(name) or ""]
    named = (*desk.queue, *desk.queued_at_end, *(entry.event.team for entry in standing))
    times = {n: desk.waits[n].joined_ms for n in named if n in desk.waits}, desk.last_begun_ms()
    if not clock.is_over:
        return VisitsView(turn_entries, dequeuers, None, [], *times)
    # A team's last moves count at its present desk, wherever it made them.
    last_visits = [
        LastVisit(entry.seq, number)
        for number, team in state.teams.items()
        if team.last_visits
        for entry in state.last_visits(team)
        if name
        == (team.registration.drawer if isinstance(entry.event, MoveMade) else entry.event.desk)
    ]
    return VisitsView(turn_entries, dequeuers, desk.queued_at_end, last_visits, *times)


def fallen_entries(state: State, desk: str) -> list[int]:
    """The `seq` of each entry that the desk sent and that no longer stands."""
    return [entry.seq for entry in state.sent_by(desk) if entry.seq in state.superseded]
