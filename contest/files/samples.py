"""Sample teams and problems, of any number. The same seed gives the same ones."""

import re
from collections.abc import Sequence
from fractions import Fraction
from itertools import product
from typing import Any

from contest.events.setup import DESK_ROLES, Desks, Problem, Registration, Role, Setup
from contest.files.desks import Plan, RoomPlan, assign_desks
from contest.files.dice import Dice
from contest.files.game_part import game_files
from contest.files.world import sample_world
from contest.plugin.installed import DEFAULT_GAME, game_named

TEAMS_PER_DESK = {Role.CHECKER: 8, Role.SWAPPER: 16, Role.DRAWER: 6}
CATEGORIES = ("mladší", "starší")

# These adjectives have the same form for every gender.
_ADJECTIVES = (
    "Létající Tančící Zářící Spící Šifrující Počítající Skákající Paralelní Polární Decimální"
    " Lesní Noční Jarní Zimní Lineární Binární Absolutní Iracionální Geniální Imaginární"
)
_NOUNS = (
    "žížaly zlomky ježci mocniny tučňáci odmocniny krtci úsečky lišky čtverce sovy kružnice"
    " bobři závorky veverky jehlany vydry množiny rysové přímky žirafy nuly sysli úhly"
)
_STREETS = ("U Lesa", "Na Kopci", "Pod Hradem", "Za Řekou", "V Zahradách", "U Tří lip")


def sample_setup(
    id: str = "sample",
    teams: int = 48,
    problems: int = 50,
    seed: int = 0,
    desks: Desks | None = None,
    *,
    game: str = DEFAULT_GAME,
    rooms: int | Sequence[str] = 0,
    formulas: bool = False,
) -> Setup:
    """`rooms` is a count or their names. `desks` are those of each room; with none given, there
    are enough for its teams."""
    names = [f"M{n + 1}" for n in range(rooms)] if isinstance(rooms, int) else rooms
    names = names or [""]
    desks = desks or enough_desks(teams // len(names), problems, game)
    plans = {role: Plan(desks.count(role)) for role in DESK_ROLES}
    fields: dict[str, Any] = assign_desks(
        dict.fromkeys(names, RoomPlan(plans)),
        _teams(teams, names, Dice(f"teams {seed}")),
        _problems(problems, seed, game, formulas),
    )
    fields["formulas"] = "latex" if formulas else None
    fields |= sample_world(game_named(game))
    return game_named(game).setup_type(id=id, title="Sample contest", **fields)


def enough_desks(teams: int, problems: int, game: str) -> Desks:
    checkers, swappers, drawers = (max(1, -(-teams // n)) for n in TEAMS_PER_DESK.values())
    drawers = drawers if game_named(game).has_moves else 0
    return Desks(checkers=min(checkers, problems), swappers=swappers, drawers=drawers)


def _teams(count: int, rooms: Sequence[str], dice: Dice) -> list[Registration]:
    names = dice.shuffled(map(" ".join, product(_ADJECTIVES.split(), _NOUNS.split())))

    def team(number: int) -> Registration:
        lap, index = divmod(number - 1, len(names))
        return Registration(
            number=number,
            name=f"{names[index]} {lap + 1}" if lap else names[index],
            school=f"Ukázková škola {_STREETS[dice.below(len(_STREETS))]}",
            category=CATEGORIES[dice.below(len(CATEGORIES))],
            room=rooms[(number - 1) * len(rooms) // count],
        )

    return list(map(team, range(1, count + 1)))


def _problems(count: int, seed: int, game: str, formulas: bool) -> list[Problem]:
    dice, problems = Dice(f"problems {seed}"), []
    for number, fields in enumerate(game_files(game).sample_fields(count, seed), 1):
        text, value = _arithmetic(number, dice)
        answer = str(value)
        if formulas:
            text, answer = _in_latex(text), _in_latex(answer)
        problems.append(Problem(number=number, answer=answer, text=text, **fields))
    return problems


def _in_latex(text: str) -> str:
    text = re.sub(r"[0-9]+(?:(?:/| [+×] )[0-9]+)+", r"$\g<0>$", text)
    return re.sub("([0-9]+)/([0-9]+)", r"\\frac{\1}{\2}", text).replace("×", r"\cdot")


def _arithmetic(number: int, dice: Dice) -> tuple[str, int | Fraction]:
    """A problem's text and its answer. Later problems have larger numbers."""
    a, b, c = (5 + dice.below(8 + number) for _ in range(3))
    kinds: list[tuple[str, int | Fraction]] = [
        (f"Kolik je {a} × {b} + {c}?", a * b + c),
        (f"Obdélník má obsah {a * b} cm² a stranu {a} cm. Kolik cm měří jeho obvod?", 2 * (a + b)),
        (f"Sečtěte všechna celá čísla od 1 do {a + b}.", (a + b) * (a + b + 1) // 2),
        (f"Myslím si číslo. Vynásobím ho {a}, přičtu {c} a vyjde {a * b + c}. Které to je?", b),
        (f"Zapište 1/{a} + 1/{b} jako zlomek v základním tvaru.", Fraction(a + b, a * b)),
        (f"Husy a kozy mají celkem {a + b} hlav a {2 * a + 4 * b} nohou. Kolik je koz?", b),
    ]
    return kinds[(number - 1) % len(kinds)]
