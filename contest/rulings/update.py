"""The files have changed: the commands that bring the contest into line with them."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from contest.errors import BadInputError, PreviewOutdatedError
from contest.events.commands import (
    AddTeam,
    ArrangeRooms,
    ChangeProblemList,
    ChangeSettings,
    Command,
    CorrectProblem,
    EditTeam,
    MoveProblems,
    RecordFiles,
    Reinstate,
    WithdrawTeam,
)
from contest.events.events import Phase, Seating
from contest.events.refusals import Code
from contest.events.setup import Registration, Setup, settings_of
from contest.projections.layout import Layout
from contest.rulings.known_teams import teams_digest
from contest.rulings.merge import PROBLEM_FIELDS, TEAM_FIELDS, merged_setup
from contest.rulings.plan import Ruling, RulingPlan
from contest.rulings.rooms import arrange
from contest.words.speaking import say

REASON = "The contest's files changed."

_SEATING = ("room", "swapper", "drawer")


class UpdateFromFiles(Ruling, tag="update_from_files", frozen=True, kw_only=True):
    """Only what changed in the files since they were last read, so the chief's changes stay.

    `pupils` has every team of the files. `matched_with` is the `teams_digest` of the state whose
    teams the rows were matched with. On any other, planning raises `PreviewOutdatedError`.
    """

    files: Setup
    pupils: Mapping[int, str] = {}
    matched_with: str | None = None

    def plan(self, plan: RulingPlan) -> None:
        if self.matched_with not in (None, teams_digest(plan.state)):
            raise PreviewOutdatedError
        last_read = plan.state.files
        if self.files.game != last_read.game:
            raise BadInputError(
                f"game: it is {last_read.game!r} and cannot be changed."
                " Delete the contest and create it again, or give this one another id."
            )
        if self.files == last_read:
            return
        if plan.state.clock.phase is Phase.FINAL:
            raise BadInputError(say("change.final"))
        wanted = merged_setup(plan.state, self.files)
        _change_settings(plan, wanted)
        _change_problems(plan, wanted)
        _change_desks(plan, wanted)
        _change_teams(plan, wanted)
        before, now = ({team.number for team in s.teams} for s in (last_read, self.files))
        for number, team in sorted(plan.state.teams.items()):
            if number in before - now and not team.withdrawn:
                plan.add(WithdrawTeam(team=number, reason=REASON))
            elif number in now - before and team.withdrawn:
                plan.add(Reinstate(team=number, only="withdrawal", reason=REASON))
        plan.add(RecordFiles(setup=self.files))


def key_in_file(setting: str) -> str:
    """`rules.duration_ms` is written as `duration`, under `[rules]`."""
    return setting.removesuffix("_ms")


def _change_settings(plan: RulingPlan, wanted: Setup) -> None:
    today = settings_of(plan.state.setup)
    changed = {key: value for key, value in settings_of(wanted).items() if value != today[key]}
    fixed = [
        key_in_file(key)
        for key, value in changed.items()
        if _is_too_late(plan, ChangeSettings(settings={key: value}))
    ]
    if fixed:
        raise BadInputError(f"{', '.join(fixed)}: {_too_late(plan)}")
    if changed:
        plan.add(ChangeSettings(settings=changed))


def _change_problems(plan: RulingPlan, wanted: Setup) -> None:
    had, has = len(plan.state.problems), len(wanted.problems)
    if had != has:
        # Their checkers are set with the desks, which may be new too.
        added = tuple(replace(problem, checker=None) for problem in wanted.problems[had:])
        change = ChangeProblemList(keep=min(had, has), added=added)
        if _is_too_late(plan, change):
            advice = "To take a problem out of play, void it with `contest chief void`."
            raise BadInputError(
                f"problems: the list has {has} now, and had {had}: {_too_late(plan)} {advice}"
            )
        plan.add(change)
    for today, problem in zip(plan.state.setup.problems, wanted.problems, strict=False):
        values = {f: "" if (v := getattr(problem, f)) is None else v for f in PROBLEM_FIELDS}
        changed: dict[str, Any] = {
            f: v for f, v in values.items() if getattr(today, f) not in (v, v or None)
        }
        if changed:
            plan.add(CorrectProblem(problem=problem.number, reason=REASON, **changed))


def _change_desks(plan: RulingPlan, wanted: Setup) -> None:
    today, layout = plan.state.layout, Layout.of(wanted)
    if _desks_of(today) != _desks_of(layout):
        teams = plan.state.teams
        seatings = tuple(
            Seating(team.number, team.room, team.swapper, team.drawer)
            for team in wanted.teams
            if team.number in teams and _differing(teams[team.number].registration, team, _SEATING)
        )
        checkers = () if wanted.rooms else tuple(problem.checker for problem in wanted.problems)
        rooms = ArrangeRooms(
            desks=wanted.desks, rooms=wanted.rooms, teams=seatings, checkers=checkers
        )
        arrange(plan, rooms, wanted)
        return
    moves: dict[str, list[int]] = {}
    for name, room in layout.rooms.items():
        pairs = zip(today.rooms[name].checkers, room.checkers, strict=False)
        for number, (was, checker) in enumerate(pairs, 1):
            if checker and checker != was:
                moves.setdefault(checker, []).append(number)
    for checker, numbers in moves.items():
        plan.add(MoveProblems(problems=tuple(numbers), desk=checker, reason=REASON))


def _change_teams(plan: RulingPlan, wanted: Setup) -> None:
    for team in wanted.teams:
        if team.number not in plan.state.teams:
            details = {field: getattr(team, field) for field in (*TEAM_FIELDS, *_SEATING)}
            plan.add(AddTeam(team=team.number, reason=REASON, **details))
            continue
        today = plan.state.teams[team.number].registration
        if changed := _differing(today, team, (*TEAM_FIELDS, *_SEATING)):
            plan.add(EditTeam(team=team.number, reason=REASON, **changed))


def _differing(old: Registration, new: Registration, fields: tuple[str, ...]) -> dict[str, Any]:
    return {
        field: getattr(new, field) for field in fields if getattr(new, field) != getattr(old, field)
    }


def _desks_of(layout: Layout) -> list[tuple[str, str, str, tuple[str, ...]]]:
    return [(room.name, room.site, room.lead, room.desks) for room in layout.rooms.values()]


def _is_too_late(plan: RulingPlan, command: Command) -> bool:
    refusal = plan.refusal_of(command)
    return refusal is not None and refusal.code == Code.PLAY_STARTED


def _too_late(plan: RulingPlan) -> str:
    if plan.state.practice:
        return "this cannot change during a practice. End the practice first."
    return "this cannot change once play has started. Put it back as it was, and update again."
