"""The built-in games, and all that any of them may hold."""

from contest.events.events import Refused
from contest.events.refusals import Code
from contest.plugin.installed import game_named
from contest.referee.codec import codec_of
from contest.referee.handlers import handlers_of

SUDOKU = game_named("sudoku-2012")
CODEC = codec_of(SUDOKU)
WATER, MAZE = game_named("water-2018"), game_named("maze-2023")
BUILT_IN = [SUDOKU, game_named("none"), WATER, MAZE]
EVENTS = {event for game in BUILT_IN for event in codec_of(game).events}
CODES = {code: game for game in BUILT_IN for code in game.refusals}
CODES = dict.fromkeys(Code, SUDOKU) | CODES
"""Each with a game that words it."""
HANDLERS = {
    each.command: each
    for game in BUILT_IN
    for each in handlers_of(game).values()
    if each.event is not Refused
}
