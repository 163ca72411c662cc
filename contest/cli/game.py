"""`contest game`: start a game of your own, and check it."""

from cyclopts import App

from contest.cli.common import plain
from contest.errors import BadInputError
from contest.files.faults import counted, quoted
from contest.plugin.installed import game_names

app = App(name="game", help="Start a game of your own, and check it.")


@app.command
def new(name: str, /) -> None:
    """Write a working game to change into your own: a sealed-bid auction, with its test.

    Parameters
    ----------
    name
        Of the game and of its new folder, such as stamps-2027.
    """
    from contest.authoring.new_package import write_package

    print(f"Wrote {', '.join(map(str, write_package(name)))}.")
    print(f"Install it with `pip install -e ./{name}`, then run `contest game check {name}`.")


@app.command
def check(name: str, /) -> int:
    """Play seeded days of a game, and report what would go wrong in a contest.

    Parameters
    ----------
    name
        An installed game.
    """
    from contest.authoring.check import flaws_of

    if name not in game_names():
        raise BadInputError(
            f"The game {quoted(name)} is not installed. There are {', '.join(game_names())}."
            " Install yours with `pip install -e ./FOLDER`."
        )
    flaws = list(flaws_of(name))
    for flaw in flaws:
        print(plain(f"The game {flaw.kind}: {flaw.place}"))
        print(plain(f"    {flaw.detail}"))
    if flaws:
        print(f"{counted(len(flaws), 'flaw')}. Mend and check again, since one may hide another.")
    else:
        print(f"No flaws were found in {name}.")
    return int(bool(flaws))
