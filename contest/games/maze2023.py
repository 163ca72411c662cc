"""The maze, MaSo's game of 2023: each team walks its own copy, among monsters and items."""

from collections.abc import Iterator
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

WAYS: dict[str, Direction] = {"N": "north", "S": "south", "E": "east", "W": "west"}
Points = Annotated[int, Meta(ge=0, le=1_000_000)]
Row = Annotated[str, Meta(min_length=1, max_length=60)]


class Monster(Struct, frozen=True):
    start: Cell
    route: Annotated[str, Meta(max_length=1000)]


class Item(Struct, frozen=True):
    at: Cell
    appears_ms: int = 0
    points: Points = 0
    boost: bool = False


class Settings(WorldSettings, frozen=True, kw_only=True):
    map: Annotated[tuple[Row, ...], Meta(min_length=1, max_length=60)]
    start: Cell
    round_ms: int = 20_000
    monsters: Annotated[tuple[Monster, ...], Meta(max_length=50)] = ()
    items: Annotated[tuple[Item, ...], Meta(max_length=500)] = ()
    item_life_ms: int = 8 * 60_000
    frozen_for_ms: int = 8 * 60_000
    hunt_for_ms: int = 6 * 60_000
    hunt_steps: Annotated[int, Meta(ge=1, le=10_000)] = 24
    monster_points: Points = 25

    def is_free(self, cell: Cell) -> bool:
        row, column = cell
        return row <= len(self.map) and self.map[row - 1][column - 1 : column] not in ("#", "")

    def stepped(self, cell: Cell, direction: Direction) -> Cell:
        """A step over an edge comes in at the opposite one."""
        row, column = neighbour(cell, direction)
        return (row - 1) % len(self.map) + 1, (column - 1) % len(self.map[0]) + 1

    def path_of(self, monster: Monster) -> list[Cell]:
        path = [monster.start]
        for way in monster.route:
            path.append(self.stepped(path[-1], WAYS[way]))
        return path

    def items_at(self, time: int) -> Iterator[tuple[int, Item]]:
        return (
            each
            for each in enumerate(self.items)
            if 0 <= time - each[1].appears_ms < self.item_life_ms
        )


class Walker(Struct, frozen=True):
    at: Cell
    points: int = 0
    boosts: int = 0
    frozen_until: int = 0
    hunts_until: int = 0
    hunt_steps: int = 0
    eaten: frozenset[int] = frozenset()  # Monsters, in this hunt.
    taken: frozenset[int] = frozenset()  # Items.

    def is_frozen(self, now: Now) -> bool:
        return now.time < self.frozen_until

    def is_hunting(self, now: Now) -> bool:
        return now.time < self.hunts_until and self.hunt_steps > 0


class Step(Move, tag="step", frozen=True):
    direction: Direction


class Hunt(Move, tag="hunt", frozen=True):
    pass


Paths = tuple[tuple[Cell, ...], ...]
"""For each monster, its cell after 0, 1, 2, … rounds, until its route repeats."""
Copies = World[Settings, Walker, Paths]


def monsters_in(world: Copies, now: Now) -> list[Cell]:
    return [path[now.round % len(path)] for path in world.common]


def meet(world: Copies, walker: Walker, now: Now) -> Walker:
    """What is on the walker's cell."""
    settings = world.settings
    here = {n for n, cell in enumerate(monsters_in(world, now)) if cell == walker.at}
    if walker.is_hunting(now):
        points = settings.monster_points * len(here - walker.eaten)
        walker = replace(walker, points=walker.points + points, eaten=walker.eaten | here)
    elif here:
        return replace(walker, frozen_until=now.time + settings.frozen_for_ms)
    for n, item in settings.items_at(now.time):
        if item.at == walker.at and n not in walker.taken:
            points, boosts = walker.points + item.points, walker.boosts + item.boost
            walker = replace(walker, points=points, boosts=boosts, taken=walker.taken | {n})
    return walker


class Maze(WorldGame[Settings, Walker, Paths]):
    name = "maze-2023"
    settings = Settings
    moves = (Step, Hunt)
    teams_interact = False
    moves_per_problem = draws_per_turn = 6

    def faults(self, settings: Settings) -> Iterator[tuple[str, str]]:
        width = len(settings.map[0])
        for number, row in enumerate(settings.map, 1):
            if len(row) != width:
                yield "map", f"row {number} has {len(row)} cells, and row 1 has {width}"
                return
        if not settings.is_free(settings.start):
            yield "start", "it is in a wall, or off the map"
        for number, monster in enumerate(settings.monsters, 1):
            if set(monster.route) - WAYS.keys():
                yield "monsters", f"write the route of number {number} with N, S, E and W alone"
            elif barred := [c for c in settings.path_of(monster) if not settings.is_free(c)]:
                yield "monsters", f"number {number} meets a wall or leaves the map at {barred[0]}"
            elif (end := settings.path_of(monster)[-1]) != monster.start:
                yield "monsters", f"the route of number {number} ends at {end}, not where it began"
        for number, item in enumerate(settings.items, 1):
            if not settings.is_free(item.at):
                yield "items", f"number {number} is in a wall, or off the map"
            if bool(item.points) == item.boost:
                yield "items", f"number {number} needs either points or boost = true"

    def start(self, settings: Settings, now: Now) -> Paths:
        return tuple(
            tuple(settings.path_of(each)[:-1] or [each.start]) for each in settings.monsters
        )

    def join(self, world: Copies, team: int, now: Now) -> Walker:
        return Walker(world.settings.start)

    def cost(self, move: Step | Hunt) -> int:
        return 0 if isinstance(move, Hunt) else 1

    def move(self, world: Copies, team: int, move: Step | Hunt, now: Now) -> Copies | Refusal:
        settings, walker = world.settings, world.players[team]
        if walker.is_frozen(now):
            return Refusal("frozen")
        if isinstance(move, Step):
            cell = settings.stepped(walker.at, move.direction)
            if not settings.is_free(cell):
                return Refusal("wall")
            walker = meet(world, replace(walker, at=cell), now)
            return world.with_player(
                team, replace(walker, hunt_steps=max(0, walker.hunt_steps - 1))
            )
        if walker.is_hunting(now):
            return Refusal("already_hunting")
        if not walker.boosts:
            return Refusal("no_boost")
        until, steps = now.time + settings.hunt_for_ms, settings.hunt_steps
        hunter = replace(walker, hunts_until=until, hunt_steps=steps, eaten=frozenset())
        return world.with_player(team, replace(hunter, boosts=walker.boosts - 1))

    def round(self, world: Copies, now: Now) -> Copies:
        items = (item.at for _, item in world.settings.items_at(now.time))
        busy = {*monsters_in(world, now), *items}
        walkers = ((team, world.players[team]) for team in now.teams)
        return world.with_players(
            {t: meet(world, w, now) for t, w in walkers if w.at in busy and not w.is_frozen(now)}
        )

    def score(self, world: Copies, team: int, now: Now) -> int:
        return world.players[team].points

    def facts(self, world: Copies, team: int, now: Now) -> dict[str, int]:
        walker = world.players[team]
        facts = {"row": walker.at[0], "column": walker.at[1], "boosts": walker.boosts}
        return facts | {"frozen": walker.is_frozen(now), "hunting": walker.is_hunting(now)}

    def picture(self, world: Copies, reader: Reader, now: Now) -> Picture:
        settings, figures = world.settings, []
        walker = world.players[reader] if isinstance(reader, int) else None
        marks = [Mark(cell, "monster", "triangle", "red") for cell in monsters_in(world, now)]
        for n, item in settings.items_at(now.time):
            if not (walker and n in walker.taken):
                mark = Mark(item.at, "prize", "disc", "yellow", str(item.points))
                mark = Mark(item.at, "boost", "star", "purple") if item.boost else mark
                marks.append(replace(mark, until=item.appears_ms + settings.item_life_ms))
        if walker:
            figures = [Figure("boosts", walker.boosts)]
            mark = Mark(walker.at, "team", "square", "green")
            if walker.is_frozen(now):
                mark = Mark(walker.at, "frozen", "square", "grey", until=walker.frozen_until)
            elif walker.is_hunting(now):
                mark = Mark(walker.at, "hunting", "square", "purple", until=walker.hunts_until)
                figures.append(Figure("hunt_steps", walker.hunt_steps))
            marks.append(mark)
        return Picture([[Tile(wall=c == "#") for c in row] for row in settings.map], marks, figures)

    sample = """\
# '#' is a wall. A step over an edge comes in at the opposite one. This maze is a sample.
map = ["#######.#######", "#.....#.#.....#", "#.###.....###.#", "#.....#.#.....#",
       "..#.###.###.#..", "#.....#.#.....#", "#.###.....###.#", "#.....#.#.....#",
       "#######.#######"]
start = [5, 8]  # Row and column, from 1.
round = "20s"  # In each round, a monster takes the next step of its route.
monsters = [{ start = [2, 2], route = "EEEESSWWWWNN" }, { start = [8, 14], route = "WWWWNNEEEESS" }]
items = [
  { at = [3, 8], appears = "0m", points = 10 }, { at = [7, 10], appears = "5m", points = 20 },
  { at = [4, 12], appears = "12m", boost = true }, { at = [2, 4], appears = "20m", points = 50 },
  { at = [6, 3], appears = "30m", points = 30 }, { at = [1, 8], appears = "40m", boost = true },
  { at = [8, 12], appears = "50m", points = 60 }, { at = [5, 15], appears = "65m", points = 40 },
  { at = [8, 4], appears = "75m", points = 30 },
]
item_life = "15m"
frozen_for = "8m"
hunt_for = "6m"
hunt_steps = 24
monster_points = 25
"""

    words = {
        "en": {
            "title": "The maze",
            "rules": [
                "Your team walks alone in its own copy of the maze, from {start}. A move is one "
                "step. Over an edge, you come in at the opposite one.",
                "An item stays for {item_life}. Stand on it for its points, or for a boost.",
                "The monsters step every {round}. One that meets you freezes you for {frozen_for}.",
                "A boost starts a hunt, for no move. It lasts {hunt_for}, or {hunt_steps} "
                "{hunt_steps|step|steps}. In a hunt you eat each monster once, for "
                "{monster_points} {monster_points|point|points}.",
            ],
            "move.step": "Step",
            "move.hunt": "Hunt",
            "label.monster": "Monster",
            "label.prize": "Points",
            "label.boost": "Boost",
            "label.team": "The team",
            "label.frozen": "Frozen",
            "label.hunting": "Hunting",
            "label.boosts": "Boosts",
            "label.hunt_steps": "Steps of the hunt",
            "refusal.frozen": "The team is frozen.",
            "refusal.wall": "There is a wall.",
            "refusal.no_boost": "The team has no boost.",
            "refusal.already_hunting": "The team is already hunting.",
        },
        "cs": {
            "title": "Bludiště",
            "rules": [
                "Váš tým chodí sám ve své kopii bludiště, od startu ({start}). Tah je jeden krok. "
                "Kdo přejde okraj, objeví se na protějším.",
                "Předmět vydrží {item_life}. Stoupněte si na něj a získáte body, nebo posilu.",
                "Příšery jdou o krok jednou za {round}. Setkání s nimi vás zmrazí na {frozen_for}.",
                "Posilou zahájíte lov, nestojí to tah. Trvá {hunt_for}, nejvýše {hunt_steps} "
                "{hunt_steps|krok|kroky|kroků}. Při lovu můžete každou příšeru jednou sníst, za "
                "{monster_points} {monster_points|bod|body|bodů}.",
            ],
            "move.step": "Krok",
            "move.hunt": "Lov",
            "label.monster": "Příšera",
            "label.prize": "Body",
            "label.boost": "Posila",
            "label.team": "Tým",
            "label.frozen": "Zmrazený",
            "label.hunting": "Na lovu",
            "label.boosts": "Posily",
            "label.hunt_steps": "Kroky lovu",
            "refusal.frozen": "Tým je zmrazený.",
            "refusal.wall": "Tam je zeď.",
            "refusal.no_boost": "Tým nemá posilu.",
            "refusal.already_hunting": "Tým už loví.",
        },
    }
