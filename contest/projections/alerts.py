"""Signs that an answer key is wrong. An alert lasts until each of its checks is mended or seen."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from msgspec import Struct

from contest.events.events import AnswerChecked
from contest.formulas.answers import alternatives, as_typed
from contest.projections.state import State
from contest.projections.teams import CONFIRMED

SEVERAL_TEAMS = 3
MANY_CHECKS = 5

Kind = Literal["key_marked_wrong", "key_corrected", "same_answer", "never_right"]


class Alert(Struct, frozen=True):
    """`seqs` are the checks to mend if the key was at fault, or else to mark as seen."""

    kind: Kind
    problem: int
    answer: str | None
    key: str | None
    teams: list[int]
    seqs: list[int]
    solved_by: int  # How many teams were marked right. Many make a wrong key less likely.
    message: str = ""


class _Check(NamedTuple):
    seq: int
    team: int
    correct: bool
    answer: str | None
    mended: bool  # It was marked wrong, and then amended to right.


def alerts_of(state: State) -> list[Alert]:
    """The likeliest first: problems that nobody has solved, then those that most teams missed."""
    solvers = _solvers(state)
    alerts = [
        alert
        for problem, checks in _telling_checks(state, solvers).items()
        if problem not in state.voidings
        for alert in _alerts(state, problem, sorted(checks), solvers[problem])
    ]
    return sorted(alerts, key=lambda alert: (alert.solved_by > 0, -len(alert.teams), alert.problem))


def _solvers(state: State) -> dict[int, set[int]]:
    """For each problem, the teams that have a standing correct check."""
    solvers: dict[int, set[int]] = {problem: set() for problem in state.problems}
    for number, team in state.teams.items():
        for problem, marks in team.marks.items():
            if marks & CONFIRMED:
                solvers[problem].add(number)
    return solvers


def _telling_checks(state: State, solvers: dict[int, set[int]]) -> dict[int, list[_Check]]:
    """The standing checks that an alert can rest on: those of teams that have not solved the
    problem, the mended ones, and all of a problem whose key was corrected. They are a small part
    of the log, and the console asks for the alerts all through play."""
    replaced = {new: state.entries.get(old) for old, new in state.superseded.items()}
    standing = (seq for seq in replaced if seq in state.entries and seq not in state.superseded)
    entries = {seq: state.entries[seq] for seq in standing}
    for number, team in state.teams.items():
        missed = [problem for problem in team.wrong_checks if number not in solvers[problem]]
        for problem in (*missed, *state.key_corrected):
            entries |= {entry.seq: entry for entry in team.entries_about(problem)}
    checks = defaultdict(list)
    for entry in entries.values():
        if isinstance(check := entry.event, AnswerChecked):
            was = old.event if (old := replaced.get(entry.seq)) else None
            if check.correct and isinstance(was, AnswerChecked) and not was.correct:
                found = _Check(entry.seq, check.team, True, was.answer, True)
            else:
                found = _Check(entry.seq, check.team, check.correct, check.answer, False)
            checks[check.problem].append(found)
    return checks


def _alerts(state: State, problem: int, checks: list[_Check], solvers: set[int]) -> Iterator[Alert]:
    key, formulas = state.problems[problem].answer, state.setup.formulas
    right = {
        answer_as_meant(as_typed(each, formulas)) for each in [key or "", *alternatives(key)]
    } - {""}

    def alert(kind: Kind, about: list[_Check], answer: str | None = None) -> Alert:
        teams, seqs = sorted(_teams(about)), [check.seq for check in about]
        return Alert(kind, problem, answer, key, teams, seqs, len(solvers))

    unseen = [check for check in checks if check.seq not in state.seen]
    # A team that later gave the key's answer is no evidence that the key is wrong.
    missed = [check for check in unseen if check.team not in solvers]
    wronged = [check for check in missed if answer_as_meant(check.answer) in right]
    if wronged:
        yield alert("key_marked_wrong", wronged, wronged[0].answer)
    told, corrected = set(wronged), state.key_corrected.get(problem, 0)
    if earlier := [check for check in unseen if check.seq < corrected and check not in told]:
        yield alert("key_corrected", earlier)

    # Mended checks still count as evidence, so that mending one team does not hide the others.
    missed = [check for check in missed if check.seq > corrected and check not in told]
    mended = [check for check in checks if check.mended and check.seq > corrected]
    for meant, same in _by_answer(missed).items():
        accepted = (check for check in mended if answer_as_meant(check.answer) == meant)
        if len(_teams([*same, *accepted])) >= SEVERAL_TEAMS:
            yield alert("same_answer", same, same[0].answer)
    evidence = missed + [check for check in mended if answer_as_meant(check.answer) not in right]
    is_suspect = len(evidence) >= MANY_CHECKS and len(_teams(evidence)) > 1
    if missed and is_suspect and solvers <= _teams(mended):
        yield alert("never_right", missed)


def _by_answer(checks: list[_Check]) -> dict[str, list[_Check]]:
    alike = defaultdict(list)
    for check in checks:
        if meant := answer_as_meant(check.answer):
            alike[meant].append(check)
    return alike


def _teams(checks: Iterable[_Check]) -> set[int]:
    return {check.team for check in checks}


def answer_as_meant(answer: str | None) -> str:
    """Checkers type `0,5 CM` and `0.5cm` for the same thing."""
    return "".join((answer or "").split()).casefold().replace(",", ".").replace("−", "-")
