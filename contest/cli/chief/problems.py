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
from contest.cli.chief.confirming import carry_out, conclude, rule, ruling_of
from contest.cli.chief.reprinting import change_setup
from contest.cli.chief.session import open_session
from contest.cli.common import JsonFlag, print_json
from contest.cli.tables import show, table
from contest.errors import BadInputError
from contest.events.events import AnswerChecked
from contest.files.faults import numbered
from contest.projections.state import State
from contest.projections.views import checks_view

NewAnswer = Annotated[str | None, Parameter(help="Its right answer.", allow_leading_hyphen=True)]


def correct_answer(
    id: ContestId,
    problem: ProblemNumber,
    answer: Annotated[str, Parameter(help="Its right answer.", allow_leading_hyphen=True)],
    /,
    *,
    reason: OptionalReason = None,
    options: Options = ASK,
) -> int:
    """Correct the answer that a checker sees. Past checks stay until they are amended."""
    return rule(id, options, "correct_answer", problem=problem, answer=answer, reason=reason)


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
) -> int:
    """Correct a problem's answer, text, or what it earns."""
    given = {"answer": answer, "text": text, "piece": piece, "points": points}
    if all(value is None for value in given.values()):
        raise BadInputError("Name what to change, such as --answer 42.")
    correction = ruling_of("correct_problem", problem=problem, reason=reason, **given)
    return change_setup(id, correction, options)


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
    chosen = [] if teams == "none" else numbers_in(teams)
    with open_session(id) as session:
        _require_problem(session.state, problem)
        wrong = [each for each in checks_view(session.state, problem).checks if not each.correct]
        last = {check.team: check.seq for check in sorted(wrong, key=lambda check: check.seq)}
        if missing := [team for team in chosen if team not in last]:
            raise BadInputError(
                f"There is no wrong check of problem {problem} for {numbered('team', missing)}."
            )
        ruling = ruling_of(
            "accept_answers",
            problem=problem,
            seqs=[last[team] for team in chosen],
            seen=[check.seq for check in wrong if others_stand or check.team in chosen],
            answer=answer,
            reason=reason,
        )
        return conclude(carry_out(session, ruling, options), options)


def void(
    id: ContestId,
    problem: ProblemNumber,
    /,
    *,
    award: Annotated[
        bool, Parameter(negative="", help="Count it as solved for every team.")
    ] = False,
    reason: Reason,
    options: Options = ASK,
) -> int:
    """Take a flawed problem out of play. Giving it up is then free, and solves stand."""
    return rule(id, options, "void_problem", problem=problem, award=award, reason=reason)


def unvoid(
    id: ContestId, problem: ProblemNumber, /, *, reason: Reason, options: Options = ASK
) -> int:
    """Bring a voided problem back into play."""
    return rule(id, options, "unvoid_problem", problem=problem, reason=reason)


def _require_problem(state: State, problem: int) -> None:
    if problem not in state.problems:
        raise BadInputError(f"There is no problem {problem}.")


COMMANDS = (correct_answer, correct_problem, checks, accept_answers, void, unvoid)
