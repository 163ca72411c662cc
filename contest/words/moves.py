"""A game's move in words. Where the game has none for a name, the name itself stands."""

from msgspec.structs import asdict

from contest.events.commands import type_of
from contest.events.world import Move
from contest.words import Words


def move_in_words(move: Move, words: Words) -> str:
    """Such as `Step, north` or `Bid, Lot 2, Amount 30`."""

    def said(kind: str, name: object) -> str:
        key = f"game.{kind}.{name}"
        return words.say(key) if words.has(key) else str(name)

    def told(name: str, value: object) -> str:
        if isinstance(value, str):
            return said("choice", value)
        if isinstance(value, tuple):
            return words.say("game.cell", row=value[0], column=value[1])
        shown = said("choice", str(value).lower()) if isinstance(value, bool) else value
        return f"{said('field', name)} {shown}"

    fields = (told(name, value) for name, value in asdict(move).items())
    return ", ".join((said("move", type_of(move)), *fields))
