"""What the browser's form starts from, for each game."""

from typing import Any

from msgspec import Struct

from contest.files.samples import sample_setup
from contest.files.starter import as_csv, contest_file_for, list_rows
from contest.plugin.game import Game
from contest.plugin.world import WorldGame
from contest.uploads.form import settings_in
from contest.words import Words, languages


class GameStarter(Struct, frozen=True):
    """`titles` are by language. `settings` and `lists` are what `contest init` would write."""

    name: str
    titles: dict[str, str]
    settings: dict[str, Any]
    lists: dict[str, str]


def starter_of(game: Game) -> GameStarter:
    setup = sample_setup(teams=24, problems=40, game=game.name, formulas=True)
    return GameStarter(
        game.name,
        {language: _title(game, Words(language, game.name)) for language in languages()},
        settings_in(contest_file_for(setup)),
        {name: as_csv(rows) for name, rows in list_rows(setup, {}).items()},
    )


def _title(game: Game, words: Words) -> str:
    if isinstance(game, WorldGame):
        return words.say("game.title")
    return words.say("setup.ownGame" if game.has_moves else "setup.noGame")
