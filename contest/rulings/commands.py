"""A single command as a ruling: what its preview should say, and what no rule can check."""

from contest.errors import BadInputError
from contest.events.commands import (
    Command,
    CorrectAnswer,
    CorrectProblem,
    Reinstate,
    UnvoidProblem,
    VoidProblem,
)
from contest.formulas import check_text
from contest.projections.state import State
from contest.rulings.plan import RulingPlan
from contest.words import Words


def check_formulas(state: State, command: Command) -> None:
    """A corrected text must typeset, as one from the files must."""
    if state.setup.formulas and isinstance(command, CorrectAnswer | CorrectProblem):
        for field in ("answer", "text"):
            try:
                check_text(getattr(command, field, None) or "")
            except BadInputError as error:
                cause = Words().cause(error)
                raise BadInputError(f"The {field}: {cause}.", reason="bad_formula") from None


def note_what_it_touches(plan: RulingPlan, command: Command) -> None:
    """Call it before the command is added."""
    teams = plan.state.teams
    if isinstance(command, VoidProblem | UnvoidProblem):
        problem = command.problem
        playing = [(number, team) for number, team in teams.items() if not team.withdrawn]
        solved = {n for n, team in playing if team.is_solved(problem)}
        plan.note("holding", {n for n, team in playing if problem in team.hand()} - solved)
        plan.note("solved", solved)
        plan.note("gave_up", (n for n, team in playing if team.is_given_up(problem)))
    elif isinstance(command, Reinstate) and (team := teams.get(command.team)):
        if team.withdrawn and command.only != "disqualification":
            plan.note("lifts_withdrawal", [command.team])
        if team.disqualified and command.only != "withdrawal":
            plan.note("lifts_disqualification", [command.team])
