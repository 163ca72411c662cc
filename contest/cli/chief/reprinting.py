"""A ruling that changes the set-up, and the commands that print the outdated papers again."""

from contest.cli.chief.arguments import Options
from contest.cli.chief.confirming import Unchecked, carry_out, checked, conclude
from contest.cli.chief.session import open_session
from contest.cli.tables import show
from contest.events.messages import Announced
from contest.history.sentences import tell
from contest.projections.state import State
from contest.rulings.plan import RulingPlan
from contest.rulings.reprints import corrected_slips, reprints
from contest.rulings.setup_changes import change, setup_changes
from contest.rulings.teams import SaveTeam
from contest.words.spans import spans


def change_setup(contest_id: str, ruling: Unchecked, options: Options) -> int:
    """As `rule`, for one team or problem: the preview shows each value before and after."""
    with open_session(contest_id) as session:
        ruling = checked(session, ruling)
        before, pupils = session.state.copy(), []
        if isinstance(ruling, SaveTeam) and ruling.members is not None:
            stored = session.run(lambda: session.store.members(contest_id)).get(ruling.team, "")
            if ruling.members.strip() != stored:
                pupils = [f"Team {ruling.team}: {change('pupils', stored, ruling.members)}."]

        def summary(plan: RulingPlan) -> list[str]:
            told = (tell(plan.state, r, "en") for r in plan.records if type(r.event) is Announced)
            lines = [*setup_changes(session.state, plan.state), *pupils, *told]
            return lines or ["That changes nothing."]

        outcome = carry_out(session, ruling, options, summary, changes_more=bool(pupils))
        to_print = print_commands(before, session.state)
    status = conclude(outcome, options, reprint=to_print)
    show_print_commands(to_print, options)
    return status


def show_print_commands(commands: list[str], options: Options) -> None:
    if commands and not options.json:
        show("Print these again, with your usual --lang and --address:")
        show(*(f"  {command}" for command in commands))
        if any(" slips" in command for command in commands):
            show("If only some statements changed, add their numbers: --problems 6 7.")


def print_commands(before: State, after: State) -> list[str]:
    kinds, teams = reprints(before, after)
    numbers = spans(teams).replace("–", "-").replace(" ", "")
    flags = [f"--only {' '.join(kinds)}"] * bool(kinds) + [f"--teams {numbers}"] * bool(teams)
    if problems := corrected_slips(before, after):
        flags.append(f"--problems {' '.join(map(str, problems))}")
    return [f"contest print {after.setup.id} {each}" for each in flags]
