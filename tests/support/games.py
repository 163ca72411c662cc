"""The built-in games, and all that any of them may hold."""

from contest.events.events import Refused
from contest.events.refusals import Code
from contest.plugin.installed import game_named
from contest.referee.codec import codec_of
from contest.referee.handlers import handlers_of

SUDOKU = game_named("sudoku-2012")
CODEC = codec_of(SUDOKU)
BUILT_IN = [SUDOKU, game_named("none")]
EVENTS = {event for game in BUILT_IN for event in codec_of(game).events}
CODES = [*dict.fromkeys((*Code, *(code for game in BUILT_IN for code in game.refusals)))]
HANDLERS = {
    each.command: each
    for game in BUILT_IN
    for each in handlers_of(game).values()
    if each.event is not Refused
}
