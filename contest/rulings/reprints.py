"""Which printed papers does a change to the set-up outdate?"""

from collections.abc import Iterator

from contest.events.setup import settings_of
from contest.projections.state import State

# By what changed, the kinds of page that show it. A team's kit has all that lies on its table.
_SHOWN_ON = {
    "title": ("kits", "answers", "desks", "rules", "tallies"),
    "formulas": ("kits", "slips", "answers"),
    "statements": ("kits", "slips"),
    "solutions": ("answers",),
    "rules.hand": ("kits", "slips", "rules"),
    "rules": ("kits", "desks", "rules"),
    "scoring": ("kits", "rules"),
    "answer": ("answers",),
    "text": ("slips", "answers"),
    "piece": ("kits",),
    "points": ("kits",),
    "problem list": ("kits", "slips", "answers", "desks", "rules"),
    "checkers": ("kits", "slips", "answers", "desks"),
    "desks": ("desks", "tallies"),
}


def reprints(before: State, after: State) -> tuple[list[str], list[int]]:
    """The kinds of page to print again for everyone, and the teams to print again as a whole."""
    kinds = {kind for change in _changes(before, after) for kind in _SHOWN_ON.get(change, ())}
    teams = [
        number
        for number, team in sorted(after.teams.items())
        if not team.withdrawn
        and (number not in before.teams or before.teams[number].registration != team.registration)
    ]
    return sorted(kinds), [] if {"kits", "slips"} <= kinds else teams


def _changes(before: State, after: State) -> Iterator[str]:
    old_settings = settings_of(before.setup)
    for key, value in settings_of(after.setup).items():
        if value != old_settings[key]:
            yield key if key in _SHOWN_ON else key.partition(".")[0]
    for old, new in zip(before.setup.problems, after.setup.problems, strict=False):
        yield from (
            f for f in ("answer", "text", "piece", "points") if getattr(old, f) != getattr(new, f)
        )
    if len(before.problems) != len(after.problems):
        yield "problem list"
    if [r.checkers for r in before.layout.rooms.values()] != [
        r.checkers for r in after.layout.rooms.values()
    ]:
        yield "checkers"
    if [(r.name, r.desks) for r in before.layout.rooms.values()] != [
        (r.name, r.desks) for r in after.layout.rooms.values()
    ]:
        yield "desks"
