"""The template's auction with one flaw each, for `contest game check` to find."""

import random
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from contest import Figure, Move, Refusal
from contest.authoring.template.sealed_auction import Auction, Bid, Market

SEEN = []


def with_figure(picture, value):
    return replace(picture, figures=[*picture.figures, Figure("price", value)])


class Dice(Auction):
    def round(self, world, now):
        return super().round(world, now).with_common(Market(random.randrange(10**9)))


class SetOrder(Auction):
    def round(self, world, now):
        order = "".join(set("abcdefghijkl"))
        return super().round(world, now).with_common(Market(int(order, 36) % 10**9))


class OnSelf(Auction):
    def move(self, world, team, move, now):
        self.last = move
        return super().move(world, team, move, now)


class InModule(Auction):
    def round(self, world, now):
        SEEN.append(now.round)
        return super().round(world, now)


class Ledger(list):
    price = 0


class Mutating(Auction):
    def start(self, settings, now):
        return Ledger()

    def round(self, world, now):
        world.common.append(now.round)
        return super().round(world, now).with_common(world.common)


class Opaque(Auction):
    class Market:
        price = 0

    def start(self, settings, now):
        return self.Market()


class RaisesOnTheLargest(Auction):
    def move(self, world, team, move, now):
        return 1 // 0 if move == Bid(5000) else super().move(world, team, move, now)


class NeedsATeam(Auction):
    def round(self, world, now):
        max(now.teams)
        return super().round(world, now)


class NoLateTeams(Auction):
    def join(self, world, team, now):
        assert now.time == 0
        return super().join(world, team, now)


class FractionAtTheEnd(Auction):
    def score(self, world, team, now):
        return 0.5 if now.over else 0


class PaysEveryone(Auction):
    def round(self, world, now):
        paid = {team: replace(each, points=each.points + 1) for team, each in world.players.items()}
        return super().round(world.with_players(paid), now)


class ShowsTheBestBid(Auction):
    def picture(self, world, reader, now):
        best = max(each.bid for each in world.players.values())
        return with_figure(super().picture(world, reader, now), best)


class TellsOtherTeams(Auction):
    def facts(self, world, team, now):
        return {"all": sum(each.bid for each in world.players.values())}


class ScoresTheBid(Auction):
    def score(self, world, team, now):
        return world.players[team].points - world.players[team].bid


class RefusesLowerBids(Auction):
    def move(self, world, team, move, now):
        if move == Bid(1) and any(each.bid for each in world.players.values()):
            return Refusal("too_dear")
        return super().move(world, team, move, now)


class SmallBid(Move, tag="bid", frozen=True):
    amount: Annotated[int, Meta(ge=1, le=9)]


class CopiesTheBid(Auction):
    moves = (SmallBid,)

    def move(self, world, team, move, now):
        after = world.with_player(team, replace(world.players[team], bid=move.amount))
        return after.with_common(Market(move.amount))


class ShowsScores(Auction):
    def picture(self, world, reader, now):
        best = max(each.points for each in world.players.values())
        return with_figure(super().picture(world, reader, now), best)


class MisspeltSecret(Auction):
    secrets = ("bids",)


class EnglishOnly(Auction):
    words = {"en": Auction.words["en"]}


class WrongBlank(Auction):
    words = {**Auction.words, "cs": {**Auction.words["cs"], "rules": ["Za {round_ms}."]}}


class UnwordedRefusal(Auction):
    def move(self, world, team, move, now):
        return Refusal("late") if now.over else super().move(world, team, move, now)


class Slow(Auction):
    def round(self, world, now):
        sum(len(str(a * b * c)) for a in now.teams for b in now.teams for c in range(5))
        return super().round(world, now)


class BadSample(Auction):
    sample = "values = []"


class BadMove(Auction):
    class Shout(Move, tag="shout"):
        text: str

    moves = (Shout,)


class OneMove(Auction):
    moves = Bid


class OneSecret(Auction):
    secrets = "bid"


class CzechOnly(Auction):
    words = {"cs": Auction.words["cs"]}
