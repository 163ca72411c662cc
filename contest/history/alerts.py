"""Signs that an answer key is wrong. An alert lasts for as long as its cause does."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from contest.events.events import AnswerChecked
from contest.events.setup import Problem
from contest.projections.state import State
from contest.words import Language, Words

SEVERAL_TEAMS = 3
MANY_CHECKS = 5

Kind = Literal["same_answer", "never_right", "key_marked_wrong"]
_Checks = list[tuple[int, AnswerChecked]]


class Alert(Struct, frozen=True):
    """`seqs` are the wrong checks: the ones to amend if the key was at fault."""

    kind: Kind
    problem: int
    answer: str | None
    key: str | None
    teams: list[int]
    seqs: list[int]
    solved_by: int  # How many teams were marked right. Many make a wrong key less likely.
    message: str


class AlertsView(Struct, frozen=True):
    seq: int
    alerts: list[Alert]


def alerts_view(state: State, language: Language = "en") -> AlertsView:
    """The likeliest first: problems that nobody has solved, then those that most teams missed."""
    wrong: defaultdict[int, _Checks] = defaultdict(list)
    solved_by: defaultdict[int, int] = defaultdict(int)
    for team in state.teams.values():
        for problem in {*team.evidence, *team.wrong_checks}:
            entries = team.entries_about(problem)
            checks = [(e.seq, e.event) for e in entries if isinstance(e.event, AnswerChecked)]
            # A team that went on to the key's answer speaks for the key, not against it.
            if any(check.correct for _, check in checks):
                solved_by[problem] += 1
            else:
                wrong[problem] += checks
    alerts = [
        alert
        for problem, checks in wrong.items()
        for alert in _alerts(state.problems[problem], sorted(checks), solved_by[problem], language)
    ]
    alerts.sort(key=lambda alert: (alert.solved_by > 0, -len(alert.teams), alert.problem))
    return AlertsView(state.seq, alerts)


def _alerts(problem: Problem, checks: _Checks, solved: int, language: Language) -> Iterator[Alert]:
    number, key = problem.number, problem.answer
    say = Words(language).say
    advice = say("alert.check_this_key" if key else "alert.check_the_key", key=key)
    alike: defaultdict[str, _Checks] = defaultdict(list)
    for seq, check in checks:
        alike[_as_meant(check.answer)].append((seq, check))
    for meant, same in alike.items():
        teams, answer, is_the_key = _teams(same), same[0][1].answer, meant == _as_meant(key)
        # Once the key is corrected, each team that it wronged is owed its piece.
        if meant and (is_the_key or len(teams) >= SEVERAL_TEAMS):
            kind: Kind = "key_marked_wrong" if is_the_key else "same_answer"
            message = say(f"alert.{kind}", problem=number, teams=len(teams), answer=answer)
            message += "" if is_the_key else f" {advice}"
            seqs = [seq for seq, _ in same]
            yield Alert(kind, number, answer, key, teams, seqs, solved, message)
    if not solved and len(checks) >= MANY_CHECKS and len(teams := _teams(checks)) > 1:
        facts = {"problem": number, "checks": len(checks), "teams": len(teams)}
        message = f"{say('alert.never_right', **facts)} {advice}"
        yield Alert("never_right", number, None, key, teams, [seq for seq, _ in checks], 0, message)


def _teams(checks: _Checks) -> list[int]:
    return sorted({check.team for _, check in checks})


def _as_meant(answer: str | None) -> str:
    """Checkers type `0,5 CM` and `0.5cm` for the same thing."""
    return "".join((answer or "").split()).casefold().replace(",", ".").replace("−", "-")
