"""`contest chief`: all that the chief's console does, from a terminal."""

from cyclopts import App, Group

from contest.cli.chief import clock, corrections, problems, review, roster
from contest.games.table import GAMES, part_of

COMMANDS = {
    "The clock": clock.COMMANDS,
    "What needs a look": review.COMMANDS,
    "Corrections": corrections.COMMANDS,
    "Problems": problems.COMMANDS,
    "Teams, desks and keys": roster.COMMANDS,
    **{f"The game {game}": part.COMMANDS for game in GAMES if (part := part_of(game, "cli"))},
}

app = App(
    name="chief",
    help="Run the clock, work the review list and make corrections, each with a preview.",
)
for place, (title, functions) in enumerate(COMMANDS.items()):
    group = Group(title, sort_key=place)
    for function in functions:
        app.command(function, group=group)
