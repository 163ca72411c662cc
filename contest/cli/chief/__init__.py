"""`contest chief`: all that the chief's console does, from a terminal."""

from importlib import import_module

from cyclopts import App, Group

COMMANDS = {
    "The clock": ("clock", "status start pause resume extend end close finalise reopen"),
    "What needs a look": ("review", "review mark_reviewed alerts"),
    "Corrections": ("corrections", "undo amend overrule adjust disqualify reinstate send"),
    "Paper": ("paper", "paper_check adopt"),
    "Teams, desks and keys": (
        "roster",
        "add_team rename_team withdraw_team move_teams move_problems correct_answer replace_key",
    ),
}

app = App(
    name="chief",
    help="Run the clock, work the review list and make corrections, each with a preview.",
)
for place, (title, (name, functions)) in enumerate(COMMANDS.items()):
    module, group = import_module(f"{__name__}.{name}"), Group(title, sort_key=place)
    for function in functions.split():
        app.command(getattr(module, function), group=group)
