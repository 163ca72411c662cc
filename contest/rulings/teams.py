"""Rulings on the list of teams."""

from typing import Annotated

from msgspec import Meta

from contest.errors import BadInputError
from contest.events.commands import AddTeam, EditTeam, MoveTeams, Numbers, WithdrawTeam
from contest.events.limits import Id, Label, Name, TeamNumber, Text
from contest.rulings.plan import Ruling, RulingPlan

_DETAILS = ("name", "school", "category", "room", "guest", "swapper", "drawer")


def _playing(plan: RulingPlan, numbers: tuple[int, ...]) -> list[int]:
    """A range may span gaps and withdrawn teams. If nothing else is in it, the rules say why."""
    teams = plan.state.teams
    known = [number for number in dict.fromkeys(numbers) if number in teams]
    playing = [number for number in known if not teams[number].withdrawn]
    if not playing:
        return known[:1] or [numbers[0]]
    plan.note("left_out", set(known) - set(playing))
    return playing


class WithdrawTeams(Ruling, tag="withdraw_teams", frozen=True, kw_only=True):
    """Take teams that have gone, or never came, off the standings and the queues."""

    teams: Numbers
    reason: Text | None = None

    def plan(self, plan: RulingPlan) -> None:
        for team in _playing(plan, self.teams):
            plan.add(WithdrawTeam(team=team, reason=self.reason))


class ReassignTeams(Ruling, tag="reassign_teams", frozen=True, kw_only=True):
    """Send teams to another desk. Gaps in a range, and withdrawn teams, are left out."""

    teams: Numbers
    desk: Annotated[
        Id,
        Meta(
            description="A desk that serves teams, such as swapper-2.",
            extra={"roles": ("swapper", "drawer")},
        ),
    ]
    reason: Text | None = None

    def plan(self, plan: RulingPlan) -> None:
        teams = _playing(plan, self.teams)
        plan.add(MoveTeams(teams=tuple(teams), desk=self.desk, reason=self.reason))


class SaveTeam(Ruling, tag="save_team", frozen=True, kw_only=True):
    """Add a `new` team, or change a team. Its pupils, `members`, are kept outside the log."""

    team: TeamNumber
    new: bool = False
    name: Name | None = None
    school: Label | None = None
    category: Label | None = None
    room: Label | None = None
    guest: bool | None = None
    swapper: Id | None = None
    drawer: Id | None = None
    members: Text | None = None
    reason: Text | None = None

    def plan(self, plan: RulingPlan) -> None:
        given = {name: value for name in _DETAILS if (value := getattr(self, name)) is not None}
        team = plan.state.teams.get(self.team)
        if self.new:
            if self.name is None:
                raise BadInputError("Malformed command: Object missing required field `name`")
            plan.add(AddTeam(team=self.team, reason=self.reason, **given))
        elif team is None:
            plan.add(EditTeam(team=self.team, **given))  # Its refusal says why.
        elif changed := {k: v for k, v in given.items() if v != getattr(team.registration, k)}:
            plan.add(EditTeam(team=self.team, reason=self.reason, **changed))
