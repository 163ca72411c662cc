"""Numbers for a team list that has none, such that reading it again shifts no number."""

import unicodedata
from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import count

from contest.events.setup import Registration


def name_key(name: str) -> str:
    """Without case or spaces."""
    return "".join(name.casefold().split())


def label_key(label: str) -> str:
    """Without accents either, to find what was probably meant to be the same."""
    marks = unicodedata.normalize("NFKD", name_key(label))
    return "".join(mark for mark in marks if not unicodedata.combining(mark))


_MATCHES: tuple[Callable[[Registration], tuple[str, ...]], ...] = (
    lambda team: (team.name, team.school, team.category, team.room),
    lambda team: (team.name, team.school),
    lambda team: (team.name,),
    lambda team: (label_key(team.name),),
)


def numbers_by_name(
    rows: Sequence[Registration], known: Sequence[Registration], by_pupils: Sequence[int | None]
) -> list[int]:
    """Each row takes the number of the known team with its name. Namesakes are told apart by
    school, then category and room, then order. A row with a new name takes the number that
    `by_pupils` has for it, if that is left. Any other row gets a number never used before."""
    numbers: dict[int, int] = {}
    taken: set[int] = set()
    for match in _MATCHES:
        candidates = defaultdict(list)
        for team in reversed(known):
            candidates[tuple(map(name_key, match(team)))].append(team.number)
        for at, row in enumerate(rows):
            free = candidates[tuple(map(name_key, match(row)))]
            while free and at not in numbers:
                if (number := free.pop()) not in taken:
                    numbers[at] = number
                    taken.add(number)
    for at, former in enumerate(by_pupils):
        if former and at not in numbers and former not in taken:
            numbers[at] = former
            taken.add(former)
    fresh = count(max((team.number for team in known), default=0) + 1)
    return [numbers.get(at) or next(fresh) for at in range(len(rows))]
