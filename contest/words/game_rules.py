"""A game's own rules in words, with this contest's settings in their blanks."""

from msgspec.structs import asdict

from contest.events.world import WorldSettings
from contest.words import Words
from contest.words.durations import duration_in_words


def rules_in_words(settings: WorldSettings, words: Words) -> list[str]:
    """Raises `BadInputError` for a blank that no setting fills."""
    return words.each("game.rules", **_blanks(settings, words))


def _blanks(settings: WorldSettings, words: Words) -> dict[str, object]:
    """By their keys in the contest file. A list or a table fills no blank."""
    blanks: dict[str, object] = {}
    for name, value in asdict(settings).items():
        match value:
            case bool():
                blanks[name] = words.say(f"game.choice.{str(value).lower()}")
            case int() if name.endswith("_ms"):
                blanks[name.removesuffix("_ms")] = duration_in_words(value, words)
            case str() if words.has(f"game.choice.{value}"):
                blanks[name] = words.say(f"game.choice.{value}")
            case int() | float() | str():
                blanks[name] = value
            case (int(row), int(column)):
                blanks[name] = words.say("game.cell", row=row, column=column)
    return blanks
