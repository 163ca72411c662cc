"""Which commands a game's contest knows, and who may send each."""

from collections.abc import Mapping
from functools import cache

from contest.events.commands import Command, type_of
from contest.events.events import Refused
from contest.events.setup import CHIEF
from contest.plugin.game import Game
from contest.plugin.installed import RELEASED_TOGETHER, game_named
from contest.rules.case import Handler
from contest.rules.decide import CORE_HANDLERS, WORLD_HANDLERS, not_in_this_game


@cache
def handlers_of(game: Game) -> Mapping[type[Command], Handler]:
    foreign = (
        Handler(each.command, not_in_this_game, Refused, each.fault_of, each.roles)
        for name in RELEASED_TOGETHER
        for each in game_named(name).handlers
    )
    own = (*(WORLD_HANDLERS if game.moves else ()), *game.handlers)
    by_type = {type_of(each.command): each for each in (*CORE_HANDLERS, *foreign, *own)}
    return {each.command: each for each in by_type.values()}


def may_send(game: Game, by: str, command: Command) -> bool:
    return by == CHIEF or by.partition("-")[0] in handlers_of(game)[type(command)].roles
