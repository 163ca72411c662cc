"""The site's tables: everybody, each category, and the same at each site."""

from collections.abc import Iterator
from typing import NamedTuple

from contest.printouts.after.places import Placing, placings
from contest.printouts.text import joined
from contest.projections.scope import Scope, sites_of
from contest.projections.state import State
from contest.words import Words
from contest.words.collation import sort_key

Rows = list[tuple[int | None, Placing]]


class Ranking(NamedTuple):
    number: int
    title: str
    rows: Rows

    def places(self) -> dict[int, int | None]:
        return {placing.standing.team: place for place, placing in self.rows}


def rankings(state: State, words: Words) -> list[Ranking]:
    sites = sites_of(state)
    scopes = map(Scope, [None, *(sites if len(sites) > 1 else ())])
    tables = (table for scope in scopes for table in _tables(state, scope, words))
    return [Ranking(number, *table) for number, table in enumerate(tables, 1)]


def _tables(state: State, scope: Scope, words: Words) -> Iterator[tuple[str, Rows]]:
    ranked = placings([state], scope=scope)
    title = scope.name or words.say("print.results.overall")
    yield title, [(each.place and each.standing.rank, each) for each in ranked]
    categories = {each.standing.category for each in ranked} - {""}
    for category in sorted(categories, key=sort_key(words)):
        rows = [(each.place, each) for each in ranked if each.standing.category == category]
        yield joined(scope.name, category), rows
