"""A problem that turns out to be wrong: its answer, its text, or all of it."""

from typing import Annotated

from cyclopts import Parameter

from contest.cli.chief.arguments import (
    ASK,
    ContestId,
    OptionalReason,
    Options,
    ProblemNumber,
    Reason,
    numbers_in,
)
from contest.cli.chief.confirming import carry_out, checked, conclude, new_id
from contest.cli.chief.derived import ANNOUNCING, add_parameters, announced, subcommand
from contest.cli.chief.reprinting import change_setup
from contest.cli.chief.session import open_session
from contest.cli.common import JsonFlag, print_json
from contest.cli.tables import show, table
from contest.errors import BadInputError
from contest.events.commands import CorrectAnswer, CorrectProblem, UnvoidProblem, VoidProblem
from contest.events.events import AnswerChecked
from contest.files.faults import numbered
from contest.projections.state import State
from contest.projections.views import checks_view
from contest.rulings.entries import AcceptAnswers

NewAnswer = Annotated[str | None, Parameter(help="Its right answer.", allow_leading_hyphen=True)]


def correct_problem(
    id: ContestId,
    problem: ProblemNumber,
    /,
    *,
    answer: NewAnswer = None,
    text: Annotated[str | None, Parameter(help="Its text.")] = None,
    piece: Annotated[str | None, Parameter(help="What it earns in the game.")] = None,
    points: Annotated[int | None, Parameter(help="What it scores, with no game.")] = None,
    reason: OptionalReason = None,
    options: Options = ASK,
    **announcing: object,
) -> int:
    """Correct a problem's answer, text, or what it earns."""
    if all(value is None for value in (answer, text, piece, points)):
        raise BadInputError("Name what to change, such as --answer 42.")
    correction = CorrectProblem(
        problem=problem, answer=answer, text=text, piece=piece, points=points, reason=reason
    )
    return change_setup(id, announced(correction, announcing), options)


add_parameters(correct_problem, flags=ANNOUNCING)


def checks(id: ContestId, problem: ProblemNumber, /, *, json: JsonFlag = False) -> None:
    """List every standing check of a problem, with the answer that was typed."""
    with open_session(id) as session:
        state = session.state
    _require_problem(state, problem)
    if json:
        print_json(checks_view(state, problem))
        return
    rows = sorted(
        (
            entry.seq,
            number,
            "right" if entry.event.correct else "wrong",
            "given up" if team.is_given_up(problem) else "solved" * team.is_solved(problem),
            entry.event.answer,
        )
        for number, team in state.teams.items()
        for entry in team.entries_about(problem)
        if isinstance(entry.event, AnswerChecked)
    )
    show(f"Problem {problem}. The answer on file: {state.problems[problem].answer or 'none'}")
    show(*table(("Seq", "Team", "Marked", "Now", "Their answer"), rows, right=2))


def accept_answers(
    id: ContestId,
    problem: ProblemNumber,
    teams: Annotated[str, Parameter(help="The teams that were right, such as 3,7-9, or none.")],
    /,
    *,
    answer: NewAnswer = None,
    others_stand: Annotated[
        bool, Parameter(negative="", help="Mark every other wrong check of it as seen.")
    ] = False,
    reason: Reason,
    options: Options = ASK,
) -> int:
    """Settle a wrong answer key: these teams' last wrong checks become right, in one step."""
    chosen = () if teams == "none" else numbers_in(teams)
    with open_session(id) as session:
        _require_problem(session.state, problem)
        wrong = [each for each in checks_view(session.state, problem).checks if not each.correct]
        last = {check.team: check.seq for check in sorted(wrong, key=lambda check: check.seq)}
        if missing := [team for team in chosen if team not in last]:
            raise BadInputError(
                f"There is no wrong check of problem {problem} for {numbered('team', missing)}."
            )
        ruling = AcceptAnswers(
            id=new_id(),
            problem=problem,
            seqs=tuple(last[team] for team in chosen),
            seen=tuple(check.seq for check in wrong if others_stand or check.team in chosen),
            answer=answer,
            reason=reason,
        )
        return conclude(carry_out(session, checked(session, ruling), options), options)


def _require_problem(state: State, problem: int) -> None:
    if problem not in state.problems:
        raise BadInputError(f"There is no problem {problem}.")


COMMANDS = (
    subcommand(CorrectAnswer, announces=True, answer=Parameter(allow_leading_hyphen=True)),
    correct_problem,
    checks,
    accept_answers,
    subcommand(VoidProblem, "void", announces=True),
    subcommand(UnvoidProblem, "unvoid", announces=True),
)
