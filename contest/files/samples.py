"""Sample teams and problems, of any number. The same seed gives the same ones."""

from fractions import Fraction
from itertools import product

from contest.events.setup import Desks, Problem, Registration, Role, Setup
from contest.games.sudoku2012.commands import SudokuSetup
from contest.games.sudoku2012.cutter import JOKER_SHARE, Dice, cut_pieces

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
) -> Setup:
    """With no `desks` given, there are enough for this many teams."""
    if desks is None:
        checkers, swappers, drawers = (max(1, -(-teams // n)) for n in TEAMS_PER_DESK.values())
        desks = Desks(checkers=min(checkers, problems), swappers=swappers, drawers=drawers)
    return SudokuSetup(
        id=id,
        title="Sample contest",
        teams=_teams(teams, Dice(f"teams {seed}"), desks),
        problems=_problems(problems, seed, desks),
        desks=desks,
    )


def _teams(count: int, dice: Dice, desks: Desks) -> tuple[Registration, ...]:
    names = dice.shuffled(map(" ".join, product(_ADJECTIVES.split(), _NOUNS.split())))

    def team(number: int) -> Registration:
        lap, index = divmod(number - 1, len(names))
        return Registration(
            number=number,
            name=f"{names[index]} {lap + 1}" if lap else names[index],
            school=f"Ukázková škola {_STREETS[dice.below(len(_STREETS))]}",
            category=CATEGORIES[dice.below(len(CATEGORIES))],
            swapper=desks.in_turn(Role.SWAPPER, number),
            drawer=desks.in_turn(Role.DRAWER, number),
        )

    return tuple(map(team, range(1, count + 1)))


def _problems(count: int, seed: int, desks: Desks) -> tuple[Problem, ...]:
    dice = Dice(f"problems {seed}")

    def problem(number: int, piece: str) -> Problem:
        text, answer = _arithmetic(number, dice)
        checker = desks.in_turn(Role.CHECKER, number)
        return Problem(number=number, piece=piece, answer=str(answer), text=text, checker=checker)

    return tuple(map(problem, range(1, count + 1), cut_pieces(count, seed, JOKER_SHARE)))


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
