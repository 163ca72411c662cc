"""Who is winning? The one ranking."""

from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress

from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import replace

from contest.errors import GameError
from contest.events.setup import as_meant
from contest.projections.scope import EVERYWHERE, Scope
from contest.projections.state import Result, State
from contest.projections.teams import Team
from contest.projections.worlds import game_score


class Standing(Struct, frozen=True, omit_defaults=True, gc=False):
    """A guest or a disqualified team has no ranks. `category_rank` is there with categories."""

    rank: int | None
    team: int
    name: str
    score: int
    category: str = ""
    category_rank: int | UnsetType | None = UNSET
    room: str = ""
    guest: bool = False
    disqualified: bool = False
    took_part: bool = True


class Change(Struct, frozen=True, omit_defaults=True):
    """How a command would move a team, each as before and after. `category` and `category_rank`
    are there if either changes."""

    team: int
    score: tuple[int | None, int | None]
    rank: tuple[int | None, int | None]
    category: tuple[str, str] | None = None
    category_rank: tuple[int | None, int | None] | None = None


def score_of(state: State, team: Team) -> int:
    return state.game.points(team, state.problems) + team.adjustment + game_points(state, team)


def game_points(state: State, team: Team) -> int:
    """A game whose `score` raises must not stop the desks. It then adds nothing, the console shows
    an alarm, and no result can be finalised or printed: see `require_scores`."""
    if state.worlds:
        with suppress(GameError):
            return game_score(state, team)
    return 0


def result_of(state: State, team: Team) -> Result:
    score, tie_break = score_of(state, team), []
    if state.setup.scoring.ties == "problems":
        solved = team.solved()
        tie_break = [len(solved), *reversed(solved)]
    has_entries = team.marks or team.wrong_checks or team.other_entries
    # A board may be adopted from paper with no entry. An awarded problem is no sign of play.
    has_board = state.game.has_pieces and score
    return Result(score, tuple(tie_break), bool(has_entries or has_board or team.adjustment))


def results_of(state: State, scope: Scope = EVERYWHERE) -> list[tuple[Team, Result]]:
    teams = state.teams.values()
    chosen = teams if scope == EVERYWHERE else (team for team in teams if scope.has(state, team))
    return [(team, result_of(state, team)) for team in chosen]


def ranking(results: Iterable[tuple[Team, Result]]) -> list[tuple[Team, Standing]]:
    """Teams from first to last, of one contest or of several. Withdrawn teams are not listed."""
    listed = [(team, result) for team, result in results if not team.withdrawn]
    listed.sort(key=lambda row: row[0].registration.number)
    categories = _spellings(team.registration.category for team, _ in listed)
    has_categories = any(categories.values())
    listed.sort(key=lambda row: () if row[0].disqualified else _order(row[1]), reverse=True)
    overall, by_category = _Ranks(), _Ranks()
    rows = []
    for team, result in listed:
        entered, category = team.registration, categories[team.registration.category]
        rank = category_rank = None
        if not (team.disqualified or entered.guest):
            rank = overall.next("", result)
            category_rank = by_category.next(category, result) if category else None
        standing = Standing(
            rank,
            entered.number,
            entered.name,
            result.score,
            category,
            category_rank if has_categories else UNSET,
            entered.room,
            entered.guest,
            team.disqualified,
            result.took_part,
        )
        rows.append((team, standing))
    return rows


def standings_of(state: State, scope: Scope = EVERYWHERE) -> list[Standing]:
    return [standing for _, standing in ranking(results_of(state, scope))]


def changes_between(before: Sequence[Standing], after: Sequence[Standing]) -> tuple[Change, ...]:
    """Every team whose score, rank or place in a category differs. One not listed has none."""
    old, new = (
        {r.team: (r.score, r.rank, r.category, r.category_rank or None) for r in rows}
        for rows in (before, after)
    )
    # A category that is only renamed moves nobody.
    lasting = {row.category for row in before} & {row.category for row in after}
    unlisted, changes = (None, None, "", None), []
    for team in sorted(old.keys() | new):
        was, now = old.get(team, unlisted), new.get(team, unlisted)
        change = Change(team, (was[0], now[0]), (was[1], now[1]))
        if was[3] != now[3] or (was[2] != now[2] and lasting & {was[2], now[2]}):
            changes.append(
                replace(change, category=(was[2], now[2]), category_rank=(was[3], now[3]))
            )
        elif was[:2] != now[:2]:
            changes.append(change)
    return tuple(changes)


def _spellings(categories: Iterable[str]) -> dict[str, str]:
    """Each category as most of its teams spell it. Lists from several people differ in that."""
    usual: dict[str, str] = {}
    return {
        each: usual.setdefault(as_meant(each), " ".join(each.split()))
        for each, _ in Counter(categories).most_common()
    }


def _order(result: Result) -> tuple[int, ...]:
    return result.score, *result.tie_break


class _Ranks:
    """Counts 1, 2, 2, 4 in each group, given its results from the best down."""

    def __init__(self) -> None:
        self._latest: dict[str, tuple[int, int, tuple[int, ...]]] = {}

    def next(self, group: str, result: Result) -> int:
        count, rank, above = self._latest.get(group, (0, 0, ()))
        if (order := _order(result)) != above:
            rank = count + 1
        self._latest[group] = (count + 1, rank, order)
        return rank
