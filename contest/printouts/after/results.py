"""The results: overall, and by category."""

from collections.abc import Sequence

from contest.errors import BadInputError
from contest.events.events import Phase
from contest.printouts.after.places import Placing, placings
from contest.printouts.after.proof import proof_of, title_of
from contest.printouts.after.report import ReportColumn, ReportTable, TabularReport, Value
from contest.printouts.text import joined, one_line
from contest.projections.scope import EVERYWHERE, Scope
from contest.projections.state import State
from contest.words import Words
from contest.words.collation import sort_key

_TEXT_WIDTHS = {"name": 30, "school": 30, "category": 13, "site": 13, "room": 10, "note": 15}
_ALWAYS = ("rank", "team", "name", "score")


def results_report(
    sites: Sequence[State], words: Words, category: str | None = None, scope: Scope = EVERYWHERE
) -> TabularReport:
    """With `category`, its table is the only one."""
    everyone = placings(sites, scope=scope)
    by_category: dict[str, list[Placing]] = {}
    for placing in everyone:
        by_category.setdefault(placing.standing.category, []).append(placing)
    names = sorted(by_category.keys() - {""}, key=sort_key(words))
    groups = [(name, by_category[name], True) for name in names]
    if category is None:
        groups.insert(0, (words.say("print.results.overall"), everyone, False))
    else:
        groups = [
            group
            for group in groups
            if one_line(group[0]).casefold() == one_line(category).casefold()
        ]
        if not groups:
            known = f"The categories are {', '.join(map(repr, names))}." if names else ""
            message = f"No team is in the category {category!r}. {known}".strip()
            raise BadInputError(message, reason="no_such_category")
    tables = [
        _table(title, [_row(p, words, is_category, len(sites) > 1) for p in group], words)
        for title, group, is_category in groups
    ]
    heads = [placing.site.hash for placing in groups[0][1]]
    heading, proof = joined(words.say("print.results.title"), scope.name), proof_of(sites, words)
    return TabularReport("results", heading, title_of(sites), proof, tables, heads)


def _row(placing: Placing, words: Words, in_category: bool, has_sites: bool) -> dict[str, Value]:
    standing = placing.standing
    is_placed = standing.took_part or placing.site.clock.phase is not Phase.FINAL
    rank, category_rank = (standing.rank, placing.category_rank) if is_placed else (None, None)
    return {
        "rank": category_rank if in_category else rank,
        "team": standing.team,
        "name": standing.name,
        "score": standing.score,
        "solved": len(placing.team.solved()),
        "school": placing.team.registration.school,
        "site": placing.site.setup.id if has_sites else placing.site_name,
        "category": None if in_category else standing.category,
        "category_rank": None if in_category else category_rank,
        "overall_rank": rank if in_category else None,
        "room": standing.room,
        "note": placing.remark(words) or None,
    }


def _table(title: str, rows: list[dict[str, Value]], words: Words) -> ReportTable:
    """A column that would be empty is left out."""
    used = [key for key in (rows[0] if rows else _ALWAYS) if key in _ALWAYS or _is_used(key, rows)]
    columns = [
        ReportColumn(
            words.say(f"print.columns.{key}"), _TEXT_WIDTHS.get(key, 0), key in ("rank", "score")
        )
        for key in used
    ]
    return ReportTable(title, columns, [[row[key] for key in used] for row in rows])


def _is_used(key: str, rows: list[dict[str, Value]]) -> bool:
    return any(row[key] for row in rows)
