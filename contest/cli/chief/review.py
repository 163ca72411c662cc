"""What needs the chief's look: the review list, and signs of a wrong answer key."""

from typing import Annotated

from cyclopts import Parameter

from contest.cli.chief.arguments import ASK, ContestId, Options, Reason
from contest.cli.chief.confirming import new_id, rule
from contest.cli.chief.session import ChiefSession, open_session
from contest.cli.common import JsonFlag, print_json
from contest.cli.tables import show, table
from contest.events.events import ReviewKind
from contest.files.faults import numbered
from contest.history.alerts import alerts_view
from contest.history.sentences import tell
from contest.projections.review import UNCHECKED, ReviewItem
from contest.projections.views import review_view
from contest.rulings.entries import ReviewItems
from contest.words import Words

_ADVICE = {
    ReviewKind.UNCONFIRMED: "no right check backs this entry. Have it checked, or undo the entry",
    ReviewKind.LATE_ENTRY: "entered after the end. Undo it if it did not happen in time",
    ReviewKind.OUT_OF_TURN: "the queue did not allow it then. Undo it, unless you allow it",
    ReviewKind.LATE_REFUSAL: "entered late and refused. Overrule it if the paper shows it",
    ReviewKind.LATE_AMENDMENT: "a desk changed an old entry. Amend it back if that was wrong",
    ReviewKind.PAPER_DIFFERENCE: "paper and log differ. Adopt the paper if it is right",
    ReviewKind.LATE_UNDO: "a desk took back an old entry. Enter it again if that was wrong",
    ReviewKind.PIECE_CHANGED: "its problem was corrected afterwards. Amend it if it should follow",
    ReviewKind.CARD_DIFFERENCE: "stamps and log differ. Enter or undo the checks in question",
    ReviewKind.UNCHECKED_SHEET: "not compared with its paper yet. See `paper-check`",
    ReviewKind.UNCHECKED_CARD: "the team's card is not compared yet. See `check-card`",
    ReviewKind.OVERSPENT: "more moves than it has earned. Enter the missing check, or undo moves",
}


def _what(session: ChiefSession, item: ReviewItem) -> str:
    """An unchecked paper is listed under some entry of its team's, which is beside the point."""
    if item.kind in UNCHECKED:
        words = Words("en", session.state.setup.game)
        return words.say("note.part", part=item.part) if item.part else "The team card."
    told = tell(session.state, session.record(item.seq), "en", item.team)
    return f"{told} It differs for {numbered('problem', item.problems)}." if item.problems else told


def review(id: ContestId, /, *, json: JsonFlag = False) -> None:
    """List what must be looked at before the results are final."""
    with open_session(id) as session:
        view = review_view(session.state)
        if json:
            print_json(view)
            return
        rows = [(item.seq, item.team, item.kind, _what(session, item)) for item in view.items]
    if not rows:
        show("The review list is empty.")
        return
    show(*table(("Seq", "Team", "Kind", "What"), rows, right=2), "")
    show(*(f"{kind}: {_ADVICE[kind]}." for kind in dict.fromkeys(row[2] for row in rows)))
    show(f"To let one stay as it is: contest chief mark-reviewed {id} SEQ --reason TEXT")


def mark_reviewed(
    id: ContestId,
    seq: Annotated[int, Parameter(help="An item's seq.")],
    /,
    *more: Annotated[int, Parameter(help="More of them.")],
    reason: Reason,
    options: Options = ASK,
) -> int:
    """Take items off the review list, and leave the log's version standing."""
    return rule(id, options, ReviewItems(id=new_id(), seqs=(seq, *more), reason=reason))


def alerts(id: ContestId, /, *, json: JsonFlag = False) -> None:
    """List the signs that an answer key is wrong."""
    with open_session(id) as session:
        view = alerts_view(session.state)
    if json:
        print_json(view)
        return
    for alert in view.alerts:
        checks = f"{numbered('team', alert.teams)}; seq {', '.join(map(str, alert.seqs))}"
        show(alert.message, f"  Marked wrong: {checks}. Teams marked right: {alert.solved_by}.")
    if not view.alerts:
        show("Nothing suggests a wrong answer key.")
    else:
        show(f"To see a problem's checks: contest chief checks {id} PROBLEM")


COMMANDS = (review, mark_reviewed, alerts)
