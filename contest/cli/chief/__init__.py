"""`contest chief`: all that the chief's console does, from a terminal."""

from cyclopts import App, Group

from contest.cli.chief import clock, corrections, messages, problems, review, roster
from contest.plugin.installed import installed_games

COMMANDS = {
    "The clock": clock.COMMANDS,
    "What needs a look": review.COMMANDS,
    "Messages and check-in": messages.COMMANDS,
    "Corrections": corrections.COMMANDS,
    "Problems": problems.COMMANDS,
    "Teams, desks and keys": roster.COMMANDS,
    **{f"The game {g.name}": own for g in installed_games() if (own := g.chief_commands())},
}

app = App(
    name="chief",
    help="Run the clock, work the review list and make corrections, each with a preview.",
)
for place, (title, functions) in enumerate(COMMANDS.items()):
    group = Group(title, sort_key=place)
    for function in functions:
        app.command(function, group=group)
