"""Does a game have every word that the screens and printouts will ask for?"""

from collections.abc import Collection, Iterator

from contest.authoring.flaws import Flaw
from contest.files.settings import fields_of
from contest.plugin.game import Game
from contest.plugin.world import WorldGame
from contest.projections.world import AnyGame
from contest.words import PLACEHOLDER, Words, languages


def word_flaws(game: Game, refusals: Collection[str]) -> Iterator[Flaw]:
    """`refusals` are those that it was seen to give."""
    tables = {
        each: game.words.get(each, {}) if isinstance(game, WorldGame) else game.texts(each)
        for each in languages()
    }
    needed = {key for table in tables.values() for key in table}
    if isinstance(game, WorldGame):
        needed |= {*_keys_of(game), *(f"refusal.{code}" for code in refusals)}
    for language, table in tables.items():
        place = f'words["{language}"]'
        if missing := sorted(key for key in needed if key not in table):
            yield Flaw("lacks words", place, f"add {', '.join(missing)}")
        if isinstance(game, WorldGame):
            for key, text in table.items():
                if cause := _fault_of(game, key, text):
                    yield Flaw("lacks words", f'{place}["{key}"]', cause)


def _keys_of(game: AnyGame) -> Iterator[str]:
    keys = ["title", "rules"]
    for form in game.forms:
        keys.append(f"move.{form.type}")
        for field in form.fields:
            keys.append(f"field.{field.name}")
            keys += [f"choice.{each}" for each in field.choices if isinstance(each, str)]
    shared = Words(game=game.name)  # It has the directions, for one.
    return (key for key in keys if not shared.has(f"game.{key}"))


def _fault_of(game: AnyGame, key: str, text: object) -> str | None:
    if isinstance(text, list) != (key == "rules"):
        return "it must be a list of sentences" if key == "rules" else "it must be one text"
    settings = list(fields_of(game.settings)) if key == "rules" else []
    for sentence in text if isinstance(text, list) else [text]:
        if not (isinstance(sentence, str) and sentence.strip()):
            return f"{sentence!r} is no text"
        for blank in PLACEHOLDER.finditer(sentence):
            if blank[1] not in settings:
                cure = f"There are {', '.join(settings)}" if settings else "Only `rules` has blanks"
                return f"the blank {blank[0]} is no setting. {cure}"
    return None
