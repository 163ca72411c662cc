"""A sealed-bid auction. Each round sells a few stamps, one to each of the highest bidders.

Every function here must be pure: it changes nothing, and its result follows from its arguments.
That is what lets a contest undo a move, and replay a whole day.
"""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from contest import Figure, Move, Now, Picture, Reader, Refusal, World, WorldGame, WorldSettings


class Settings(WorldSettings, frozen=True, kw_only=True):
    """What an organiser may write under [world] in the contest file."""

    round_ms: int = 3 * 60_000  # A name that ends in _ms is a duration: round = "3m".
    income: Annotated[int, Meta(ge=1, le=1000)] = 100
    stamps: Annotated[int, Meta(ge=1, le=1000)] = 5
    values: tuple[int, ...] = (10, 20, 30)


class Bidder(Struct, frozen=True):
    """All that the game remembers about one team."""

    bid: int = 0  # 0 is no bid.
    spent: int = 0
    points: int = 0


class Market(Struct, frozen=True):
    """What is common to all teams."""

    price: int = 0  # The lowest bid that won in the last round.


# Each move is a class. The drawer's screen gets a control for it, and one for each field.
class Bid(Move, tag="bid", frozen=True):
    amount: Annotated[int, Meta(ge=1, le=5000)]


class Retract(Move, tag="retract", frozen=True):
    pass


Hall = World[Settings, Bidder, Market]


def money(world: Hall, team: int, now: Now) -> int:
    """Counted anew each time, since the chief may take a solved problem back."""
    return world.settings.income * len(now.solved[team]) - world.players[team].spent


def value_in(settings: Settings, number: int) -> int:
    """The points for a stamp that is sold in the round with this number, from 1."""
    return settings.values[(number - 1) % len(settings.values)]


class Auction(WorldGame[Settings, Bidder, Market]):
    name = "sealed-auction"
    settings = Settings
    moves = (Bid, Retract)
    moves_per_problem = 0  # A problem earns money instead, and moves are free: see `cost`.
    secrets = ("bid",)  # `contest game check` makes sure that nobody else can learn it.

    def faults(self, settings: Settings) -> Iterator[tuple[str, str]]:
        """What `contest check` should tell an organiser: the key, and what is wrong with it."""
        if not settings.values:
            yield "values", "list at least one value"

    def start(self, settings: Settings, now: Now) -> Market:
        return Market()

    def join(self, world: Hall, team: int, now: Now) -> Bidder:
        return Bidder()

    def cost(self, move: Bid | Retract) -> int:
        return 0

    def move(self, world: Hall, team: int, move: Bid | Retract, now: Now) -> Hall | Refusal:
        """Return a new world, or a refusal that has its sentence in `words`."""
        bidder = world.players[team]
        if now.over:
            return Refusal("sold_out")
        if isinstance(move, Retract):
            if not bidder.bid:
                return Refusal("no_bid")
            return world.with_player(team, replace(bidder, bid=0))
        if move.amount > money(world, team, now):
            return Refusal("too_dear")
        return world.with_player(team, replace(bidder, bid=move.amount))

    def round(self, world: Hall, now: Now) -> Hall:
        """Only `now.teams` take part. `world.players` also has those that have withdrawn."""
        bids = {team: world.players[team].bid for team in now.teams if world.players[team].bid}
        covered = [team for team in bids if bids[team] <= money(world, team, now)]
        # Chance breaks ties. It comes from `now.chance`, and never from the module `random`.
        covered.sort(key=lambda team: (-bids[team], now.chance(team, 10**9)))
        winners = covered[: world.settings.stamps]
        changed = {team: replace(world.players[team], bid=0) for team in bids}
        for team in winners:
            bidder, value = changed[team], value_in(world.settings, now.round)
            changed[team] = Bidder(spent=bidder.spent + bids[team], points=bidder.points + value)
        price = bids[winners[-1]] if winners else 0
        return world.with_players(changed).with_common(Market(price))

    def score(self, world: Hall, team: int, now: Now) -> int:
        return world.players[team].points

    def picture(self, world: Hall, reader: Reader, now: Now) -> Picture:
        """The reader is "public" for the projector, "chief", or a team's number for its drawer."""
        figures = [
            Figure("stamps", world.settings.stamps),
            Figure("value", value_in(world.settings, now.round + 1)),
            Figure("price", world.common.price),
        ]
        if isinstance(reader, int):
            figures.append(Figure("money", money(world, reader, now)))
            figures.append(Figure("bid", world.players[reader].bid))
        return Picture(figures=figures)

    # `contest init` writes this under [world]. The demo and the checks play with it.
    sample = """\
round = "3m"  # How often stamps are sold.
income = 100  # Crowns for a solved problem.
stamps = 5  # On sale in each round.
values = [10, 20, 30, 15, 50]  # A stamp's points, round by round. The list repeats.
"""

    # All that the screens and printouts say of the game. A {blank} in the rules is a setting.
    words = {
        "en": {
            "title": "Stamp auction",
            "rules": [
                "Each solved problem earns {income} crowns. Tell your bid to your drawer alone.",
                "Every {round}, the {stamps} highest bids each buy a stamp. Lots decide a tie.",
                "Only the winners pay, and then all bids lapse. A stamp scores its value.",
            ],
            "move.bid": "Bid",
            "move.retract": "Retract the bid",
            "field.amount": "Crowns",
            "label.stamps": "Stamps on sale",
            "label.value": "Points for a stamp",
            "label.price": "Last price",
            "label.money": "Crowns",
            "label.bid": "The team's bid",
            "refusal.too_dear": "The team does not have that much.",
            "refusal.no_bid": "The team has no bid.",
            "refusal.sold_out": "The auction is over.",
        },
        "cs": {
            "title": "Dražba známek",
            "rules": [
                "Za vyřešenou úlohu dostanete {income} Kč. Nabídku řekněte jen svému kreslíři.",
                "Jednou za {round} koupí nejvyšší nabídky po známce. Počet známek: {stamps}.",
                "Při shodě rozhodne los. Platí jen vítězové, a pak všechny nabídky propadnou.",
                "Známka vám přinese tolik bodů, jakou má hodnotu.",
            ],
            "move.bid": "Nabídnout",
            "move.retract": "Stáhnout nabídku",
            "field.amount": "Koruny",
            "label.stamps": "Známek v dražbě",
            "label.value": "Bodů za známku",
            "label.price": "Poslední cena",
            "label.money": "Koruny",
            "label.bid": "Nabídka týmu",
            "refusal.too_dear": "Tolik tým nemá.",
            "refusal.no_bid": "Tým nic nenabídl.",
            "refusal.sold_out": "Dražba skončila.",
        },
    }
