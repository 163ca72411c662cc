"""A game for the pages' tests: a long list of moves, a field of each kind, and a map if asked."""

from typing import Annotated, Literal

from msgspec import Meta, defstruct

from contest import Cell, Figure, Move, Picture, Tile, WorldGame, WorldSettings


class Settings(WorldSettings, frozen=True, kw_only=True):
    side: int = 0
    fails_in_round: int = 0


class Bid(Move, tag="bid", frozen=True):
    lot: Literal["stamp", "coin", "vase"]
    amount: Annotated[int, Meta(ge=-5, le=1_000_000)]
    sealed: bool


class Build(Move, tag="build", frozen=True):
    at: Cell
    floors: Annotated[int, Meta(ge=1, le=9)] = 1


TRADES = [
    defstruct(f"Trade{n}", [], bases=(Move,), tag=f"trade_{n}", frozen=True) for n in range(1, 15)
]


class Market(WorldGame):
    """A player is the number of its moves. The game raises on the last trade."""

    name = "market"
    settings = Settings
    moves = (Bid, Build, *TRADES)
    draws_per_turn = 9
    words = {
        "en": {
            "title": "Market",
            "move.bid": "Bid",
            "field.amount": "Amount",
            "choice.coin": "<b>Coin</b>",
            "label.made": "Moves made",
            "label.round": "Round",
        }
    }

    def join(self, world, team, now):
        return 0

    def cost(self, move):
        return 0

    def move(self, world, team, move, now):
        return world.with_player(team, world.players[team] + 1 // (move != TRADES[-1]()))

    def round(self, world, now):
        assert now.round != world.settings.fails_in_round
        return world

    def score(self, world, team, now):
        return world.players[team]

    def facts(self, world, team, now):
        return {"made": world.players[team]}

    def picture(self, world, reader, now):
        made = world.players[reader] if isinstance(reader, int) else sum(world.players.values())
        tiles = [[Tile()] * world.settings.side] * world.settings.side
        return Picture(tiles, figures=[Figure("made", made), Figure("round", now.round)])
