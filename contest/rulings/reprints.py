"""Which printed papers does a change to the set-up outdate?"""

from collections.abc import Iterator

from contest.events.setup import settings_of
from contest.projections.state import State

# By what changed, the kinds of page that show it. A kit is all that lies on a team's table: its
# card, the game's pages and its first slips. The other slips are in the swappers' boxes.
_SHOWN_ON = {
    "title": ("kits", "answers", "desks", "rules", "tallies"),
    "formulas": ("slips", "answers"),
    "statements": ("slips",),
    "solutions": ("answers",),
    "rules.duration_ms": ("rules",),
    "rules.turn_lapse_ms": ("rules",),
    "rules.give_ups": ("desks", "rules"),
    "rules.draws_per_turn": ("desks", "rules"),
    "rules.hand": ("kits", "slips", "rules"),
    "rules.queues": (),
    "rules.paper_check": (),
    "rules": ("kits", "rules"),  # A game's own.
    "world": ("kits", "rules"),
    "scoring.ties": ("rules",),
    "scoring": ("kits", "rules"),
    "answer": ("answers",),
    "text": ("answers",),  # And its own slips: see `corrected_slips`.
    "piece": ("cards", "pieces"),
    "points": ("cards",),
    "problem list": ("kits", "slips", "answers", "desks", "rules"),
    "checkers": ("cards", "slips", "answers", "desks"),
    "desks": ("desks", "tallies", "lists"),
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
    if teams and after.layout.has_rooms:
        kinds.add("lists")
    if "kits" in kinds:
        kinds = {"boxes" if kind == "slips" else kind for kind in kinds - {"cards", "pieces"}}
    return sorted(kinds), [] if {"kits", "boxes"} <= kinds else teams


def corrected_slips(before: State, after: State) -> list[int]:
    """The problems whose slips alone are to be printed again."""
    if after.setup.statements or {"slips", "boxes"} & set(reprints(before, after)[0]):
        return []
    pairs = zip(before.setup.problems, after.setup.problems, strict=False)
    return [new.number for old, new in pairs if old.text != new.text]


def _changes(before: State, after: State) -> Iterator[str]:
    old_settings = settings_of(before.setup)
    for key, value in settings_of(after.setup).items():
        if value != old_settings[key]:
            yield key if key in _SHOWN_ON else key.partition(".")[0]
    # The organiser's PDF is printed in place of the texts.
    printed = ["answer", "piece", "points", *([] if after.setup.statements else ["text"])]
    for old, new in zip(before.setup.problems, after.setup.problems, strict=False):
        yield from (field for field in printed if getattr(old, field) != getattr(new, field))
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
