"""What must the chief look at before finalising?

The fold flags records as they come. A flag is an item for as long as its cause remains.
"""

from collections.abc import Iterator

from msgspec import Struct, field

from contest.events.commands import EntryCommand
from contest.events.events import PieceSpent, ProblemSwapped, ReviewKind
from contest.events.world import Moved
from contest.projections.state import State
from contest.projections.teams import Entry, Team, shows_solved
from contest.projections.worlds import moves_left

UNCHECKED = (ReviewKind.UNCHECKED_SHEET, ReviewKind.UNCHECKED_CARD)


class ReviewItem(Struct, frozen=True, omit_defaults=True):
    """`command` is the entry or refusal in question. `problems` differ between card and log."""

    seq: int
    kind: ReviewKind
    team: int
    problem: int | None = None
    part: int | None = field(name="sheet", default=None)
    command: EntryCommand | None = None
    problems: tuple[int, ...] = ()


def flag_if_unconfirmed(state: State, team: Team, problem: int) -> None:
    if state.is_unconfirmed(team, problem):
        first = next(entry for entry in team.evidence[problem] if shows_solved(entry.event))
        state.flagged.setdefault((first.seq, ReviewKind.UNCONFIRMED), team.registration.number)


def review_list(state: State) -> list[ReviewItem]:
    items = [item for seq, kind in sorted(state.flagged) if (item := _item(state, seq, kind))]
    return items + [item for team in state.teams.values() for item in _required(state, team)]


def kinds_open_at(state: State, seq: int) -> tuple[ReviewKind, ...]:
    kinds = [kind for kind in ReviewKind if _item(state, seq, kind)]
    if entry := state.entries.get(seq):
        required = _required(state, state.teams[entry.event.team])
        kinds += [item.kind for item in required if item.seq == seq]
    return tuple(kinds)


def unchecked(team: Team) -> Iterator[ReviewItem]:
    """What is not yet compared with the team's papers, each under the seq of a standing entry."""
    number, card = team.registration.number, team.card
    if team.withdrawn:
        return
    for part, seq in team.board.unchecked():
        yield ReviewItem(seq, ReviewKind.UNCHECKED_SHEET, number, part=part)
    # The card changes when a problem is solved or given up, so the latest of those stands for it.
    latest = next(reversed(team.evidence.values()), None)
    entry = latest[0] if latest else next(team.entries(), None)
    if entry and not (card and (team.stamped() == card.logged or not card_differences(team))):
        yield ReviewItem(entry.seq, ReviewKind.UNCHECKED_CARD, number)


def has_made_no_move(state: State, team: Team) -> bool:
    """Whether the team has earned moves and made none. An adopted paper counts as moves."""
    if team.withdrawn or not (state.game.has_moves and team.solved()):
        return False
    return not (team.moves_spent if state.worlds else state.game.points(team, state.problems))


def card_differences(team: Team) -> tuple[int, ...]:
    """An awarded problem may have a stamp or not."""
    differing = team.card.stamped ^ team.stamped() if team.card else ()
    return tuple(sorted(problem for problem in differing if not team.is_awarded(problem)))


def _required(state: State, team: Team) -> list[ReviewItem]:
    """The items that follow from the team as it is, and from no flag."""
    items = list(unchecked(team)) if state.setup.rules.paper_check == "required" else []
    if team.moves_spent and moves_left(state, team) < 0:
        moves = (e for e in reversed(team.other_entries) if type(e.event) is Moved and e.event.cost)
        last = next(moves)
        items.append(
            ReviewItem(last.seq, ReviewKind.OVERSPENT, last.event.team, command=last.command)
        )
    return [item for item in items if (item.seq, item.kind) not in state.flagged]


def _item(state: State, seq: int, kind: ReviewKind) -> ReviewItem | None:
    number = state.flagged.get((seq, kind))
    if number is None or seq in state.superseded:
        return None
    match kind:
        case ReviewKind.PAPER_DIFFERENCE:
            part = state.teams[number].board.differing(seq)
            return None if part is None else ReviewItem(seq, kind, number, part=part)
        case ReviewKind.CARD_DIFFERENCE:
            team = state.teams[number]
            problems = card_differences(team) if team.card and team.card.seq == seq else ()
            return ReviewItem(seq, kind, number, problems=problems) if problems else None
        case ReviewKind.UNCONFIRMED if not _still_unconfirmed(state, state.entries[seq]):
            return None
        case ReviewKind.LATE_REFUSAL:  # Its team may not exist.
            command = state.refused[seq]
        case ReviewKind.LATE_UNDO:
            undone = next(entry for entry, by in state.superseded.items() if by == seq)
            command = state.entries[undone].command
        case _:
            command = state.entries[seq].command
    return ReviewItem(seq, kind, number, getattr(command, "problem", None), command.part, command)


def _still_unconfirmed(state: State, entry: Entry) -> bool:
    assert isinstance(entry.event, PieceSpent | ProblemSwapped)
    return state.is_unconfirmed(state.teams[entry.event.team], entry.event.problem)
