"""How each problem went, for the problem setters. Only entries that stand are counted, so
a problem that was awarded to all shows who really solved it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from statistics import median

from contest.errors import BadInputError
from contest.events.events import AnswerChecked
from contest.formulas.answers import as_typed
from contest.printouts.after.places import check_distinct
from contest.printouts.after.proof import proof_of, title_of
from contest.printouts.after.report import ReportColumn, ReportTable, TabularReport, Value
from contest.printouts.after.site_history import SiteHistory
from contest.printouts.text import joined, one_line, voided_remark
from contest.projections.state import State
from contest.projections.teams import Entry, Team, shows_solved
from contest.words import Words

_NUMBERS = ("problem", "had", "solved", "share", "wrong", "given_up", "median", "fastest")
_TEXTS = ("answer", "common_wrong")


def statistics_report(sites: Sequence[SiteHistory], words: Words) -> TabularReport:
    states = [site.state for site in sites]
    check_distinct(states)
    if len({len(state.problems) for state in states}) > 1:
        counts = ", ".join(f"{state.setup.id!r} has {len(state.problems)}" for state in states)
        raise BadInputError(f"The sites differ in their number of problems: {counts}.")
    teams = [(site, t) for site in sites for t in site.state.teams.values() if not t.withdrawn]
    rows = [_row(n, _answer(states[0], n, words), teams) for n in states[0].problems]
    columns = [
        ReportColumn(
            words.say(f"print.columns.{key}"), 18 if key in _TEXTS else 0, key == "problem"
        )
        for key in _NUMBERS + _TEXTS
    ]
    return TabularReport(
        "statistics",
        words.say("print.statistics.title"),
        title_of(states),
        proof_of(states, words),
        [ReportTable(words.say("print.statistics.table"), columns, rows)],
        [" ".join(state.hash for state in states)] * len(rows),
        words.say("print.statistics.note"),
    )


def _answer(state: State, problem: int, words: Words) -> str | None:
    answer = as_typed(state.problems[problem].answer or "", state.setup.formulas)
    return joined(answer, voided_remark(state, problem, words)) or None


def _row(problem: int, answer: str | None, everyone: list[tuple[SiteHistory, Team]]) -> list[Value]:
    had = [(site, team) for site, team in everyone if team.has_had(problem)]
    teams = [team for _, team in had]
    solved = sum(any(shows_solved(e.event) for e in team.entries_about(problem)) for team in teams)
    times_ms = [ms for site, team in had if (ms := _solving_ms(site, team, problem)) is not None]
    wrong = Counter(text for team in teams for text in sorted(set(_wrong_answers(team, problem))))
    return [
        problem,
        len(teams),
        solved,
        round(100 * solved / len(teams)) if teams else None,
        sum(team.wrong_tries(problem) for team in teams),
        sum(team.is_given_up(problem) for team in teams),
        round(median(times_ms) / 60_000, 1) if times_ms else None,
        round(min(times_ms) / 60_000, 1) if times_ms else None,
        answer,
        next((f"{text} ({count}×)" for text, count in wrong.most_common(1)), None),
    ]


def _checks(team: Team, problem: int) -> Iterator[tuple[Entry, AnswerChecked]]:
    for entry in team.entries_about(problem):
        if isinstance(entry.event, AnswerChecked):
            yield entry, entry.event


def _wrong_answers(team: Team, problem: int) -> Iterator[str]:
    for _, check in _checks(team, problem):
        if not check.correct and (text := one_line(check.answer or "")):
            yield text


def _solving_ms(site: SiteHistory, team: Team, problem: int) -> int | None:
    """None unless the log saw both the handing out and the right answer when they happened."""
    right = next((entry for entry, check in _checks(team, problem) if check.correct), None)
    if right is None or right.event.late or not team.was_handed(problem):
        return None
    if problem not in team.handed:
        return site.played_ms(site.joined_seq.get(team.registration.number), right.seq)
    swap = site.state.entries[team.handed[problem]]
    if swap.event.late or swap.seq > right.seq:
        return None
    return site.played_ms(swap.seq, right.seq)
