"""Water, MaSo's game of 2018: the pumps on a cell share its flow by their power."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from contest import (
    Cell,
    Direction,
    Figure,
    Mark,
    Move,
    Now,
    Picture,
    Reader,
    Refusal,
    Tile,
    World,
    WorldGame,
    WorldSettings,
    neighbour,
)

Litres = Annotated[int, Meta(ge=0, le=1_000_000)]
Row = Annotated[tuple[Litres, ...], Meta(min_length=1)]


class Settings(WorldSettings, frozen=True, kw_only=True):
    flows: Annotated[tuple[Row, ...], Meta(min_length=1)]
    start: Cell
    max_power: Annotated[int, Meta(ge=1, le=1000)] = 60
    round_ms: int = 10_000
    extra_rounds: Annotated[int, Meta(ge=0, le=10_000)] = 60

    def has(self, cell: Cell) -> bool:
        return 1 <= cell[0] <= len(self.flows) and 1 <= cell[1] <= len(self.flows[0])


class Pump(Struct, frozen=True, gc=False):
    at: Cell
    power: int = 1
    millilitres: int = 0


class Step(Move, tag="step", frozen=True):
    direction: Direction


class AddPower(Move, tag="add_power", frozen=True):
    pass


Map = World[Settings, Pump, None]


def power_by_cell(world: Map, now: Now) -> dict[Cell, int]:
    power: dict[Cell, int] = defaultdict(int)
    for pump in map(world.players.__getitem__, now.teams):
        power[pump.at] += pump.power
    return power


def after_rounds(world: Map, now: Now, rounds: int) -> dict[int, Pump]:
    """The pumps in play, after that many rounds in which nobody moves."""
    power, flows, pumps = power_by_cell(world, now), world.settings.flows, {}
    for team in now.teams:
        pump = world.players[team]
        row, column = pump.at
        share = 1000 * flows[row - 1][column - 1] * pump.power // power[pump.at]
        pumps[team] = Pump(pump.at, pump.power, pump.millilitres + rounds * share)
    return pumps


class Water(WorldGame[Settings, Pump, None]):
    name = "water-2018"
    settings = Settings
    moves = (Step, AddPower)

    def faults(self, settings: Settings) -> Iterator[tuple[str, str]]:
        width = len(settings.flows[0])
        for number, row in enumerate(settings.flows, 1):
            if len(row) != width:
                yield "flows", f"row {number} has {len(row)} cells, and row 1 has {width}"
        if max(width, len(settings.flows)) > 60:
            yield "flows", "a map has at most 60 rows and 60 columns"
        if not settings.has(settings.start):
            yield "start", f"the map has only {len(settings.flows)} rows and {width} columns"

    def join(self, world: Map, team: int, now: Now) -> Pump:
        return Pump(world.settings.start)

    def move(self, world: Map, team: int, move: Step | AddPower, now: Now) -> Map | Refusal:
        pump = world.players[team]
        if isinstance(move, AddPower):
            if pump.power >= world.settings.max_power:
                return Refusal("max_power")
            return world.with_player(team, replace(pump, power=pump.power + 1))
        cell = neighbour(pump.at, move.direction)
        if not world.settings.has(cell):
            return Refusal("off_map")
        return world.with_player(team, replace(pump, at=cell))

    def round(self, world: Map, now: Now) -> Map:
        return world.with_players(after_rounds(world, now, 1))

    def score(self, world: Map, team: int, now: Now) -> int:
        return self.scores(world, [team], now)[0]

    def scores(self, world: Map, teams: Sequence[int], now: Now) -> list[int]:
        if now.over:
            world = world.with_players(after_rounds(world, now, world.settings.extra_rounds))
        return [world.players[team].millilitres // 1000 for team in teams]

    def facts(self, world: Map, team: int, now: Now) -> dict[str, int]:
        pump = world.players[team]
        return {"row": pump.at[0], "column": pump.at[1], "power": pump.power}

    def picture(self, world: Map, reader: Reader, now: Now) -> Picture:
        flows, power = world.settings.flows, power_by_cell(world, now)
        most = max(1, *map(max, flows))

        def tile(cell: Cell, flow: int) -> Tile:
            return Tile(str(flow), f"÷ {power[cell]}" if power[cell] else "", 100 * flow // most)

        tiles = [
            [tile((row, column), flow) for column, flow in enumerate(line, 1)]
            for row, line in enumerate(flows, 1)
        ]
        if not isinstance(reader, int):
            return Picture(tiles)
        pump = world.players[reader]
        return Picture(tiles, [Mark(pump.at, "pump", "ring", "red")], [Figure("power", pump.power)])

    sample = """\
# Litres a round, in rows from the top. This map is a sample.
flows = [
  [96, 64, 40, 22, 16, 28, 44, 70, 52],
  [60, 45, 26, 14, 10, 18, 30, 48, 88],
  [34, 24, 15,  8,  6,  9, 20, 36, 56],
  [20, 16,  9,  5,  4,  6, 12, 21, 32],
  [42, 30, 18, 10,  7, 14, 25, 38, 26],
  [80, 54, 33, 19, 24, 46, 72, 50, 120],
]
start = [4, 5]  # Row and column, from 1.
max_power = 60
round = "10s"  # How often the water is shared out.
extra_rounds = 60  # At the end, the pumps run on for this many rounds.
"""

    words = {
        "en": {
            "title": "Water",
            "rules": [
                "Your team has a pump. It begins at {start}, with power 1.",
                "A move steps one cell up, down, left or right, or adds 1 to the power, up to "
                "{max_power}.",
                "Every {round}, the pumps on a cell share its flow by their power. The map shows "
                "each cell's flow in litres, and below it all the power there.",
                "When play ends, the pumps run on for {extra_rounds} more "
                "{extra_rounds|round|rounds}.",
                "Each whole litre is a point.",
            ],
            "key": "Litres a round ÷ all the power on the cell",
            "move.step": "Step",
            "move.add_power": "Add power",
            "label.pump": "The team's pump",
            "label.power": "Power",
            "refusal.off_map": "The map ends there.",
            "refusal.max_power": "The pump has all the power that it can have.",
        },
        "cs": {
            "title": "Voda",
            "rules": [
                "Váš tým má čerpadlo. Začíná s výkonem 1 na startu ({start}).",
                "Tahem je posunete o pole nahoru, dolů, doleva či doprava, nebo zvýšíte jeho "
                "výkon o 1, nejvýše na {max_power}.",
                "Jednou za {round} si čerpadla na poli rozdělí jeho průtok v poměru svých výkonů. "
                "Mapa ukazuje průtok každého pole v litrech a pod ním součet výkonů.",
                "Po konci hry běží čerpadla ještě {extra_rounds} {extra_rounds|kolo|kola|kol}.",
                "Každý celý litr je jeden bod.",
            ],
            "key": "Litry za kolo ÷ součet výkonů na poli",
            "move.step": "Krok",
            "move.add_power": "Přidat výkon",
            "label.pump": "Čerpadlo týmu",
            "label.power": "Výkon",
            "refusal.off_map": "Tam už mapa končí.",
            "refusal.max_power": "Čerpadlo už má nejvyšší výkon.",
        },
    }
