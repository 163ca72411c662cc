"""A pupil's round: solve a problem, have it checked, and swap it for the next."""

from collections.abc import Generator

from msgspec.structs import replace

from contest.events.commands import AskForWorking, CheckAnswer, SwapProblem, Undo
from contest.events.events import Vouch
from contest.events.refusals import Code
from contest.events.setup import Role
from contest.rehearsal.agenda import Person, RealQueue
from contest.rehearsal.drawing import GamePlayer, go_to_drawer
from contest.rehearsal.hall import Station
from contest.rehearsal.team import SimulatedTeam

SECOND_TRY = 0.5
"""A share of the time that the first try took."""
OFFLINE_MS = 90_000


def pupil(team: SimulatedTeam, player: GamePlayer | None) -> Person:
    hall = team.hall
    while team.untouched and not hall.is_over:
        problem = team.untouched.pop(team.random.randrange(min(3, len(team.untouched))))
        solved = yield from _work_on(team, problem)
        if hall.is_over:
            return
        yield team.walk()
        if not hall.is_over:
            business = _swap(team, problem, solved)
            yield from hall.visit(team.swapper, team.number, team.number, business)
        yield from go_to_drawer(team, player)
        yield team.walk()


def _work_on(team: SimulatedTeam, problem: int) -> Generator[int | RealQueue, None, bool]:
    """Whether it was solved, rather than given up or cut short by the end."""
    hall, assumed = team.hall, team.hall.assumptions
    seconds = assumed.solve_minutes * 60 * team.slowness * hall.hardness[problem]
    desk = hall.desk(team.room, Role.CHECKER, hall.layout.checker_of(team.room, problem))
    thinking_ms = team.about(seconds)
    while thinking_ms < hall.left_ms:
        yield thinking_ms + team.walk()
        check = CheckAnswer(
            team=team.number, problem=problem, correct=not team.chance(assumed.wrong)
        )
        if team.errs():
            yield from _stray(team, desk, check)
        if hall.is_over:
            hall.enter(desk, check)  # Too late for the queue, so nobody vouches for it.
            return False
        earned: list[int] = []
        yield from hall.visit(desk, team.number, problem, _check(team, desk, check, earned))
        if earned or (team.chance(assumed.give_up) and _may_try_giving_up(team)):
            return bool(earned)
        thinking_ms = team.walk() + team.about(seconds * SECOND_TRY)
    yield max(0, hall.left_ms)
    return False


def _stray(team: SimulatedTeam, desk: Station, check: CheckAnswer) -> Person:
    """Try another checker first, and be sent on."""
    checkers = team.hall.layout.desks(Role.CHECKER, room=team.room)
    others = [name for name in checkers if name != desk.by]
    if others and not team.hall.send(team.random.choice(others), check).ok:
        yield team.walk()


def _check(team: SimulatedTeam, desk: Station, check: CheckAnswer, earned: list[int]) -> Person:
    hall = team.hall
    yield team.about(hall.assumptions.check_seconds)
    if not check.correct and team.chance(0.5):
        check = replace(check, answer=str(team.random.randrange(1000)))
    accepted = _enter_check(team, desk, check)
    if accepted and check.correct:
        earned.append(check.problem)
        team.unspent += [check.problem] * hall.plays_per_problem
        team.stamps.append(check.problem)


def _enter_check(team: SimulatedTeam, desk: Station, check: CheckAnswer) -> bool:
    hall = team.hall
    if desk.by and check.correct and hall.left_ms > OFFLINE_MS and team.errs():
        match team.random.choice(["working", "typo", "offline"]):
            case "working":
                hall.send(desk.by, AskForWorking(team=team.number, problem=check.problem))
            case "typo":
                typo = hall.send(desk.by, replace(check, correct=False))
                if typo.ok and typo.seq:
                    hall.send(desk.by, Undo(seq=typo.seq, reason="Tapped the wrong verdict"))
            case "offline" if not hall.records_queues:
                hall.agenda.add(_enter_late(team, desk, check), OFFLINE_MS)
                return True
    return hall.enter(desk, check, Vouch.QUEUED_IN_TIME).ok


def _enter_late(team: SimulatedTeam, desk: Station, check: CheckAnswer) -> Person:
    team.hall.enter(desk, replace(check, vouch=(Vouch.ENTERED_LATE,)))
    yield 0


def _may_try_giving_up(team: SimulatedTeam) -> bool:
    """A team may lose count of its give-ups. On paper alone, nobody would stop it."""
    problems_left = team.last_handed < len(team.hall.setup.problems)
    return (problems_left and team.give_ups_left > 0) or bool(team.swapper.by and team.errs())


def _swap(team: SimulatedTeam, problem: int, solved: bool) -> Person:
    hall = team.hall
    if hall.is_over:
        return  # A swapper has no last call.
    yield team.about(hall.assumptions.swap_seconds)
    outcome = hall.enter(
        team.swapper, SwapProblem(team=team.number, problem=problem, solved=solved)
    )
    if outcome.ok:
        team.give_ups_left -= not solved
        team.take_next_problem()
    elif outcome.code in (Code.GIVE_UP_LIMIT, Code.NO_PROBLEMS_LEFT):
        team.untouched.append(problem)
